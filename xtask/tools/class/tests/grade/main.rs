//! Drives the real `grade` on small classes.

mod contradictions;
mod copies;
mod flags;
mod holds;
mod machine;
mod messes;
mod overrides;
mod regrading;
mod results;
mod rosters;
mod running;
mod term;

use std::process::Command;

use serde_json::Value;
use testkit::{Checkout, Finished};

/// A copy of the course, with submissions in `class/` and results in `out/`.
struct Class(Checkout);

impl Class {
    fn new() -> Class {
        Class(Checkout::fresh())
    }

    /// Writes a file under `class/`.
    fn hand_in(&self, path: &str, text: impl AsRef<[u8]>) -> &Class {
        self.0.write(&format!("class/{path}"), text);
        self
    }

    fn solution(&self, id: &str) -> String {
        self.0.read(&format!("solutions/{id}.rs"))
    }

    /// The sandbox has tests of its own, and not every machine has one.
    fn command(&self, options: &str) -> Command {
        self.sandboxed(&format!("--no-sandbox {options}"))
    }

    fn sandboxed(&self, options: &str) -> Command {
        let mut command = self.0.command(env!("CARGO_BIN_EXE_queens-class"));
        command.args(["grade", "class", "--out", "out"]);
        command.args(options.split_whitespace());
        command
    }

    #[track_caller]
    fn grade(&self, options: &str) -> Finished {
        let finished = Finished::of(&mut self.command(options));
        assert_eq!(finished.status, 0, "{finished:#?}");
        finished
    }

    /// Checks that it refuses, and that its message has these words.
    #[track_caller]
    fn refuses(&self, options: &str, words: &str) {
        Finished::of(&mut self.command(options)).assert_refused(words);
    }

    /// Runs `grade` with no submissions named.
    fn repeat(&self, options: &str) -> Finished {
        let mut command = self.0.command(env!("CARGO_BIN_EXE_queens-class"));
        Finished::of(
            command
                .args(["grade", "--out", "out"])
                .args(options.split_whitespace()),
        )
    }

    /// Adds rows to `overrides.csv`.
    fn decide(&self, rows: &str) -> &Class {
        self.0.write(
            "out/overrides.csv",
            self.result("overrides.csv") + rows + "\n",
        );
        self
    }

    /// Each student's id and score, as in `a=1 b=held`.
    fn marks(&self) -> String {
        let grades: Value = serde_json::from_str(&self.result("grades.json")).unwrap();
        let mark = |student: &Value| {
            let id = student["id"].as_str().unwrap();
            if student["held"] == true {
                format!("{id}=held")
            } else {
                format!("{id}={}", student["score"].as_f64().unwrap())
            }
        };
        let marks: Vec<_> = grades["students"]
            .as_array()
            .unwrap()
            .iter()
            .map(mark)
            .collect();
        marks.join(" ")
    }

    /// The row that the first hold of the student at this index suggests.
    #[track_caller]
    fn suggested_row(&self, student: usize) -> String {
        self.each("/holds/0/row")[student]
            .as_str()
            .unwrap()
            .to_string()
    }

    fn result(&self, name: &str) -> String {
        self.0.read(&format!("out/{name}"))
    }

    /// One field of each student in `grades.json`, such as `/exercises/0/status`.
    fn each(&self, pointer: &str) -> Value {
        let grades: Value = serde_json::from_str(&self.result("grades.json")).unwrap();
        let students = grades["students"].as_array().unwrap().iter();
        students
            .map(|student| student.pointer(pointer).cloned())
            .collect()
    }
}

fn count_rooks(body: &str) -> String {
    format!("pub fn count_rooks(n: usize) -> u64 {{ {body} }}")
}

fn factorial() -> String {
    count_rooks("(1..=n as u64).product()")
}
