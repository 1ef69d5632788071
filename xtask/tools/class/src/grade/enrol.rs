//! Finds the owner of each upload on the roster. A doubtful owner is reported, never assumed.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};

use super::roster::{Member, Roster};
use crate::canvas;
use crate::intake::{Download, Submission, Upload};
use crate::lms::Origin;
use crate::person::{Person, folded, is_small_number, plain_id, without_copy_number};

/// Someone who gets a grade.
#[derive(Default)]
pub struct Student<'a> {
    pub person: Person,
    /// The team that their work was handed in for.
    pub team: Option<String>,
    pub upload: Option<&'a Upload>,
    /// Their row of the roster.
    pub member: Option<&'a Member>,
    /// What is in their upload, once it has been opened.
    pub submission: Submission,
    /// Whether there is a roster, and their upload fits no single row of it.
    pub is_unowned: bool,
    /// Whether an upload that found no owner resembles them, or theirs may be another's.
    pub is_in_doubt: bool,
    /// The ids of all the uploads that claim to be theirs, if there are several.
    pub rival_uploads: Vec<&'a str>,
    /// The uploads that fit them too, but that an override passes over.
    pub set_aside: Vec<&'a Upload>,
}

impl<'a> Student<'a> {
    pub fn upload_id(&self) -> Option<&'a str> {
        self.upload.map(Upload::id)
    }

    /// Names their work. It is the same for all of a team.
    pub fn work_id(&self) -> &str {
        self.team.as_deref().unwrap_or(&self.person.id)
    }

    /// Their group, as the roster names it.
    pub fn group(&self) -> &'a str {
        self.member.map_or("", |member| &member.group)
    }

    pub fn grade_in_roster(&self) -> &'a str {
        self.member.map_or("", |member| &member.standing.grade)
    }

    pub fn origin(&self) -> Option<&'a Origin> {
        self.upload?.sender.origin.as_ref()
    }

    pub fn is_from_canvas(&self) -> bool {
        matches!(self.origin(), Some(Origin::Canvas { .. }))
    }

    pub fn has_handed_in(&self) -> bool {
        self.upload.is_some() || !self.submission.files.is_empty()
    }

    pub fn is_late(&self) -> bool {
        self.upload.is_some_and(|upload| upload.sender.is_late)
            || self.member.is_some_and(|member| member.standing.is_late)
    }

    /// Whether `word` is their team's name, or the id of its upload.
    pub fn is_in_team(&self, word: &str) -> bool {
        let upload_id = self.team.as_ref().and(self.upload_id());
        let names = [self.team.as_deref(), upload_id, Some(self.group())];
        names
            .into_iter()
            .flatten()
            .any(|name| !name.is_empty() && folded(name) == folded(word))
    }
}

/// A row of the overrides that says whose an upload is.
pub struct OwnerRow<'a> {
    /// Names the row in an error.
    pub place: String,
    pub owner: &'a str,
    pub upload_id: &'a str,
}

/// One member of the roster or one group, by a member's index or the group's name in lower case.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Owner {
    Member(usize),
    Group(String),
}

/// Everyone who handed something in or is on the roster, in the order of their ids.
pub fn students<'a>(
    download: &'a Download,
    roster: Option<&'a Roster>,
    rows: &[OwnerRow],
) -> Result<Vec<Student<'a>>> {
    let mut students = match (roster, rows.first()) {
        (Some(roster), _) => with_roster(&download.uploads, roster, rows)?,
        (None, Some(row)) => bail!("{} names an owner, which needs --roster", row.place),
        (None, None) => without_roster(&download.uploads),
    };
    let mut ids = BTreeSet::new();
    for Student { person, .. } in &mut students {
        let (id, mut copy) = (person.id.clone(), 1);
        while !ids.insert(person.id.clone()) {
            copy += 1;
            person.id = format!("{id} ({copy})");
        }
    }
    students.sort_by(|a, b| a.person.id.cmp(&b.person.id));
    Ok(students)
}

fn sender_of(upload: &Upload) -> Student<'_> {
    Student {
        person: upload.sender.person.clone(),
        team: upload.sender.team.clone(),
        upload: Some(upload),
        ..Student::default()
    }
}

