//! The tests file for Classroom 50: one command for each exercise, passed or not.

use course::Course;
use serde_json::{Value, json};

pub const PATH: &str = ".github/classroom50-tests.json";

const MAX_POINTS: f64 = 1000.0;

/// The bare array that `gh teacher assignment add --tests` takes.
pub fn tests(course: &Course) -> anyhow::Result<String> {
    let exercises = course.assigned()?;
    let points: Vec<_> = exercises
        .iter()
        .map(|exercise| course.points(exercise))
        .collect();
    // A test may take 10 s unless it says otherwise, and the first one builds the grader.
    let mut tests = vec![test("the grader builds", "--version", 600, 0)];
    for (exercise, points) in exercises.iter().zip(whole_numbers(&points)) {
        tests.push(test(
            &exercise.id,
            &format!("check {}", exercise.id),
            300,
            points,
        ));
    }
    Ok(format!("{:#}\n", Value::from(tests)))
}

fn test(name: &str, arguments: &str, timeout: u32, points: u32) -> Value {
    let run = format!("cargo xtask {arguments}");
    json!({ "name": name, "type": "run", "run": run, "timeout": timeout, "points": points })
}

/// The same weights as whole numbers, which are all that Classroom 50 takes.
fn whole_numbers(points: &[f64]) -> Vec<u32> {
    let most = points.iter().copied().fold(0.0, f64::max);
    let fits = |scale: &f64| {
        let is_whole = |worth: &f64| (worth * scale - (worth * scale).round()).abs() < 1e-6;
        most * scale <= MAX_POINTS && points.iter().all(is_whole)
    };
    let scale = [1.0, 10.0, 100.0].into_iter().find(fits);
    let scale = scale.unwrap_or(MAX_POINTS / most);
    points
        .iter()
        .map(|worth| (worth * scale).round() as u32)
        .collect()
}

#[cfg(test)]
mod tests;
