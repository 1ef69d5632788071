//! What a handout holds. Everything is left out unless a rule here lets it in, so
//! whatever is added to the kit stays with the instructor by default.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use course::checksums::{self, CHECKSUMS};
use course::{Course, Exercise, HELPERS, MAIN, MANIFEST, SETTINGS};
use packing::handout::Files;
use queens_author::crate_root;
use term::text::listed;
use toml_edit::{Array, Item, value};

use super::tree;
use super::{classroom, crates, pages};

/// Every student gets these, and the libraries that they need.
const STUDENTS_CRATES: &[&str] = &[
    "exercises",
    "xtask",
    // Nothing depends on these three: the grader compiles them itself.
    "xtask/runtime/rstest-shim",
    "xtask/runtime/harness",
    "xtask/runtime/assert-recorder",
    "xtask/tools/packing",
    "xtask/tools/quiz",
    "xtask/tools/sandbox",
    "xtask/tools/tutor",
];

/// Copied as they are, if the kit has them.
const ROOT_FILES: &[&str] = &[
    ".cargo/config.toml",
    ".devcontainer/devcontainer.json",
    ".gitignore",
    ".vscode/settings.json",
    "rust-analyzer.toml",
    "Cargo.lock",
    "LICENSE",
];

const README: &str = include_str!("../../templates/README.md");
/// The one lab that holds no answers. It is part of the tutor, so every handout has it.
const GROWTH: &str = "growth";

/// An instructor's choice of what to hand out.
pub struct Handout {
    /// The course as the students will have it, but still at the instructor's root.
    pub course: Course,
    withheld: Vec<Exercise>,
    /// The folder of the kit's crates and docs.
    kit: PathBuf,
    crates: Vec<String>,
}

impl Handout {
    /// The whole parts that `names` and `kept` touch, with what `names` name assigned.
    pub fn choose(
        full: &Course,
        names: &[String],
        kept: &[String],
        labs: &[String],
    ) -> Result<Handout> {
        let assigned = full.select(names)?;
        let kept = if kept.is_empty() {
            Vec::new()
        } else {
            full.select(kept)?
        };
        let is_handed = |exercise: &Exercise| {
            assigned
                .iter()
                .chain(&kept)
                .any(|other| other.part == exercise.part)
        };
        let (exercises, withheld) = full.exercises.iter().cloned().partition(is_handed);
        let mut course = Course {
            exercises,
            ..full.clone()
        };
        course.settings.points = assigned
            .iter()
            .map(|exercise| (exercise.id.clone(), full.points(exercise)))
            .collect();
        course.settings.assigned = assigned
            .iter()
            .map(|exercise| exercise.id.clone())
            .collect();

        let kit = full.workspace().root;
        let crates = STUDENTS_CRATES
            .iter()
            .filter(|name| kit.join(name).is_dir());
        let crates = crates.map(|folder| folder.to_string()).collect();
        let mut handout = Handout {
            course,
            withheld,
            kit,
            crates,
        };
        let known = handout.withheld_labs();
        for lab in labs.iter().filter(|lab| *lab != GROWTH) {
            if !known.contains(lab) {
                bail!("there is no lab `{lab}`. The kit has {}", listed(known));
            }
            handout.add_crate(&format!("xtask/labs/{lab}"));
        }
        Ok(handout)
    }

    pub fn add_crate(&mut self, folder: &str) {
        self.crates.push(folder.to_string());
    }

    /// The labs that are left out because their engines solve what the exercises ask.
    pub fn withheld_labs(&self) -> Vec<String> {
        let entries = fs::read_dir(self.kit.join("xtask/labs"))
            .into_iter()
            .flatten();
        let mut labs: Vec<String> = entries
            .flatten()
            .filter(|entry| entry.path().join("Cargo.toml").is_file())
            .map(|entry| entry.file_name().display().to_string())
            .filter(|lab| !self.crates.contains(&format!("xtask/labs/{lab}")))
            .collect();
        labs.sort();
        labs
    }

    /// All of it, but with the kit's own lock file.
    pub fn files(&self) -> Result<Files> {
        let mut files = crates::workspace(&self.kit, &self.crates, &self.unused_crates())?;
        for name in ROOT_FILES
            .iter()
            .filter(|name| self.kit.join(name).is_file())
        {
            files.insert(
                name.to_string(),
                files::read_text(&self.kit.join(name))?.into(),
            );
        }
        self.add_exercises(&mut files)?;
        let main = queens_author::main_stub(&self.course, &self.withheld);
        for dir in [self.course.exercises_dir(), self.course.stubs_dir()] {
            files.insert(self.course.shown(&dir.join(MAIN)), main.clone().into());
        }
        for (path, text) in [
            (MANIFEST, self.manifest()?),
            (SETTINGS, self.settings()?),
            (CHECKSUMS, checksums::document(&self.course)),
            ("COURSE.md", self.lessons()?),
            ("exercises/lib.rs", crate_root(&self.course, false)),
            ("README.md", self.readme()),
            (
                ".github/workflows/check.yml",
                include_str!("../../templates/check.yml").into(),
            ),
            (classroom::PATH, classroom::tests(&self.course)?),
        ] {
            files.insert(path.to_string(), text.into());
        }
        self.add_docs(&mut files)?;
        pages::unlink_absent(&mut files);
        Ok(files)
    }

