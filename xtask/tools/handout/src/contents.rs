//! What a handout holds. Everything is left out unless a rule here lets it in, so
//! whatever is added to the kit stays with the instructor by default.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use course::{Course, Exercise, HELPERS, text};
use grader::build::cargo;
use grader::explain::text::listed;
use toml_edit::{Array, Item, value};

use crate::files::{self, Files};
use crate::{classroom, crates, pages};

/// Every student gets these, and the libraries that they need.
const STUDENTS_CRATES: &[&str] = &[
    "exercises",
    "xtask",
    // Nothing depends on these three: the grader compiles them itself.
    "xtask/runtime/rstest-shim",
    "xtask/runtime/harness",
    "xtask/runtime/assert-recorder",
    "xtask/labs/growth",
    "xtask/tools/sandbox",
    "xtask/tools/submit",
    "xtask/tools/tutor",
];

/// Copied as they are, if the kit has them.
const ROOT_FILES: &[&str] = &[
    ".cargo/config.toml",
    ".gitattributes",
    ".gitignore",
    ".rustfmt.toml",
    ".vscode/extensions.json",
    ".vscode/settings.json",
    "Cargo.lock",
    "LICENSE",
];

const README: &str = include_str!("../templates/README.md");
const MANIFEST: &str = "xtask/course/manifest.toml";
const SETTINGS: &str = "xtask/course/settings.toml";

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
    /// The whole parts that `words` touch, with what the words name assigned.
    pub fn choose(full: &Course, words: &[String], labs: &[String]) -> Result<Handout> {
        let assigned = full.select(words)?;
        let is_handed = |exercise: &Exercise| assigned.iter().any(|a| a.part == exercise.part);
        let (exercises, withheld) = full.exercises.iter().cloned().partition(is_handed);
        let mut course = Course {
            exercises,
            ..full.clone()
        };
        course.settings.assigned = assigned.iter().map(|e| e.id.clone()).collect();

        let kit = cargo::workspace(full);
        let crates = STUDENTS_CRATES.iter().filter(|c| kit.join(c).is_dir());
        let crates = crates.map(|folder| folder.to_string()).collect();
        let mut handout = Handout {
            course,
            withheld,
            kit,
            crates,
        };
        let known = handout.withheld_labs();
        for lab in labs {
            let folder = format!("xtask/labs/{lab}");
            if !known.contains(lab) && !handout.crates.contains(&folder) {
                bail!("there is no lab `{lab}`. The kit has {}", listed(known));
            }
            handout.add_crate(&folder);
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
        let mut labs: Vec<String> = (entries.flatten())
            .filter(|entry| entry.path().join("src/main.rs").is_file())
            .map(|entry| entry.file_name().display().to_string())
            .filter(|lab| !self.crates.contains(&format!("xtask/labs/{lab}")))
            .collect();
        labs.sort();
        labs
    }

    /// All of it, but with the kit's own lock file.
    pub fn files(&self) -> Result<Files> {
        let mut files = crates::workspace(&self.kit, &self.crates, &self.unused_crates())?;
        for name in ROOT_FILES.iter().filter(|n| self.kit.join(n).is_file()) {
            files.insert(name.to_string(), text::read(&self.kit.join(name))?.into());
        }
        self.add_exercises(&mut files)?;
        for (path, text) in [
            (MANIFEST, self.manifest()?),
            (SETTINGS, self.settings()?),
            ("COURSE.md", self.lessons()?),
            ("exercises/lib.rs", self.course.crate_root(false)),
            ("README.md", README.into()),
            (
                ".github/workflows/check.yml",
                include_str!("../templates/check.yml").into(),
            ),
            (classroom::PATH, classroom::tests(&self.course)?),
        ] {
            files.insert(path.to_string(), text.into());
        }
        self.add_docs(&mut files)?;
        pages::unlink_absent(&mut files);
        Ok(files)
    }

    fn unused_crates(&self) -> Vec<&str> {
        let is_used = |name: &String| {
            self.course
                .exercises
                .iter()
                .any(|e| e.crates.contains(name))
        };
        let crates = self.withheld.iter().flat_map(|exercise| &exercise.crates);
        crates.filter(|c| !is_used(c)).map(String::as_str).collect()
    }

    /// The stubs come from their untouched copies: `exercises/` may hold anyone's answers.
    fn add_exercises(&self, files: &mut Files) -> Result<()> {
        let course = &self.course;
        let mut add = |path: &Path, name: String| -> Result<()> {
            files.insert(name, text::read(path)?.into());
            Ok(())
        };
        for name in students_files(course) {
            let stub = course.stubs_dir().join(files::name(&name));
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
        document["assigned"] = value(Array::from_iter(&settings.assigned));
        document["points"] = toml_edit::table();
        for exercise in self.course.assigned()? {
            document["points"][&exercise.id] = value(self.course.points(exercise));
        }
        Ok(format!("# Your instructor's choices.\n{document}"))
    }

    pub fn lessons(&self) -> Result<String> {
        let text = text::read(&self.course.root.join("COURSE.md"))?;
        let kept = ids(&self.course.exercises);
        Ok(pages::without_lessons(&text, &ids(&self.withheld), &kept))
    }

    /// The page of each lab, the pages that the lessons and the README link to, and their pictures.
    fn add_docs(&self, files: &mut Files) -> Result<()> {
        let page_of = |folder: &String| format!("docs/{}.md", files::name(folder));
        let withheld = Vec::from_iter(self.withheld_labs().iter().map(page_of));
        let linked = pages::links("COURSE.md", &(self.lessons()? + README)).into_iter();
        let mut waiting = Vec::from_iter(linked.map(|link| link.path));
        let labs = self.crates.iter().filter(|c| c.starts_with("xtask/labs/"));
        waiting.extend(labs.map(page_of));
        while let Some(path) = waiting.pop() {
            let source = self.kit.join(&path);
            if path.starts_with("docs/") && source.is_file() && !withheld.contains(&path) {
                let contents = files::read(&source)?;
                if path.ends_with(".md") {
                    let links = pages::links(&path, &String::from_utf8_lossy(&contents));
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
pub fn students_files(course: &Course) -> impl Iterator<Item = String> {
    let names = course.exercises.iter().map(Exercise::file_name);
    let names = names.chain([HELPERS.to_string()]);
    names.map(|name| format!("exercises/{name}"))
}

fn ids(exercises: &[Exercise]) -> Vec<&str> {
    exercises.iter().map(|e| e.id.as_str()).collect()
}
