//! A film as one page that needs no other file and no network.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::film::Film;

const PAGE: &str = include_str!("page/page.html");
/// In every page, so that an older one can be told from a student's own file.
const MARK: &str = r#"<meta name="generator" content="cargo xtask trace">"#;

pub fn write(film: &Film, path: &Path) -> Result<()> {
    let shown = path.display();
    let is_free = match fs::metadata(path) {
        Ok(old) if old.is_file() && old.len() > 0 => {
            fs::read_to_string(path).is_ok_and(|text| text.contains(MARK))
        }
        _ => true,
    };
    ensure!(
        is_free,
        "{shown} exists and is no trace. Give another name, such as trace.html"
    );
    // With no `<` in the data, nothing that a student wrote can end its element.
    let data = serde_json::to_string(film)?.replace('<', "\\u003c");
    let page = PAGE
        .replace("/* style */", include_str!("page/page.css"))
        .replace("/* tree */", include_str!("page/tree.js"))
        .replace("/* player */", include_str!("page/player.js"))
        .replace("/* film */", &data);
    fs::write(path, page)
        .with_context(|| format!("{shown} cannot be written. Name a file in a folder that exists"))
}
