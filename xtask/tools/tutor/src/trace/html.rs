//! A trace as one page that needs no other file and no network.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use grader::view;

use super::model::Trace;
use super::text;

const PAGE: &str = include_str!("page/page.html");
/// In every page, so that an older one can be told from a student's own file.
const MARK: &str = r#"<meta name="generator" content="cargo xtask trace">"#;

pub fn write(trace: &Trace, path: &Path) -> Result<()> {
    let shown = path.display();
    ensure!(
        files::may_overwrite(path, MARK),
        "{shown} exists and is no trace. Give another name, such as trace.html"
    );
    let mut data = serde_json::to_value(trace)?;
    data["ending"] = text::with_output(view::plain(&trace.ending), &trace.output).into();
    // With no `<` in the data, nothing that a student wrote can end its element.
    let data = data.to_string().replace('<', "\\u003c");
    let page = PAGE
        .replace("/* style */", include_str!("page/page.css"))
        .replace("/* tree */", include_str!("page/tree.js"))
        .replace("/* code */", include_str!("page/code.js"))
        .replace("/* player */", include_str!("page/player.js"))
        .replace("/* trace */", &data);
    fs::write(path, page)
        .with_context(|| format!("{shown} cannot be written. Name a file in a folder that exists"))
}
