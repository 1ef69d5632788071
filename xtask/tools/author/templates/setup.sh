#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. All that can be compiled
# ahead is compiled here, because a run has little time and memory.
set -euo pipefail
umask 022
root=${AUTOGRADER_ROOT:-/autograder}
toolchain=@TOOLCHAIN@

if ! command -v cc > /dev/null || ! command -v curl > /dev/null; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install --yes build-essential ca-certificates curl
fi

# An image that brings its own Rust keeps it.
if ! command -v cargo > /dev/null; then
  # Not under /root, where the user that runs the students' code could not read it.
  export RUSTUP_HOME=/opt/rust/rustup CARGO_HOME=/opt/rust/cargo
  curl --proto '=https' --tlsv1.2 --fail --silent --show-error https://sh.rustup.rs |
    sh -s -- -y --no-modify-path --profile minimal --default-toolchain "$toolchain"
  PATH=$CARGO_HOME/bin:$PATH
fi

cd "$root/source/course"
# That user has to pass through these, however they were unpacked.
chmod o+x . .. ../..
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
cargo build --locked --jobs 2 --profile xtask --package queens-class --package queens-sandbox

# A run starts with none of this environment.
for name in PATH RUSTUP_HOME CARGO_HOME CARGO_TARGET_DIR; do
  if [ -n "${!name:-}" ]; then printf 'export %s=%q\n' "$name" "${!name}"; fi
done > ../environment

# Grading the stubs builds the answer keys, and fails the image if grading cannot work.
trial=$(mktemp -d)
mkdir "$trial/submission" "$trial/results"
cp exercises/*.rs "$trial/submission"
ln -s "$root/source" "$trial/source"
AUTOGRADER_ROOT=$trial CARGO_NET_OFFLINE=false bash ../run_autograder
if ! grep --quiet 'is to do' "$trial/results/results.json"; then
  echo "The stubs were not graded as to do, so no verdict here could be trusted:" >&2
  cat "$trial/results/results.json" >&2
  exit 1
fi
rm -r "$trial"
