//! Paths that can be clicked.

use std::env;
use std::path::Path;

use supports_hyperlinks::Stream;

/// `text` with each mention of `shown` made a link to `file`, if standard output can show one.
pub fn with_links(text: &str, shown: &str, file: &Path) -> String {
    // VS Code finds paths by itself, with their line numbers, which a link would lose.
    if is_in_vs_code() || !supports_hyperlinks::on(Stream::Stdout) {
        return text.to_string();
    }
    let link = format!("\x1b]8;;{}\x1b\\{shown}\x1b]8;;\x1b\\", file_url(file));
    text.replace(shown, &link)
}

/// Whether this is the terminal inside VS Code.
pub fn is_in_vs_code() -> bool {
    env::var_os("TERM_PROGRAM").is_some_and(|name| name == "vscode")
}

fn file_url(file: &Path) -> String {
    let mut url = "file://".to_string();
    if cfg!(windows) {
        url.push('/');
    }
    for &byte in file.as_os_str().as_encoded_bytes() {
        match char::from(byte) {
            symbol if std::path::is_separator(symbol) => url.push('/'),
            symbol if symbol.is_ascii_alphanumeric() || ":._-".contains(symbol) => url.push(symbol),
            _ => url += &format!("%{byte:02X}"),
        }
    }
    url
}