/// Each upload is a student. `x (1)` or `x-1` beside `x` may be the same one.
fn without_roster(uploads: &[Upload]) -> Vec<Student<'_>> {
    let ids: BTreeSet<String> = uploads.iter().map(|upload| plain_id(upload.id())).collect();
    let mut alike: BTreeMap<String, Vec<&Upload>> = BTreeMap::new();
    for upload in uploads {
        let original = plain_id(without_copy_number(upload.id()));
        let id = if ids.contains(&original) {
            original
        } else {
            plain_id(upload.id())
        };
        alike.entry(id).or_default().push(upload);
    }
    let mut students = Vec::new();
    for uploads in alike.values() {
        let rival_uploads = ids_if_several(uploads.iter().copied());
        for upload in uploads {
            students.push(Student {
                rival_uploads: rival_uploads.clone(),
                ..sender_of(upload)
            });
        }
    }
    students
}

fn ids_if_several<'a>(uploads: impl Iterator<Item = &'a Upload>) -> Vec<&'a str> {
    let ids: Vec<&str> = uploads.map(Upload::id).collect();
    if ids.len() > 1 { ids } else { Vec::new() }
}

/// That an upload is a member's.
#[derive(Clone)]
struct Claim<'a> {
    upload: &'a Upload,
    is_for_group: bool,
    /// Whether it comes from a row of the overrides.
    is_stated: bool,
}

fn with_roster<'a>(
    uploads: &'a [Upload],
    roster: &'a Roster,
    rows: &[OwnerRow],
) -> Result<Vec<Student<'a>>> {
    let index = Index::new(roster, uploads);
    let mut stated: BTreeMap<&str, BTreeSet<Owner>> = BTreeMap::new();
    for row in rows {
        let (place, owner, id) = (&row.place, row.owner, row.upload_id);
        let is_named = |upload: &&Upload| plain_id(upload.id()) == plain_id(id);
        let Some(upload) = uploads.iter().find(is_named) else {
            bail!("{place} names `{id}`, which is no submission here. Correct that row");
        };
        let Some(owner) = index.named(owner) else {
            bail!("{place} names `{owner}`, which is not one student or team. Give an id");
        };
        stated.entry(upload.id()).or_default().insert(owner);
    }

    let mut claims = vec![Vec::new(); roster.members.len()];
    let (mut unowned, mut in_doubt) = (Vec::new(), BTreeSet::new());
    for upload in uploads {
        let is_stated = stated.contains_key(upload.id());
        let sender = &upload.sender.person;
        let owners = stated
            .get(upload.id())
            .cloned()
            .unwrap_or_else(|| index.owners(sender));
        if owners.len() == 1 || is_stated {
            for owner in &owners {
                let is_for_group = matches!(owner, Owner::Group(_));
                for member in index.members_of(owner) {
                    claims[member].push(Claim {
                        upload,
                        is_for_group,
                        is_stated,
                    });
                }
            }
            continue;
        }
        // A number from an LMS that is not a Canvas user's could take the score to someone else.
        let has_unsafe_id = upload.sender.origin.is_some() && sender.canvas_id.is_empty();
        let is_in_doubt = has_unsafe_id || !owners.is_empty();
        let similar = owners.into_iter().chain(index.mentioned_in(&sender.id));
        in_doubt.extend(similar.flat_map(|owner| index.members_of(&owner)));
        unowned.push(Student {
            is_unowned: true,
            is_in_doubt,
            ..sender_of(upload)
        });
    }

    let mut students = Vec::new();
    for (number, (member, claims)) in roster.members.iter().zip(claims).enumerate() {
        for student in students_of(member, claims) {
            students.push(Student {
                is_in_doubt: in_doubt.contains(&number),
                ..student
            });
        }
    }
    // Of two with one id, the first keeps it. That should be one who handed something in.
    students.append(&mut unowned);
    students.sort_by_key(|student| student.upload.is_none());
    Ok(students)
}

/// One student for each claim that stands, or else one who handed in nothing.
fn students_of<'a>(member: &'a Member, mut claims: Vec<Claim<'a>>) -> Vec<Student<'a>> {
    let is_any_stated = claims.iter().any(|claim| claim.is_stated);
    let passed_over = claims.extract_if(.., |claim| is_any_stated && !claim.is_stated);
    let set_aside: Vec<&Upload> = passed_over.map(|claim| claim.upload).collect();
    if claims.is_empty() {
        let person = member.person.clone();
        return vec![Student {
            person,
            member: Some(member),
            ..Student::default()
        }];
    }
    claims.sort_by_key(|claim| !claim.is_for_group);
    let rival_uploads = ids_if_several(claims.iter().map(|claim| claim.upload));
    let student = |claim: &Claim<'a>| {
        let mut student = sender_of(claim.upload);
        if claim.is_for_group {
            student.team = Some(member.group.clone());
        } else if canvas::is_sent_for_a_group(&student.person, &member.person) {
            student.team = Some(student.person.name.clone());
        }
        student.person = if claim.is_for_group || claim.is_stated {
            member.person.clone()
        } else {
            student.person.completed_by(&member.person)
        };
        Student {
            member: Some(member),
            rival_uploads: rival_uploads.clone(),
            set_aside: set_aside.clone(),
            ..student
        }
    };
    claims.iter().map(student).collect()
}

