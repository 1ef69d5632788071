//! Finds the course on disk, and knows where each of its files is.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;

use crate::kind::Kind;
use crate::manifest::{Exercise, Manifest, Part, TestLimits};
use crate::own_types::OwnType;
use crate::settings::Settings;
use crate::types::Type;
use crate::work::Source;
use crate::work::{HELPERS, Work, WorkDir};
use crate::workspace::Workspace;
use crate::{lessons, own_types, select};

/// The path of the manifest, from the course's root.
pub const MANIFEST: &str = "xtask/course/manifest.toml";
/// The path of the settings, from the course's root.
pub const SETTINGS: &str = "xtask/course/settings.toml";

/// The path of the list of a handout's files, from its root.
pub const RECEIPT: &str = "xtask/course/handout.json";
/// The path of the folder of untouched stubs, from the course's root.
pub const STUBS: &str = "xtask/course/stubs";

/// A copy of the course: an instructor's, or one that was handed out.
#[derive(Clone, Debug)]
pub struct Course {
    /// The folder that holds `COURSE.md`.
    pub root: PathBuf,
    /// What one test may use.
    pub limits: TestLimits,
    /// Its parts, in order.
    pub parts: Vec<Part>,
    /// Its exercises, in order.
    pub exercises: Vec<Exercise>,
    /// The instructor's choices.
    pub settings: Settings,
}

impl Course {
    /// The course that the current folder is in.
    pub fn find() -> Result<Course> {
        let here = env::current_dir().context("the current folder cannot be read")?;
        match here.ancestors().find(|dir| dir.join(MANIFEST).is_file()) {
            Some(root) => Course::load(root),
            None => bail!("this is not inside the course. Go to the folder that holds COURSE.md"),
        }
    }

    /// The course in this folder.
    pub fn load(root: &Path) -> Result<Course> {
        let manifest: Manifest = read_toml(root, MANIFEST)?;
        let mut course = Course {
            root: root.to_path_buf(),
            limits: manifest.limits,
            parts: manifest.parts,
            exercises: manifest.exercises,
            settings: read_toml(root, SETTINGS)?,
        };
        for exercise in &mut course.exercises {
            for function in &mut exercise.functions {
                if !function.is_kind_written {
                    function.kind = Kind::of_the_first_release(&exercise.id, function.name());
                }
            }
            exercise.types = own_types_of(root, exercise);
        }
        ensure!(
            (0.01..=3600.0).contains(&course.limits.seconds),
            "{MANIFEST}: set limits.seconds to a number from 0.01 to 3600"
        );
        course
            .check_settings()
            .with_context(|| format!("in {SETTINGS}"))?;
        Ok(course)
    }

    fn check_settings(&self) -> Result<()> {
        let version = self.settings.version;
        ensure!(
            version <= Settings::VERSION,
            "version {version} is from a newer kit. Update this copy of the kit"
        );
        ensure!(
            !self.assigned()?.is_empty(),
            "nothing is assigned. Name a part or an exercise in `assigned`"
        );
        for (id, points) in &self.settings.points {
            select::named(id, &self.parts, &self.exercises)?;
            ensure!(
                points.is_finite() && *points >= 0.0,
                "give {id} zero points or more"
            );
        }
        for exercise in &self.exercises {
            if let [(first_covers, first, points), (covers, second, other), ..] =
                self.points_set_for(exercise)[..]
            {
                ensure!(
                    first_covers < covers || points == other,
                    "under [points], `{first}` and `{second}` are both {}. Keep one",
                    exercise.id
                );
            }
        }
        Ok(())
    }

    /// The exercises that the settings assign.
    pub fn assigned(&self) -> Result<Vec<&Exercise>> {
        self.all_named(&self.settings.assigned)
    }

    /// The exercises that `names` mean, in course order; with no names, the assigned ones.
    pub fn select(&self, names: &[String]) -> Result<Vec<&Exercise>> {
        if names.is_empty() {
            self.assigned()
        } else {
            self.all_named(names)
        }
    }

    /// The one exercise that `name` means.
    pub fn exercise(&self, name: &str) -> Result<&Exercise> {
        match select::named(name, &self.parts, &self.exercises)?[..] {
            [exercise] => Ok(exercise),
            _ => bail!("`{name}` is several exercises. Name one; `cargo xtask list` shows them"),
        }
    }

    fn all_named(&self, names: &[String]) -> Result<Vec<&Exercise>> {
        let mut chosen = Vec::new();
        for name in names {
            chosen.extend(select::named(name, &self.parts, &self.exercises)?);
        }
        let is_chosen = |exercise: &&Exercise| chosen.iter().any(|other| other.id == exercise.id);
        Ok(self.exercises.iter().filter(is_chosen).collect())
    }

    /// The text of `COURSE.md`.
    pub fn lessons(&self) -> Result<String> {
        files::read_text(&self.root.join("COURSE.md"))
    }

