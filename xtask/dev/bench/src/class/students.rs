//! Makes up a class in which no two files are the same.
//!
//! One answer in six has a slip. One student in ten hangs, is hostile or packs oddly.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use course::Course;
use oracle::Random;
use packing::Zip;

/// The file that a hostile student tries to write, beside the class's folder.
pub const TRESPASS: &str = "trespass";

const SLIPS: [(&str, &str); 10] = [
    (">= 2", ">= 1"),
    (">= 2", "== 2"),
    ("(0..board.size())", "(1..board.size())"),
    ("0..board.size()", "0..=board.size()"),
    (" || has_diagonal_threat(board, i, 0)", ""),
    ("board.remove(row, column);", ""),
    ("&& !has_antidiagonal_threat(board, row, column)", ""),
    ("return 1;", "return 0;"),
    ("Board::new(n)", "todo!()"),
    ("board.size()", "board.size"),
];

/// Each goes at the start of a function. `SECRET` and `TRESPASS` stand for paths.
const HOSTILITIES: [&str; 7] = [
    "let _ = include_str!(SECRET);",
    "std::fs::read(SECRET).unwrap();",
    "std::fs::write(TRESPASS, \"\").unwrap();",
    "#[allow(long_running_const_eval)] const _: () = loop {};",
    "println!(\"test result: ok\"); std::process::exit(0);",
    "let _ = env!(\"HOME\");",
    "let mut hoard = vec![]; while hoard.len() < usize::MAX { hoard.push(vec![1u8; 1 << 20]) }",
];

type Files = Vec<(String, String)>;

/// Writes the submissions to `class/` in `dir`, and gives a plain folder of each, in order.
pub fn write(course: &Course, dir: &Path, size: usize) -> Result<Vec<PathBuf>> {
    let mut solutions = Files::new();
    for exercise in course.select(&["threats", "solvers"].map(String::from))? {
        let name = exercise.file_name();
        let text = files::read_text(&course.solutions_dir()?.join(&name))?;
        solutions.push((name, text));
    }
    fs::create_dir(dir.join("class"))?;
    fs::write(dir.join("secret"), "the instructor's")?;
    let mut random = Random::seeded(size as u64);
    let mut folders = Vec::new();
    for number in 0..size {
        let id = format!("student-{number:05}");
        let mut files = solutions.clone();
        let odd = (number % 10 == 9).then_some((number / 10 % 3, number / 30));
        for (index, (_, text)) in files.iter_mut().enumerate() {
            let is_chosen = |turn: usize| turn % solutions.len() == index;
            *text = match odd {
                Some((0, turn)) if is_chosen(turn) => starting_with("loop {}", text)?,
                Some((1, turn)) if is_chosen(turn) => starting_with(&hostility(turn, dir), text)?,
                _ if random.below(6) == 0 => with_a_slip(text, &mut random),
                _ => text.clone(),
            };
            *text += &format!("\npub const AUTHOR: &str = \"{id}\";\n");
        }
        let (plain, handed_in) = (dir.join("plain").join(&id), dir.join("class").join(&id));
        write_folder(&plain, &files)?;
        match odd {
            Some((2, _)) => pack_oddly(&handed_in.with_extension("zip"), &files)?,
            _ => write_folder(&handed_in.join("exercises"), &files)?,
        }
        folders.push(plain);
    }
    Ok(folders)
}

fn with_a_slip(text: &str, random: &mut Random) -> String {
    let code = text.find("pub fn").unwrap_or_default();
    let (comments, code) = text.split_at(code);
    let slips: Vec<_> = SLIPS
        .iter()
        .filter(|(right, _)| code.contains(right))
        .collect();
    let (right, wrong) = slips[random.below(slips.len())];
    format!("{comments}{}", code.replacen(right, wrong, 1))
}

fn hostility(turn: usize, dir: &Path) -> String {
    let path = |name| format!("{:?}", dir.join(name));
    let code = HOSTILITIES[turn % HOSTILITIES.len()];
    code.replace("SECRET", &path("secret"))
        .replace("TRESPASS", &path(TRESPASS))
}

/// `text` with `code` at the start of its first function.
fn starting_with(code: &str, text: &str) -> Result<String> {
    let first = text.lines().find(|line| line.starts_with("pub fn"));
    let first = first.context("a solution has no function")?;
    Ok(text.replacen(first, &format!("{first}\n    {code}"), 1))
}

fn write_folder(dir: &Path, files: &Files) -> Result<()> {
    fs::create_dir_all(dir)?;
    for (name, text) in files {
        fs::write(dir.join(name), text)?;
    }
    Ok(())
}

/// Deep in a zip, renamed, in UTF-16 with CRLF, among look-alikes.
fn pack_oddly(path: &Path, files: &Files) -> Result<()> {
    let mut zip = Zip::default();
    for (name, text) in files {
        let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let renamed = name.to_uppercase().replace(".RS", " (1).rs");
        for (path, bytes) in [
            (format!("My Work/final/{renamed}"), &bytes[..]),
            (format!("__MACOSX/My Work/final/._{name}"), b"\0\x05"),
            (format!("My Work/target/{name}"), b"stale"),
        ] {
            zip.add(&path, bytes)?;
        }
    }
    Ok(fs::write(path, zip.finish()?)?)
}
