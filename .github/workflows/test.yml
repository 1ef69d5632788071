# The kit's own tests, on each system and each Rust that students may have.
name: test

on:
  pull_request:
  push:
    branches: [main]
  # A new Rust can break the kit with no commit at all.
  schedule:
    - cron: "0 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
        rust: [stable]
        include:
          - { system: ubuntu-latest, rust: "1.93" }
          - { system: ubuntu-latest, rust: beta }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    env:
      RUSTUP_TOOLCHAIN: ${{ matrix.rust }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt --no-self-update
      - run: cargo test --locked --no-fail-fast
      - run: cargo xtask verify
