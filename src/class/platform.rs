//! Which learning platform a download is from, and whose each entry at its top is.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::file::{File, safe_name, without_txt};

/// The id tells apart two students of one name.
#[derive(Clone, Debug, Default, Eq, Ord, PartialEq, PartialOrd)]
pub struct Student {
    pub name: String,
    pub id: Option<String>,
}

/// What the name of an entry at the top says.
#[derive(Debug, Default, PartialEq)]
pub struct Entry<'a> {
    pub student: Student,
    /// The date, which keeps one attempt's files apart from another's.
    pub attempt: Option<&'a str>,
    /// The name that the student gave the entry, if she gave it one.
    pub name: Option<&'a str>,
    /// Canvas's id of the file.
    file_id: Option<&'a str>,
    /// A word that the platform adds, such as `LATE` or `attempt`.
    word: Option<&'a str>,
}

pub struct Platform {
    pub name: &'static str,
    read: fn(&str) -> Option<Entry<'_>>,
    /// Whether the entries that it can read, among this many, are good evidence for it.
    is_likely: fn(&[Entry], usize) -> bool,
    /// A file that it adds at the top.
    litter: &'static str,
    /// How the name of a feedback file must begin, for it to reach the entry's student.
    pub address: fn(&Entry) -> Option<String>,
}

const PLATFORM: Platform =
    Platform { name: "", read: |_| None, is_likely: |_, _| true, litter: "", address: |_| None };
/// Of two that read as many names, the later is taken.
const PLATFORMS: [Platform; 5] = [
    Platform { name: CANVAS, read: canvas, is_likely: is_canvas, address: canvas_address, ..PLATFORM },
    Platform { name: "Gradescope", read: gradescope, litter: "submission_metadata.yml", ..PLATFORM },
    Platform { name: "Brightspace", read: brightspace, litter: "index.html", ..PLATFORM },
    Platform { name: BLACKBOARD, read: blackboard, is_likely: is_blackboard, ..PLATFORM },
    Platform { name: MOODLE, read: moodle, address: moodle_address, ..PLATFORM },
];
const BLACKBOARD: &str = "Blackboard";
pub const CANVAS: &str = "Canvas";
pub const MOODLE: &str = "Moodle";
/// A shorter number may be that of an exercise, as in `lab_3_20231234_ann.py`.
const DIGITS_OF_AN_ID: usize = 3;

/// The names at the top of one download.
pub struct Names {
    pub platform: Option<&'static Platform>,
    /// How all of Blackboard's begin. Both an assignment and a user may have `_` in their names.
    assignment: String,
}

impl Names {
    pub fn new(files: &[File]) -> Self {
        let tops =
            HashSet::<&str>::from_iter(files.iter().filter(|it| !it.is_nobodys()).map(|it| &*it.parts[0]));
        let read = |platform: &Platform| Vec::from_iter(tops.iter().copied().filter_map(platform.read));
        let likely = PLATFORMS
            .iter()
            .map(|platform| (platform, read(platform)))
            .filter(|(platform, entries)| !entries.is_empty() && (platform.is_likely)(entries, tops.len()));
        let (platform, entries) = likely.max_by_key(|(_, entries)| entries.len()).unzip();
        let entries = entries.filter(|_| platform.is_some_and(|it| it.name == BLACKBOARD));
        let assignment =
            entries.map(|entries| files.iter().find_map(receipt).unwrap_or_else(|| common_start(&entries)));
        Self { platform, assignment: assignment.unwrap_or_default() }
    }

    pub fn is_litter(&self, file: &File) -> bool {
        self.platform.is_some_and(|platform| file.parts == [platform.litter])
    }