/// The indexes of the roster's members, by each key that they are known by.
struct Index<'a> {
    roster: &'a Roster,
    uploads: &'a [Upload],
    by_lms_id: Keys,
    by_id: Keys,
    by_name: Keys,
    by_group: Keys,
    /// By each word of their ids, their name and their group.
    by_word: Keys,
}

type Keys = BTreeMap<String, Vec<usize>>;

impl<'a> Index<'a> {
    fn new(roster: &'a Roster, uploads: &'a [Upload]) -> Index<'a> {
        let by = |keys_of: fn(&Member) -> Vec<String>| {
            let mut keys = Keys::new();
            for (index, member) in roster.members.iter().enumerate() {
                for key in keys_of(member).into_iter().filter(|key| !key.is_empty()) {
                    keys.entry(key).or_default().push(index);
                }
            }
            keys
        };
        Index {
            roster,
            uploads,
            by_lms_id: by(|member| member.person.lms_ids()),
            by_id: by(|member| member.person.own_ids()),
            by_name: by(|member| member.person.names()),
            by_group: by(|member| vec![member.group.to_lowercase()]),
            by_word: by(|Member { person, group, .. }| {
                let ids = person.own_ids();
                let names = words(&person.name).chain(words(group));
                names.chain(ids.iter().map(|id| folded(id))).collect()
            }),
        }
    }

    fn members_of(&self, owner: &Owner) -> Vec<usize> {
        match owner {
            Owner::Member(index) => vec![*index],
            Owner::Group(name) => self.by_group[name].clone(),
        }
    }

    /// The group of this name, or else all that have it once punctuation is dropped.
    fn groups(&self, name: &str) -> BTreeSet<Owner> {
        let (exact, loose) = (name.to_lowercase(), folded(name));
        if self.by_group.contains_key(&exact) {
            return BTreeSet::from([Owner::Group(exact)]);
        }
        let groups = self.by_group.keys();
        let alike = groups.filter(|group| !loose.is_empty() && folded(group) == loose);
        alike.cloned().map(Owner::Group).collect()
    }

    /// The one member, or else the one group, that the instructor means by `word`.
    fn named(&self, word: &str) -> Option<Owner> {
        let members = self.roster.members.iter().enumerate();
        let named: Vec<_> = members
            .filter(|(_, member)| member.person.answers_to(word))
            .collect();
        match named[..] {
            [(index, _)] => Some(Owner::Member(index)),
            _ => {
                let mut groups = self.groups(word);
                groups.pop_first().filter(|_| groups.is_empty())
            }
        }
    }

    /// All who could own `sender`'s upload. If its name or its Canvas id is that of someone whom
    /// the best fit leaves out, they could too.
    fn owners(&self, sender: &Person) -> BTreeSet<Owner> {
        let mut owners = self.best_fits(sender);
        let fitted: Vec<usize> = owners.iter().flat_map(|fit| self.members_of(fit)).collect();
        let canvas_ids = sender
            .lms_ids()
            .into_iter()
            .filter(|_| !sender.canvas_id.is_empty());
        let clues = [
            (&self.by_name, sender.names()),
            (&self.by_lms_id, canvas_ids.collect()),
        ];
        for (index, keys) in clues {
            let named = keys.iter().filter_map(|key| index.get(key)).flatten();
            if !fitted.is_empty() && !named.clone().any(|member| fitted.contains(member)) {
                owners.extend(named.copied().map(Owner::Member));
            }
        }
        owners
    }

    /// All who fit `sender` by the surest rule that anyone fits.
    fn best_fits(&self, sender: &Person) -> BTreeSet<Owner> {
        let members = &self.roster.members;
        let is_their_groups =
            |member: &&Member| canvas::is_sent_for_a_group(sender, &member.person);
        let mut groups = self.groups(&sender.name);
        if let Some(member) = members.iter().find(is_their_groups) {
            let theirs = self.groups(&member.group);
            if groups.is_empty() || (!theirs.is_empty() && theirs.is_subset(&groups)) {
                groups = theirs;
            }
        }
        if !groups.is_empty() {
            return groups;
        }
        let (id, original) = (&*sender.id, without_copy_number(&sender.id));
        // GitHub names a clone `assignment-login`. A number that an LMS adds is nobody's id.
        let mut endings = vec![original];
        if sender.lms_ids().is_empty() {
            endings.extend(self.endings(id));
            let of_original = self.endings(original).into_iter();
            endings.extend(of_original.filter(|ending| ending.parse::<u64>().is_err()));
        }
        let plain_endings = endings.iter().map(|ending| plain_id(ending)).collect();
        // Each rule has an index of members, the keys to look up there, and names for a group.
        let rules = [
            (&self.by_lms_id, sender.lms_ids(), Vec::new()),
            (&self.by_id, sender.own_ids(), vec![id]),
            (&self.by_name, sender.names(), Vec::new()),
            (&self.by_id, plain_endings, endings),
            (
                &self.by_name,
                vec![folded(id), folded(original)],
                Vec::new(),
            ),
        ];
        let fits = rules.into_iter().map(|(index, keys, group_names)| {
            let mut owners: BTreeSet<Owner> = group_names
                .iter()
                .flat_map(|name| self.groups(name))
                .collect();
            for &number in keys.iter().filter_map(|key| index.get(key)).flatten() {
                let member = &members[number];
                let is_covered = owners.contains(&Owner::Group(member.group.to_lowercase()));
                if !is_covered && self.may_be(sender, member) {
                    owners.insert(Owner::Member(number));
                }
            }
            owners
        });
        fits.into_iter()
            .find(|owners| !owners.is_empty())
            .unwrap_or_default()
    }

    /// What follows each dash or underscore, if what comes before is explained: most uploads start
    /// with it, or it has no word of the roster. So neither `hw-mary-ann` beside `hw-bob`, nor
    /// `bob_ann`, is `ann`'s.
    fn endings<'i>(&self, id: &'i str) -> Vec<&'i str> {
        let sharing = |start: &str| {
            let ids = self.uploads.iter().map(Upload::id);
            ids.filter(|other| other.starts_with(start)).count()
        };
        let cuts = id.match_indices(['-', '_']);
        let mut splits: Vec<_> = cuts.map(|(at, _)| id.split_at(at + 1)).collect();
        let is_usual = |start: &str| sharing(start) > (self.uploads.len() / 2).max(1);
        if splits.first().is_some_and(|(start, _)| is_usual(start)) {
            splits.retain(|(start, _)| sharing(start) > 1);
        }
        splits.retain(|(start, ending)| {
            let names_someone = words(start).any(|word| self.by_word.contains_key(&word));
            is_usual(start) || !(names_someone || is_small_number(ending))
        });
        splits.into_iter().map(|(_, ending)| ending).collect()
    }

    /// False if something that both have sets them apart.
    fn may_be(&self, sender: &Person, Member { person, row, .. }: &Member) -> bool {
        let agree = |a: &str, b: &str| a.is_empty() || b.is_empty() || a == b;
        let worksheet = self
            .roster
            .worksheet
            .as_ref()
            .filter(|_| !sender.moodle_id.is_empty());
        // One id that is the same outweighs another that is not, but a name does not.
        let ids = [
            (&sender.student_number, &person.student_number),
            (&sender.email, &person.email),
        ];
        let known = ids.iter().filter(|(a, b)| !a.is_empty() && !b.is_empty());
        let are_same: Vec<bool> = known.map(|(a, b)| plain_id(a) == plain_id(b)).collect();
        (are_same.is_empty() || are_same.contains(&true))
            && agree(&sender.canvas_id, &person.canvas_id)
            && agree(&sender.moodle_id, &person.moodle_id)
            && worksheet.is_none_or(|worksheet| worksheet.is_own_folder(sender, person, row))
    }

    /// Those whose login or group is a word of `id`, as in `queens-login-final`.
    fn mentioned_in(&self, id: &str) -> Vec<Owner> {
        let mut owners = Vec::new();
        for word in id
            .split(['-', '_', ' '])
            .filter(|word| !is_small_number(word))
        {
            let members = self.by_id.get(&plain_id(word)).into_iter().flatten();
            owners.extend(
                members
                    .map(|&index| Owner::Member(index))
                    .chain(self.groups(word)),
            );
        }
        owners
    }
}

/// The folded words of `text` that could name someone.
fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(['-', '_', ' ', ',']).map(folded);
    words.filter(|word| !is_small_number(word))
}
