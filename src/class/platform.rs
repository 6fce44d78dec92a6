//! Whose an entry at the top of a download is, by the names that Moodle, Blackboard and Canvas give.

use std::collections::{HashMap, HashSet};

use super::file::without_txt;

/// The id tells apart two students of one name.
#[derive(Clone, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub struct Student {
    pub name: String,
    pub id: Option<String>,
}

#[derive(Debug, PartialEq)]
pub struct Owned<'a> {
    pub student: Student,
    /// Blackboard's date, which keeps one attempt's files apart from another's.
    pub attempt: Option<&'a str>,
    /// The name that the student gave the entry, if she gave it one.
    pub name: Option<&'a str>,
}

/// The names at the top of one download.
pub struct Names {
    /// How all of Blackboard's begin. Both an assignment and a user may have `_` in their names.
    assignment: String,
    /// The starts of names that only look like Canvas's, as in `hw_1_2_ann.py` beside `hw_1_2_bob.py`. Canvas
    /// gives no two files one id.
    shared_starts: HashSet<String>,
}

impl Names {
    pub fn new<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Self {
        let (mut first_stems, mut shared_starts) = (HashMap::new(), HashSet::new());
        for (start, Owned { name, .. }) in names.clone().filter_map(canvas) {
            // A zip may lie beside the folder that it was unpacked into.
            let stem = name.and_then(|name| name.split('.').next());
            if *first_stems.entry(start).or_insert(stem) != stem {
                shared_starts.insert(start.into());
            }
        }
        let heads = names.filter_map(|name| Some(blackboard_attempt(name)?.0));
        let common = heads.reduce(|a, b| {
            let same = a.chars().zip(b.chars()).take_while(|(a, b)| a == b);
            &a[..same.map(|(c, _)| c.len_utf8()).sum()]
        });
        let common = common.unwrap_or_default();
        Self { assignment: common[..common.rfind('_').map_or(0, |at| at + 1)].into(), shared_starts }
    }

    /// `None` if the name is of no platform's making.
    pub fn on_platform<'a>(&self, name: &'a str) -> Option<Owned<'a>> {
        let canvas = || Some(canvas(name).filter(|(start, _)| !self.shared_starts.contains(*start))?.1);
        moodle(name).or_else(|| self.blackboard(name)).or_else(canvas)
    }

    pub fn owner<'a>(&self, name: &'a str, is_folder: bool) -> Owned<'a> {
        self.on_platform(name).unwrap_or_else(|| {
            let stem = without_txt(name).rsplit_once('.').filter(|(stem, _)| !is_folder && !stem.is_empty());
            owned(stem.map_or(name, |(stem, _)| stem), None, name)
        })
    }

    fn blackboard<'a>(&self, name: &'a str) -> Option<Owned<'a>> {
        let (head, date, rest) = blackboard_attempt(name)?;
        let user = match head.strip_prefix(&self.assignment) {
            Some(user) if !self.assignment.is_empty() => user,
            _ => head.split_once('_')?.1,
        };
        Some(Owned { attempt: Some(date), ..owned(user, None, rest.strip_prefix('_').unwrap_or(rest)) })
    }
}

fn owned<'a>(student: &str, id: Option<&str>, name: &'a str) -> Owned<'a> {
    let name = Some(name).filter(|name| !name.is_empty() && !name.starts_with('.'));
    Owned { student: Student { name: student.into(), id: id.map(Into::into) }, attempt: None, name }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `NAME_ID_assignsubmission_PLUGIN`, and perhaps `_file`.
fn moodle(name: &str) -> Option<Owned<'_>> {
    let (head, plugin) = name.split_once("_assignsubmission_")?;
    let (student, id) = head.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    Some(owned(student, Some(id), plugin.split_once('_').map_or("", |(_, file)| file)))
}

/// `ASSIGNMENT_USER`, `DATE` and the rest, of `ASSIGNMENT_USER_attempt_DATE_file`.
fn blackboard_attempt(name: &str) -> Option<(&str, &str, &str)> {
    name.match_indices("_attempt_").find_map(|(at, word)| {
        let tail = &name[at + word.len()..];
        let (date, rest) = tail.split_at(tail.find(['_', '.']).unwrap_or(tail.len()));
        (date.contains('-') && date.split('-').all(is_number)).then_some((&name[..at], date, rest))
    })
}

/// `NAME_ID_FILEID_file`, or `NAME_LATE_ID_FILEID_file`. Gives all that stands before `file` too.
fn canvas(name: &str) -> Option<(&str, Owned<'_>)> {
    name.match_indices('_').find_map(|(at, _)| {
        let (id, rest) = name[at + 1..].split_once('_')?;
        let (file_id, file) = rest.split_once('_')?;
        let student = name[..at].strip_suffix("_LATE").unwrap_or(&name[..at]);
        (is_number(id) && is_number(file_id) && !student.is_empty())
            .then(|| (&name[..name.len() - file.len()], owned(student, Some(id), file)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_platform_gives_the_student_and_her_own_name_for_the_file() {
        for (entry, student, id, name) in [
            ("Ann O_Neil_12_assignsubmission_file_my_a.py", "Ann O_Neil", Some("12"), "my_a.py"),
            ("朱色_7_assignsubmission_file_", "朱色", Some("7"), ""),
            ("Bo_7_assignsubmission_onlinetext", "Bo", Some("7"), ""),
            ("de_la_cruz_LATE_5_90_1_2_a.py", "de_la_cruz", Some("5"), "1_2_a.py"),
            ("HW_1_2_cy_attempt_2026-10-01-09-30-00_a.py", "cy", None, "a.py"),
            ("HW_cy_attempt_2026-10-01.txt", "cy", None, ""),
            ("dee_attempt_2.cpp.txt", "dee_attempt_2", None, "dee_attempt_2.cpp.txt"),
            ("j.doe.zip", "j.doe", None, "j.doe.zip"),
        ] {
            let found = Names::new([entry].into_iter()).owner(entry, false);
            assert_eq!(
                (&*found.student.name, found.student.id.as_deref(), found.name.unwrap_or("")),
                (student, id, name)
            );
        }
        assert_eq!(Names::new([].into_iter()).owner("j.doe", true).student.name, "j.doe");
    }

    #[test]
    fn names_that_only_look_like_canvass_stay_apart() {
        let entries = ["hw_1_2_ann.py", "hw_1_2_bob.py", "cy_3_4_work.zip", "cy_3_4_work"];
        let names = Names::new(entries.into_iter());
        let students = entries.map(|entry| names.owner(entry, false).student.name);
        assert_eq!(students, ["hw_1_2_ann", "hw_1_2_bob", "cy", "cy"]);
    }

    #[test]
    fn two_users_whose_names_end_alike_stay_two() {
        let entries = ["HW_3_j_li_attempt_2026-10-01_a.py", "HW_3_jo_li_attempt_2026-10-01_a.py"];
        let names = Names::new(entries.into_iter());
        assert_eq!(entries.map(|entry| names.owner(entry, false).student.name), ["j_li", "jo_li"]);
    }
}