    /// `None` if the name is not of the platform's making.
    pub fn on_platform<'a>(&self, name: &'a str) -> Option<Entry<'a>> {
        let mut entry = (self.platform?.read)(name)?;
        entry.student.name =
            entry.student.name.strip_prefix(&self.assignment).unwrap_or(&entry.student.name).into();
        Some(entry)
    }

    pub fn entry<'a>(&self, name: &'a str, is_folder: bool) -> Entry<'a> {
        self.on_platform(name).unwrap_or_else(|| {
            let stem = without_txt(name).rsplit_once('.').filter(|(stem, _)| !is_folder && !stem.is_empty());
            entry(stem.map_or(name, |(stem, _)| stem), None, name)
        })
    }
}

fn entry<'a>(student: &str, id: Option<&str>, name: &'a str) -> Entry<'a> {
    let name = Some(name).filter(|name| !name.is_empty() && !name.starts_with('.'));
    Entry { student: Student { name: student.into(), id: id.map(Into::into) }, name, ..Entry::default() }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `NAME_ID_assignsubmission_PLUGIN`, and perhaps `_file`.
fn moodle(name: &str) -> Option<Entry<'_>> {
    let (head, plugin) = name.split_once("_assignsubmission_")?;
    let (student, id) = head.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    Some(entry(student, Some(id), plugin.split_once('_').map_or("", |(_, file)| file)))
}

/// Moodle takes the id from between the first two `_`.
fn moodle_address(Entry { student, .. }: &Entry) -> Option<String> {
    Some(format!(
        "{}_{}_assignsubmission_file/",
        safe_name(&student.name).replace('_', " "),
        student.id.as_ref()?
    ))
}

/// `submission_N`.
fn gradescope(name: &str) -> Option<Entry<'_>> {
    name.strip_prefix("submission_").is_some_and(is_number).then(|| entry(name, None, name))
}

/// `ID-N - NAME - DATE`, and perhaps ` - file`.
fn brightspace(name: &str) -> Option<Entry<'_>> {
    let (numbers, rest) = name.split_once(" - ")?;
    let (id, _) = numbers.split_once('-').filter(|(id, folder)| is_number(id) && is_number(folder))?;
    let is_date =
        |text: &str| text.split(" - ").next().is_some_and(|it| it.contains(|c: char| c.is_ascii_digit()));
    let (at, _) = rest.match_indices(" - ").find(|(at, dash)| is_date(&rest[at + dash.len()..]))?;
    let rest_of_name = &rest[at + " - ".len()..];
    let (date, file) = rest_of_name.split_once(" - ").unwrap_or((rest_of_name, ""));
    Some(Entry { attempt: Some(date), ..entry(&rest[..at], Some(id), file) })
}

/// `ASSIGNMENT_USER_WORD_DATE_file`, where `WORD` is "attempt" in any language. The student's name still
/// begins with the assignment's.
fn blackboard(name: &str) -> Option<Entry<'_>> {
    name.match_indices('_').find_map(|(at, _)| {
        let (date, rest) =
            name[at + 1..].split_at(name[at + 1..].find(['_', '.']).unwrap_or(name.len() - at - 1));
        let (head, word) = name[..at].rsplit_once('_').filter(|(head, _)| head.contains('_'))?;
        let numbers = if word == "attempt" { 2 } else { "Y-M-D-H-M-S".split('-').count() };
        (date.split('-').all(is_number) && date.split('-').count() >= numbers).then(|| Entry {
            attempt: Some(date),
            word: Some(word),
            ..entry(head, None, rest.strip_prefix('_').unwrap_or(rest))
        })
    })
}

/// In `lab_3_ann_DATE.py` beside `lab_3_bob_DATE.py`, the word is the student.
fn is_blackboard(entries: &[Entry], _: usize) -> bool {
    entries.iter().all(|entry| entry.word == entries[0].word)
}

/// The start of the names, if this is a receipt of Blackboard's. Its first line ends in `(USER)`.
fn receipt(file: &File) -> Option<String> {
    let head = blackboard(file.name()).filter(|entry| entry.name.is_none())?.student.name;
    let text = file.text();
    let (_, user) = text.lines().next()?.trim_end().strip_suffix(')')?.rsplit_once('(')?;
    head.strip_suffix(user).filter(|start| start.ends_with('_')).map(Into::into)
}

