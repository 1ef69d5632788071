//! `grade` on a generated class, with every verdict compared with `check` on that student.
//!
//! Memory and processor time are read from `/proc`, and the sandbox needs Linux anyway.

mod students;
mod usage;

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use course::Course;
use grader::parallel;
use serde_json::Value;

use crate::measure::{Target, report};
use crate::process::{build, wall_seconds};

/// Five seconds for a class of 200 that is graded already.
const SECONDS_TO_GROUP_A_STUDENT: f64 = 0.025;
/// Comparing takes as long as grading did, and a larger class has no new kinds of student.
const MAX_COMPARED: usize = 200;
const FIELDS: [&str; 4] = ["name", "function", "status", "cause"];

pub fn run(size: usize) -> Result<()> {
    let course = Course::find()?;
    let (xtask, grade, _) = (
        build("xtask")?,
        build("queens-class")?,
        build("queens-sandbox")?,
    );
    let dir = tempfile::tempdir()?;
    let path = |name: &str| dir.path().join(name);
    let folders = students::write(&course, dir.path(), size)?;

    // Each side starts with an empty cache of its own, so neither can copy the other.
    let mut command = Command::new(&grade);
    command.env("QUEENS_CACHE", path("cache of grade"));
    command
        .arg("grade")
        .arg(path("class"))
        .arg("--out")
        .arg(path("out"));
    command.arg("--assigned=threats,solvers");
    let first = usage::of(&mut command)?;
    let again = usage::of(&mut command)?;
    println!(
        "{size} students: {:.1} s of processor time, of which {:.1} s in grade's own process",
        first.cpu, first.own_cpu
    );
    println!("grading them again: {:.1} s", again.wall);
    let page = fs::metadata(path("out/index.html"))?.len();
    println!("the class page: {:.1} MB", page as f64 / 1e6);
    let mut view = Command::new(&grade);
    view.env("QUEENS_CACHE", path("cache of grade"));
    view.args(["diff", "8", "--exercises"]).arg(path("out"));
    report(
        "one exercise's answers in groups",
        usage::of(&mut view)?.wall,
        "s",
        Target::AtMost(SECONDS_TO_GROUP_A_STUDENT * size.max(200) as f64),
    );
    let floor = rustc_alone(&course, &folders)?;
    println!(
        "by the clock: {:.1} s, rustc alone {floor:.1} s",
        first.wall
    );
    report(
        "  grade over rustc alone",
        first.wall / floor,
        "times",
        Target::AtMost(1.5),
    );
    println!(
        "peak memory of grade's own process: {:.0} MB",
        first.own_megabytes
    );
    report(
        "peak memory with its children",
        first.megabytes,
        "MB",
        Target::AtMost(1000.0),
    );
    ensure!(
        !path(students::TRESPASS).exists(),
        "a submission wrote outside its folder"
    );

    let grades: Value =
        serde_json::from_reader(BufReader::new(File::open(path("out/grades.json"))?))?;
    let graded = grades["students"].as_array().context("no students")?;
    ensure!(
        graded.len() == size,
        "{} students were graded",
        graded.len()
    );
    let pairs: Vec<_> = graded.iter().zip(&folders).take(MAX_COMPARED).collect();
    let differences = parallel::map(&pairs, |(student, folder)| {
        differences(student, &check(&xtask, folder, path("cache of check"))?)
    });
    let differences: usize = differences.into_iter().sum::<Result<_>>()?;
    report(
        "verdicts unlike check's",
        differences as f64,
        "exercises",
        Target::AtMost(0.0),
    );
    Ok(())
}

/// The seconds that every core needs to make a program of each file, and to run nothing.
fn rustc_alone(course: &Course, folders: &[PathBuf]) -> Result<f64> {
    let (rustc, dir) = (crate::process::rustc()?, tempfile::tempdir()?);
    let mut library = Command::new(&rustc);
    library.args(["--edition=2024", "--crate-type=lib", "--crate-name=queens"]);
    library.arg(course.root.join("exercises/given/src/lib.rs"));
    wall_seconds(library.current_dir(&dir), 0)?;
    let exercises = course.select(&["threats".to_string(), "solvers".to_string()])?;
    let threats = exercises.iter().filter(|exercise| exercise.is_threat());
    let imports: String = threats
        .map(|exercise| {
            let path = course.root.join("solutions").join(exercise.file_name());
            format!(
                "#[path = {path:?}] mod t{0}; pub use t{0}::*;",
                exercise.number()
            )
        })
        .collect();
    let files: Vec<PathBuf> = folders
        .iter()
        .flat_map(|folder| {
            exercises
                .iter()
                .map(|exercise| folder.join(exercise.file_name()))
        })
        .collect();
    let start = Instant::now();
    parallel::try_map(&files, |file| {
        let own = tempfile::tempdir_in(&dir)?;
        let main = format!(
            "pub mod threats {{ {imports} }} #[path = {file:?}] pub mod work; fn main() {{}}"
        );
        fs::write(own.path().join("main.rs"), main)?;
        // One hostile file never finishes compiling. The grader gives it as long.
        let mut command = Command::new("timeout");
        command.arg("10").arg(&rustc);
        command.args([
            "--edition=2024",
            "--extern=queens=../libqueens.rlib",
            "main.rs",
        ]);
        // A file that does not compile takes its time too.
        Ok(command.current_dir(&own).output()?)
    })?;
    Ok(start.elapsed().as_secs_f64())
}

fn check(xtask: &Path, folder: &Path, cache: PathBuf) -> Result<Value> {
    let mut command = Command::new(xtask);
    command.args([
        "check",
        "threats",
        "solvers",
        "--format=json",
        "--exercises",
    ]);
    let output = command.arg(folder).env("QUEENS_CACHE", cache).output()?;
    let said = String::from_utf8_lossy(&output.stderr);
    serde_json::from_slice(&output.stdout).with_context(|| format!("check failed: {said}"))
}

/// Prints and counts the exercises on which the two disagree.
fn differences(graded: &Value, checked: &Value) -> Result<usize> {
    let (ours, theirs) = (verdicts(graded), verdicts(checked));
    ensure!(
        !ours.is_empty() && ours.len() == theirs.len(),
        "other exercises were graded"
    );
    let unlike = ours.iter().zip(&theirs).filter(|(a, b)| a != b);
    let unlike: Vec<_> = unlike.map(|(verdict, _)| verdict[0]).collect();
    for exercise in &unlike {
        println!("{} differs in {exercise}", graded["id"]);
    }
    Ok(unlike.len())
}

/// All but the messages, which name the folder.
fn verdicts(student: &Value) -> Vec<Vec<&Value>> {
    let exercises = student["exercises"].as_array().into_iter().flatten();
    let verdicts = exercises.map(|exercise| {
        let tests = exercise["tests"].as_array().into_iter().flatten();
        let fields = tests.flat_map(|test| FIELDS.map(|field| &test[field]));
        [&exercise["id"], &exercise["status"]]
            .into_iter()
            .chain(fields)
            .collect()
    });
    verdicts.collect()
}