    /// An exercise's lesson, with its heading.
    pub fn lesson(&self, exercise: &Exercise) -> Result<String> {
        let (page, id) = (self.lessons()?, &exercise.id);
        let mut sections = lessons::sections(&page).into_iter();
        match sections.find(|section| section.is_lesson_of(id)) {
            Some(section) => Ok(page[section.range].trim_end().to_string()),
            None => bail!("COURSE.md has no lesson for {id}. Add one under `### {id}`"),
        }
    }

    /// Reads the answer to an exercise that is in `dir`.
    pub fn work(&self, dir: &WorkDir, exercise: &Exercise) -> Work {
        Work {
            folder: self.shown(dir.path()),
            exercise: dir.source(&exercise.file_name()),
            helpers: dir.source(HELPERS),
        }
    }

    /// Reads the user's own answer to an exercise.
    pub fn own_work(&self, exercise: &Exercise) -> Work {
        self.work(&self.exercises_dir(), exercise)
    }

    /// The cargo workspace that the tools are built from.
    pub fn workspace(&self) -> Workspace {
        Workspace::of(&self.root)
    }

    /// What an exercise is worth, to the two decimals that gradebooks keep.
    pub fn points(&self, exercise: &Exercise) -> f64 {
        let chosen = self.points_set_for(exercise);
        let points = chosen
            .first()
            .map_or(exercise.points, |(_, _, points)| *points);
        (points * 100.0).round() / 100.0
    }

    /// Each setting of points that covers `exercise`, the narrowest first: how many
    /// exercises it covers, its name, and the points.
    fn points_set_for(&self, exercise: &Exercise) -> Vec<(usize, &str, f64)> {
        let mut settings = Vec::new();
        for (name, points) in &self.settings.points {
            let named = select::named(name, &self.parts, &self.exercises).unwrap_or_default();
            if named.iter().any(|other| other.id == exercise.id) {
                settings.push((named.len(), name.as_str(), *points));
            }
        }
        settings.sort_by_key(|(covered, ..)| *covered);
        settings
    }

    /// The folder of the files that the student edits.
    pub fn exercises_dir(&self) -> WorkDir {
        WorkDir::Own(self.root.join("exercises"))
    }

    /// The folder of finished answers, or an error that says this copy has none.
    pub fn solutions_dir(&self) -> Result<WorkDir> {
        let dir = self.root.join("solutions");
        ensure!(
            dir.is_dir(),
            "this copy of the course has no solutions. Your instructor has them"
        );
        Ok(WorkDir::Own(dir))
    }

    /// The folder of untouched stubs, which `reset` copies from.
    pub fn stubs_dir(&self) -> WorkDir {
        WorkDir::Own(self.root.join(STUBS))
    }

    /// The file that an exercise is graded on.
    pub fn tests_file(&self, exercise: &Exercise) -> PathBuf {
        self.root.join("tests").join(exercise.file_name())
    }

    /// The file of an exercise's private tests, if it has any. No student gets it.
    pub fn private_tests_file(&self, exercise: &Exercise) -> PathBuf {
        self.root
            .join("solutions/private")
            .join(exercise.file_name())
    }

    /// The file of an exercise's drivers, if it [has any](Exercise::has_drivers).
    pub fn drivers_file(&self, exercise: &Exercise) -> PathBuf {
        self.root.join("tests/drivers").join(exercise.file_name())
    }

    /// The data by which an exercise's known mistakes are recognised.
    pub fn mistakes_file(&self, exercise: &Exercise) -> PathBuf {
        let name = format!("{}.json", exercise.id);
        self.root.join("xtask/course/mistakes").join(name)
    }

    /// A path as messages show it: from the course's root if it is inside, with `/`.
    pub fn shown(&self, path: &Path) -> String {
        match path.strip_prefix(&self.root) {
            Ok(inside) if inside.as_os_str().is_empty() => ".".to_string(),
            Ok(inside) => inside.to_string_lossy().replace('\\', "/"),
            Err(_) => path.display().to_string(),
        }
    }
}

/// Whether this folder is a copy of the course that was handed out to students.
pub fn is_handout(root: &Path) -> bool {
    root.join(RECEIPT).is_file()
}

/// Reads the solution, which an author changes first. A handout has none, so there it reads the
/// untouched stub, and failing that the student's file.
fn own_types_of(root: &Path, exercise: &Exercise) -> Vec<OwnType> {
    let signatures = exercise
        .functions
        .iter()
        .flat_map(|function| [&function.signature, function.tested()]);
    let is_other = |ty: &Type| matches!(ty, Type::Other(_));
    if !signatures
        .flat_map(|signature| signature.types())
        .any(|ty| ty.contains(&is_other))
    {
        return Vec::new();
    }
    let read = |folder| Source::read(&root.join(folder).join(exercise.file_name()));
    let mut sources = ["solutions", STUBS, "exercises"].into_iter().map(read);
    let source = sources.find(|source| *source != Source::Missing);
    own_types::defined_in(source.as_ref().map_or("", Source::text))
}

fn read_toml<T: DeserializeOwned>(root: &Path, name: &str) -> Result<T> {
    let text = files::read_text(&root.join(name))?;
    toml::from_str(&text).with_context(|| format!("{name} has a mistake"))
}
