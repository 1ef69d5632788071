//! Holds for what is unexplained elsewhere in the class, and could be a student's.

use std::collections::{BTreeMap, BTreeSet};

use term::text::some_of;

use crate::grade::enrol::Student;
use crate::grade::gradebook::{Grade, Hold, Mark};
use crate::grade::history::{EarlierWork, History};
use crate::intake::Download;
use crate::person::{Person, folded, is_small_number, phrases, plain_id};

/// What is known of the class as a whole.
#[derive(Default)]
pub struct Class<'a> {
    /// The uploads and loose files that have no owner.
    unowned: Vec<&'a str>,
    /// Whether no course system says who sent one of those. It could then be anybody's.
    has_nameless_work: bool,
    /// By a student's id, a path that bears one student's name inside another's upload.
    misfiled: BTreeMap<&'a str, String>,
    /// Those who have sent files since the last run.
    new_senders: Vec<&'a Student<'a>>,
    /// The ids under which an earlier run saw work, and which fit nobody now.
    vanished: Vec<&'a str>,
    /// By a student's id, what earlier runs saw of theirs.
    earlier: BTreeMap<&'a str, Vec<&'a EarlierWork>>,
    /// A Canvas group whose members are not known.
    unknown_group: Option<&'a str>,
    /// The roster's groups that have work, each as its [`team_key`].
    groups_with_work: BTreeSet<String>,
    /// By the id of someone who seems absent, a file of another's that names them.
    mentions: BTreeMap<&'a str, String>,
    /// The sections in which most have no work. `None` is the whole class.
    idle_sections: BTreeSet<Option<&'a str>>,
}

