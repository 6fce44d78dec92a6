//! One row of marks, and the text that its student gets back.

use serde::Serialize;

use super::file::File;
use super::work::Work;
use crate::judge::Verdict;
use crate::report::for_student;
use crate::words::{count, printable, wrap};

/// The columns of `--json` and `--csv`. A reason or a warning is one line, safe on a terminal.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Row {
    pub file: String,
    /// `None` if there is no source, or the machine or the problem is at fault.
    pub verdict: Option<Verdict>,
    /// `None` where the verdict is.
    pub passed: Option<usize>,
    pub tests: usize,
    /// The most that one test took.
    pub seconds: Option<f64>,
    pub megabytes: Option<f64>,
    pub mistake: Option<&'static str>,
    pub reason: Option<String>,
    pub student: Option<String>,
    pub id: Option<String>,
    pub warnings: Vec<String>,
    /// How many lines the fix changes.
    pub fix_lines: Option<usize>,
    /// Why there is no verdict, if that is not the student's doing. It follows "because", and may show a secret test.
    #[serde(skip)]
    pub fault: Option<String>,
    /// That of its work.
    #[serde(skip)]
    pub index: usize,
}

impl Row {
    pub(super) fn new(work: &Work, tests: usize) -> Self {
        let (student, id) = work.student.clone().map(|student| (student.name, student.id)).unzip();
        Self { file: work.shown().into(), tests, student, id: id.flatten(), ..Self::default() }
    }
}

/// It stands alone, and names none of the coach's folders. `choice` is the source that was graded, and how many
/// the student had. `report` is what the judge has to say of it.
pub fn feedback(title: &str, row: &Row, choice: Option<(&File, usize)>, report: &str) -> String {
    let student = row.student.as_ref().map(|name| match &row.id {
        Some(id) => format!("{name} ({id})"),
        None => name.clone(),
    });
    let file = choice.map(|(source, among)| match among {
        1 => source.parts.join("/"),
        _ => format!("{} (the best of your {among} sources)", source.parts.join("/")),
    });
    let result = row.verdict.zip(row.passed).map_or("Not graded".into(), |(verdict, passed)| {
        let passed = format!("{passed} of {} passed", count(row.tests as u64, "test"));
        format!("{} ({}), {passed}", verdict.name(), verdict.code())
    });
    let facts =
        [("Student", student), ("Problem", Some(title.into())), ("File", file), ("Result", Some(result))];
    let head = facts.into_iter().filter_map(|(label, value)| {
        Some(format!("{:9}{}\n", format!("{label}:"), printable(&value?, usize::MAX)))
    });

    let reason = row.reason.as_deref().unwrap_or_default();
    let body = match row.verdict {
        Some(_) => report.to_owned(),
        None if row.fault.is_some() => "This is a fault in the grading, and not of your program.".into(),
        None => {
            wrap(&format!("{reason} Hand in your program as a source file, such as a .cpp or .py file."), "")
        }
    };
    let warnings = row.warnings.iter().map(|warning| for_student(warning)).filter(|it| !it.is_empty());
    let warnings = warnings.map(|warning| wrap(&format!("Warning: {warning}"), ""));
    let paragraphs = [head.collect(), body].into_iter().chain(warnings);
    Vec::from_iter(paragraphs.map(|paragraph| format!("{}\n", paragraph.trim_end()))).join("\n")
}