/// Up to the last `_` that all the students' names share.
fn common_start(entries: &[Entry]) -> String {
    let first = &entries[0].student.name;
    let mut starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    starts
        .find(|start| entries.iter().all(|it| it.student.name.starts_with(start)))
        .unwrap_or_default()
        .into()
}

/// `NAME[_LATE]_ID_FILEID_file`, with `text.html` or `link.html` in place of `FILEID_file` for what is no file.
/// Where the marking is anonymous, `[LATE_]anon_CODE` stands for the name and the id.
fn canvas(name: &str) -> Option<Entry<'_>> {
    let after = |student: &str, at: usize, word| {
        let (id, rest) = name[at..].split_once('_').filter(|(id, _)| student == "anon" || is_number(id))?;
        if ["text.html", "link.html"].contains(&rest) {
            return Some(Entry { word: Some(rest), ..entry(student, Some(id), rest) });
        }
        let (file_id, file) = rest.split_once('_').filter(|(file_id, _)| is_number(file_id))?;
        Some(Entry { file_id: Some(file_id), word, ..entry(student, Some(id), file) })
    };
    name.match_indices('_').find_map(|(at, _)| match &name[..at] {
        "" => None,
        word @ ("anon" | "LATE_anon") => after("anon", at + 1, Some(word)),
        head => match head.strip_suffix("_LATE") {
            Some(student) => after(student, at + 1, Some("LATE")),
            None => after(head, at + 1, None),
        },
    })
}

/// Canvas takes the first two numbers between `_` for the ids of a user and of a file of hers.
fn canvas_address(Entry { student, file_id, .. }: &Entry) -> Option<String> {
    let (name, id) = (safe_name(&student.name).replace('_', "-"), student.id.as_ref()?);
    (name != "anon").then_some(format!(
        "{}{name}_{id}_{}_",
        if is_number(&name) { "student" } else { "" },
        (*file_id)?
    ))
}

/// Teachers' own naming often looks like Canvas's, and would make a whole class one student.
fn is_canvas(entries: &[Entry], all: usize) -> bool {
    let id = |entry: &Entry| entry.student.id.clone().unwrap_or_default();
    // A zip may lie beside the folder that it was unpacked into.
    let stem = |entry: &Entry| entry.name.and_then(|name| name.split('.').next()).map(String::from);
    let is_consistent = decides(entries.iter().map(|it| (id(it), &it.student.name)))
        && decides(entries.iter().filter_map(|it| Some((it.file_id?, (id(it), stem(it))))))
        && entries.iter().all(|it| {
            id(it).len() >= DIGITS_OF_AN_ID || it.file_id.map_or(0, str::len) <= 2 * DIGITS_OF_AN_ID
        });
    let is_telling = entries.iter().any(|it| it.word.is_some() || it.student.name != entries[0].student.name)
        || entries.iter().all(|it| id(it).len() >= DIGITS_OF_AN_ID)
            && decides(entries.iter().map(|it| (id(it), it.file_id)));
    2 * entries.len() >= all && is_consistent && is_telling
}