impl<'a> Class<'a> {
    pub fn new(grades: &[Grade<'a>], download: &'a Download, history: &'a History) -> Class<'a> {
        let mut class = Class::default();
        let students = || grades.iter().map(|grade| grade.student);
        for student in students().filter(|student| !student.submission.sent.is_empty()) {
            if history.has_new_files(student) {
                class.new_senders.push(student);
            }
            match (&student.team, student.group()) {
                _ if student.is_unowned => class.unowned.extend(student.upload_id()),
                (Some(team), "") if student.is_from_canvas() => class.unknown_group = Some(team),
                (_, "") => {}
                (_, group) => class.groups_with_work.extend([team_key(group)]),
            }
        }
        class
            .unowned
            .extend(download.strays.iter().map(String::as_str));

        let is_nameless = |student: &Student| {
            let has_work = !student.submission.sent.is_empty();
            student.is_unowned && has_work && student.origin().is_none()
        };
        class.has_nameless_work = !download.strays.is_empty() || students().any(is_nameless);
        class.misfiled = misfiled(&students().collect::<Vec<_>>());
        class.mentions = mentions(grades);
        class.idle_sections = idle_sections(grades);

        let people: Vec<_> = students().map(|student| &student.person).collect();
        for (id, work) in &history.earlier_work {
            let senders = students().filter(|student| student.upload_id() == Some(id));
            let mut owners: Vec<_> = senders.map(|student| &student.person).collect();
            // An upload that is still there and is nobody's was set aside by an override.
            if !download.uploads.iter().any(|upload| upload.id() == id) {
                match work.person.position_in(&people) {
                    Some(index) => owners.push(people[index]),
                    None => class.vanished.push(id),
                }
            }
            for owner in owners {
                class.earlier.entry(&owner.id).or_default().push(work);
            }
        }
        class
    }

    pub fn holds(&self, grade: &Grade) -> impl Iterator<Item = Hold> + use<> {
        let misfiled = self.for_misfiled_work(grade);
        let holds = [
            misfiled.or_else(|| self.for_unowned_work(grade)),
            self.for_earlier_work(grade),
            self.for_teammates(grade),
            self.for_mention(grade),
            self.for_wrong_download(grade),
        ];
        holds.into_iter().flatten()
    }

    fn for_unowned_work(&self, grade: &Grade) -> Option<Hold> {
        let student = grade.student;
        // Canvas and Moodle put all of a student's files under one name. Others may have two.
        let could_gain = if self.has_nameless_work {
            grade.open_marks().any(Mark::falls_short)
        } else {
            student.origin().is_none() && grade.has_gaps()
        };
        if self.unowned.is_empty() || !(student.is_in_doubt || (could_gain && !student.is_unowned))
        {
            return None;
        }
        let cause = format!("no owner was found for {}", some_of(&self.unowned));
        let advice = "Name a submission's owner with a row like `STUDENT,submission,,NAME,`, and \
                      put a loose file in its student's folder";
        Some(Hold::doubt(&cause, advice))
    }

    fn for_misfiled_work(&self, grade: &Grade) -> Option<Hold> {
        let path = self.misfiled.get(&*grade.person.id)?;
        let cause = format!("one student's work seems to be inside another submission: {path}");
        Some(Hold::doubt(&cause, "Move it to the top of the download"))
    }

    fn for_earlier_work(&self, grade: &Grade) -> Option<Hold> {
        let advice = "Grade the whole download again, with any late work put into it";
        let Some(earlier) = self.earlier.get(&*grade.person.id) else {
            let ids = some_of(&self.vanished);
            let cause = format!("an earlier run had work that may be theirs: {ids}");
            return (!ids.is_empty() && grade.seems_absent()).then(|| Hold::doubt(&cause, advice));
        };
        let submission = &grade.student.submission;
        let is_sent =
            |digest: &String| submission.sent.iter().any(|file| file.identity() == digest);
        // If every file is still there, it was the tests or the instructor that changed a verdict.
        let has_lost = |mark: &Mark, work: &EarlierWork| {
            let mut failed = mark.functions.iter().filter(|share| !share.passed);
            failed.any(|share| work.passed.contains(share.name))
                && (submission.lacks_work(mark.task.exercise) || !work.files.iter().all(is_sent))
        };
        let has_lost_some = grade
            .open_marks()
            .any(|mark| earlier.iter().any(|work| has_lost(mark, work)));
        let cause = "an earlier run had work of theirs that is missing now";
        (has_lost_some || grade.seems_absent()).then(|| Hold::doubt(cause, advice))
    }

    fn for_teammates(&self, grade: &Grade) -> Option<Hold> {
        if let Some(group) = self.unknown_group.filter(|_| grade.seems_absent()) {
            let cause = format!("they may be in a group such as `{group}`, which shares one grade");
            return Some(Hold::doubt(&cause, "Add a column `group` to the roster"));
        }
        if !grade.student.submission.sent.is_empty() || !grade.has_gaps() {
            return None;
        }
        let unread = grade.student.member?.unread_teams.as_ref();
        if let Some(heading) = unread.filter(|_| !grade.has_handed_in) {
            let cause = format!("the roster's column `{heading}` may name teams, but is not read");
            return Some(Hold::doubt(&cause, "If it does, head it `group`"));
        }
        let own = team_key(grade.student.group());
        if own.is_empty() {
            let cause = "others handed in work in teams, but the roster gives them no team";
            return (!grade.has_handed_in && !self.groups_with_work.is_empty())
                .then(|| Hold::doubt(cause, "If they have one, fill it in"));
        }
        let may_be_theirs = |other: &String| {
            // One letter or digit is all that sets `A` apart from `B`, or `lab11` from `lab12`.
            let is_word = own.len() > 3 && own.chars().all(char::is_alphabetic);
            let is_misspelt = is_word && strsim::damerau_levenshtein(&own, other) == 1;
            own == *other || is_misspelt
        };
        let cause = "a teammate handed in work under their own name, or a team has a like name";
        let advice = "If that is the team's work, add a row like `TEAM,submission,,NAME,`";
        let is_in_doubt = self.groups_with_work.iter().any(may_be_theirs);
        is_in_doubt.then(|| Hold::doubt(cause, advice))
    }

    fn for_mention(&self, grade: &Grade) -> Option<Hold> {
        let path = self.mentions.get(&*grade.person.id)?;
        let cause = format!("they handed in nothing, but {path} names them");
        Some(Hold::doubt(
            &cause,
            "If it is their work too, set their total",
        ))
    }

    fn for_wrong_download(&self, grade: &Grade) -> Option<Hold> {
        let is_idle = |section| self.idle_sections.contains(&section);
        let cause = "most of their class or section has none of the assigned work";
        (has_no_work(grade) && grade.has_gaps() && sections(grade).any(is_idle))
            .then(|| Hold::doubt(cause, "Check the download, the roster and --assigned"))
    }

    /// Whether new work that may be theirs has come under another name.
    pub fn may_have_new_work(&self, student: &Student) -> bool {
        let could_own_it = !student.has_handed_in() || student.is_in_doubt;
        let misfiled = self.misfiled.get(&*student.person.id);
        self.new_senders.iter().any(|sender| {
            let id = sender.upload_id().unwrap_or_default();
            let has_theirs = misfiled.is_some_and(|path| path.starts_with(&format!("{id}/")));
            (sender.is_unowned && could_own_it) || has_theirs || student.rival_uploads.contains(&id)
        })
    }
}

/// Whether nothing that they sent could be an answer to an assigned exercise.
fn has_no_work(grade: &Grade) -> bool {
    let versions = grade.exercises.iter().flat_map(|mark| &mark.versions);
    let mut files = versions.filter_map(|scored| scored.version.file);
    !files.any(|file| file.is_work) && grade.student.submission.unexplained().next().is_none()
}

/// The whole class, and their section of it.
fn sections<'a>(grade: &Grade<'a>) -> impl Iterator<Item = Option<&'a str>> + use<'a> {
    let own = grade.student.member.map(|member| &*member.section);
    let own = own.filter(|section| !section.is_empty());
    [None].into_iter().chain(own.map(Some))
}

fn idle_sections<'a>(grades: &[Grade<'a>]) -> BTreeSet<Option<&'a str>> {
    let mut sizes: BTreeMap<_, (usize, usize)> = BTreeMap::new();
    for grade in grades {
        for section in sections(grade) {
            let (members, without_work) = sizes.entry(section).or_default();
            *members += 1;
            *without_work += usize::from(has_no_work(grade));
        }
    }
    // One student with no work says nothing about the download.
    sizes.retain(|_, (members, without_work)| *without_work > (*members / 2).max(1));
    sizes.into_keys().collect()
}