    fn readme(&self) -> String {
        if self.course.settings.private_tests_count {
            format!("{README}\nNote that {}.\n", course::PRIVATE_TESTS_NOTICE)
        } else {
            README.to_string()
        }
    }

    fn unused_crates(&self) -> Vec<&str> {
        let is_used = |name: &String| {
            self.course
                .exercises
                .iter()
                .any(|exercise| exercise.crates.contains(name))
        };
        let crates = self.withheld.iter().flat_map(|exercise| &exercise.crates);
        crates
            .filter(|name| !is_used(name))
            .map(String::as_str)
            .collect()
    }

    /// The stubs come from their untouched copies: `exercises/` may hold anyone's answers.
    fn add_exercises(&self, files: &mut Files) -> Result<()> {
        let course = &self.course;
        let mut add = |path: &Path, name: String| -> Result<()> {
            files.insert(name, files::read_text(path)?.into());
            Ok(())
        };
        for name in students_files(course) {
            let stub = course.stubs_dir().join(tree::name(&name));
            add(&stub, course.shown(&stub))?;
            add(&stub, name)?;
        }
        for exercise in &course.exercises {
            let optional = [
                course.drivers_file(exercise),
                course.mistakes_file(exercise),
            ];
            let present = optional.into_iter().filter(|path| path.is_file());
            for path in present.chain([course.tests_file(exercise)]) {
                add(&path, course.shown(&path))?;
            }
        }
        Ok(())
    }

    /// Every `[[part]]` stays, so that parts keep their numbers.
    fn manifest(&self) -> Result<String> {
        let mut manifest = crates::read_toml(&self.course.root.join(MANIFEST))?;
        let withheld = ids(&self.withheld);
        if let Some(Item::ArrayOfTables(exercises)) = manifest.get_mut("exercise") {
            exercises.retain(|entry| !withheld.contains(&entry["id"].as_str().unwrap_or_default()));
        }
        if let Some(limits) = manifest["limits"].as_table_mut() {
            limits.decor_mut().set_prefix("# The whole course.\n\n");
        }
        Ok(manifest.to_string())
    }

    /// Written afresh, since the instructor's file may hold notes that are not for students.
    fn settings(&self) -> Result<String> {
        let Course { settings, .. } = &self.course;
        let mut document = toml_edit::DocumentMut::new();
        document["version"] = value(i64::from(settings.version));
        document["assigned"] = value(settings.assigned.iter().collect::<Array>());
        for (name, is_on) in [
            (
                "score_functions_that_compile",
                settings.score_functions_that_compile,
            ),
            ("private_tests_count", settings.private_tests_count),
        ] {
            if is_on {
                document[name] = value(true);
            }
        }
        document["points"] = toml_edit::table();
        for exercise in self.course.assigned()? {
            document["points"][&exercise.id] = value(self.course.points(exercise));
        }
        Ok(format!("# Your instructor's choices.\n{document}"))
    }

    fn lessons(&self) -> Result<String> {
        let labs = self.withheld_labs();
        let labs: Vec<&str> = labs.iter().map(String::as_str).collect();
        Ok(pages::without_passages(
            &self.lessons_with_every_lab()?,
            &labs,
        ))
    }

    pub fn lessons_with_every_lab(&self) -> Result<String> {
        let (kept, withheld) = (ids(&self.course.exercises), ids(&self.withheld));
        let text = pages::without_lessons(&self.course.lessons()?, &withheld, &kept);
        Ok(pages::without_passages(&text, &withheld))
    }

    /// The page of each lab, the pages that the lessons and the README link to, and their pictures.
    fn add_docs(&self, files: &mut Files) -> Result<()> {
        let page_of = |folder: &String| format!("docs/{}.md", tree::name(folder));
        let withheld: Vec<_> = self.withheld_labs().iter().map(page_of).collect();
        let linked = pages::links("COURSE.md", &(self.lessons()? + README)).into_iter();
        let mut waiting: Vec<_> = linked.map(|link| link.path).collect();
        let labs = self
            .crates
            .iter()
            .filter(|name| name.starts_with("xtask/labs/"));
        waiting.extend(labs.map(page_of));
        waiting.push(format!("docs/{GROWTH}.md"));
        while let Some(path) = waiting.pop() {
            let source = self.kit.join(&path);
            if path.starts_with("docs/") && source.is_file() && !withheld.contains(&path) {
                let contents = files::read(&source)?;
                if path.ends_with(".md") {
                    let links = pages::links(&path, &files::decode(&contents));
                    let paths = links.into_iter().map(|link| link.path);
                    waiting.extend(paths.filter(|path| !path.ends_with(".md")));
                }
                files.insert(path, contents);
            }
        }
        Ok(())
    }
}

/// The files that a student edits.
fn students_files(course: &Course) -> impl Iterator<Item = String> {
    let names = course.exercises.iter().map(Exercise::file_name);
    let names = names.chain([HELPERS.to_string()]);
    names.map(|name| format!("exercises/{name}"))
}

fn ids(exercises: &[Exercise]) -> Vec<&str> {
    exercises
        .iter()
        .map(|exercise| exercise.id.as_str())
        .collect()
}