/// Whether no key comes with two different values.
fn decides<K: Eq + Hash, V: Clone + PartialEq>(mut pairs: impl Iterator<Item = (K, V)>) -> bool {
    let mut first = HashMap::new();
    pairs.all(|(key, value)| *first.entry(key).or_insert_with(|| value.clone()) == value)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::class::file::Unused;

    /// The platform, and then `student/id/name` for each entry.
    fn read(entries: &[&str]) -> String {
        let file = |name: &&str| File {
            shown: String::new(),
            parts: vec![(*name).into()],
            content: Err(Unused::NoSource),
        };
        let names = Names::new(&Vec::from_iter(entries.iter().map(file)));
        let entries =
            entries.iter().map(|name| names.entry(name, false)).map(|Entry { student, name, .. }| {
                format!("{}/{}/{}", student.name, student.id.unwrap_or_default(), name.unwrap_or(""))
            });
        format!("{}: {}", names.platform.map_or("none", |it| it.name), Vec::from_iter(entries).join(" | "))
    }

    #[test]
    fn each_platform_gives_the_student_and_her_own_name_for_the_file() {
        for (entries, expected) in [
            (
                &[
                    "Ann O_Neil_12_assignsubmission_file_my_a.py",
                    "朱色_7_assignsubmission_file_",
                    "Bo_7_assignsubmission_onlinetext",
                ][..],
                "Moodle: Ann O_Neil/12/my_a.py | 朱色/7/ | Bo/7/",
            ),
            (&["de_la_cruz_LATE_5_90_1_2_a.py"], "Canvas: de_la_cruz/5/1_2_a.py"),
            (&["cy_503_94_work.zip", "cy_503_94_work"], "Canvas: cy/503/work.zip | cy/503/work"),
            (&["anon_Xk3_91_a.py", "LATE_anon_Xk3_92_b.py"], "Canvas: anon/Xk3/a.py | anon/Xk3/b.py"),
            (
                &["bo_7_text.html", "cy_LATE_8_link.html", "bo_7_91_a.c"],
                "Canvas: bo/7/text.html | cy/8/link.html | bo/7/a.c",
            ),
            (&["HW_1_2_cy_attempt_2026-10-01-09-30-00_a.py"], "Blackboard: cy//a.py"),
            (&["HW_cy_attempt_2026-10-01.txt"], "Blackboard: cy//"),
            (&["Lab 3_cy_poging_2026-10-01-09-30-00_a.py"], "Blackboard: cy//a.py"),
            (
                &["HW_3_j_li_attempt_2026-10-01_a.py", "HW_3_jo_li_attempt_2026-10-01_a.py"],
                "Blackboard: j_li//a.py | jo_li//a.py",
            ),
            (
                &[
                    "41-777 - Ann Lee - Ray - Sep 24, 2026 926 PM",
                    "42-777 - Bo - Sep 24, 2026 930 PM - a - b.py",
                ],
                "Brightspace: Ann Lee - Ray/41/ | Bo/42/a - b.py",
            ),
            (&["submission_1"], "Gradescope: submission_1//submission_1"),
            (
                &["dee_attempt_2.cpp.txt", "j.doe.zip"],
                "none: dee_attempt_2//dee_attempt_2.cpp.txt | j.doe//j.doe.zip",
            ),
        ] {
            assert_eq!(read(entries), expected);
        }
        assert_eq!(Names::new(&[]).entry("j.doe", true).student.name, "j.doe");
    }

    #[test]
    fn feedback_is_addressed_so_that_no_name_passes_for_an_id() {
        let address =
            |name| moodle(name).map_or_else(|| canvas_address(&canvas(name)?), |it| moodle_address(&it));
        for (name, expected) in [
            ("O_7_Neil_12_assignsubmission_onlinetext", Some("O 7 Neil_12_assignsubmission_file/")),
            ("de_la_cruz_LATE_5_90_1_2_a.py", Some("de-la-cruz_5_90_")),
            ("2024_5_90_a.py", Some("student2024_5_90_")),
            ("anon_12345_91_a.py", None),
            ("bo_7_text.html", None),
        ] {
            assert_eq!(address(name).as_deref(), expected);
        }
    }

    #[test]
    fn a_teachers_own_naming_is_no_platforms() {
        for entries in [
            &["hw_1_2_ann.py", "hw_1_2_bob.py"][..],
            &["lab_3_20231234_ann.py", "lab_3_20235678_bob.py"],
            &["lab_3_20231234_ann.py", "lab_3_20235678_bob.py", "hw_2_20239999_cy.py"],
            &["cs_101_1234_ann.py", "cs_101_5678_bob.py", "CS_101_9999_cy.py"],
            &["ann.py", "bob.py", "cy_503_94_a.py"],
            &["lab_3_ann_2026-10-01-09-30-00.py", "lab_3_bob_2026-10-01-09-31-00.py"],
        ] {
            assert!(read(entries).starts_with("none: "), "{entries:?}");
        }
    }
}