/// A partner may be named only in the name of a file, or in a comment at its top.
fn mentions<'a>(grades: &[Grade<'a>]) -> BTreeMap<&'a str, String> {
    let mut absent: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for grade in grades.iter().filter(|grade| grade.seems_absent()) {
        let ids = grade.person.own_ids().into_iter().map(|id| folded(&id));
        for name in ids.chain(grade.person.names()) {
            if name.len() > 1 && !is_small_number(&name) {
                absent.entry(name).or_default().push(&grade.person.id);
            }
        }
    }
    let mut paths = BTreeMap::new();
    for grade in grades.iter().filter(|grade| !grade.student.is_unowned) {
        let sent = grade.student.submission.sent.iter();
        let mut texts: Vec<(&str, &str)> = sent.map(|file| (&*file.path, &*file.path)).collect();
        for mark in &grade.exercises {
            for file in mark.versions[0].version.files() {
                let lines = file.source.text().lines();
                let header = lines.take_while(|line| !line.contains("fn "));
                let own = header.filter(|line| !mark.task.stub.text().contains(line));
                texts.extend(own.map(|line| (&*file.path, line)));
            }
        }
        for (path, text) in texts {
            for id in phrases(text)
                .iter()
                .filter_map(|name| absent.get(name))
                .flatten()
            {
                let path = || format!("{}/{path}", grade.student.work_id());
                paths.entry(*id).or_insert_with(path);
            }
        }
    }
    paths
}

/// The same for `Team 1`, `group 01` and `1`.
fn team_key(name: &str) -> String {
    let name = folded(name).replace("team", "").replace("group", "");
    name.trim_start_matches('0').to_string()
}

/// Where a folder or a file in one upload is named after someone else, that path, by both their
/// ids.
fn misfiled<'a>(students: &[&'a Student]) -> BTreeMap<&'a str, String> {
    let mut by_name: BTreeMap<String, Vec<&Student>> = BTreeMap::new();
    for student in students {
        let Person {
            id,
            login,
            name,
            student_number,
            ..
        } = &student.person;
        for name in [id, login, name, student_number] {
            if !name.is_empty() && !is_small_number(name) {
                by_name.entry(plain_id(name)).or_default().push(student);
            }
        }
    }
    let mut paths = BTreeMap::new();
    for holder in students {
        let Some(id) = holder.upload_id() else {
            continue;
        };
        let is_sharing = |other: &&Student| {
            other.upload_id() == Some(id) || (holder.team.is_some() && other.team == holder.team)
        };
        for file in &holder.submission.sent {
            let names = file.senders_in_path();
            let named = names.filter_map(|name| by_name.get(&plain_id(&name)));
            for owner in named
                .filter(|named| !named.iter().any(is_sharing))
                .flatten()
            {
                for student in [holder, owner] {
                    let path = || format!("{id}/{}", file.path);
                    paths.entry(&*student.person.id).or_insert_with(path);
                }
            }
        }
    }
    paths
}
