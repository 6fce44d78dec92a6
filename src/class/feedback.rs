//! The text that a student gets back. It stands alone, and names none of the coach's folders.

use super::file::File;
use super::grading::Row;
use crate::problems::About;
use crate::words::{count, printable, wrap};

/// Which source was graded, and how many the student had.
pub struct Choice<'a> {
    pub source: &'a File,
    pub among: usize,
}

/// `report` is what the judge has to say of the source.
pub fn text(about: &About, row: &Row, choice: Option<Choice>, report: &str) -> String {
    let student = row.student.as_ref().map(|name| match &row.id {
        Some(id) => format!("{name} ({id})"),
        None => name.clone(),
    });
    let file = choice.map(|Choice { source, among }| match among {
        1 => source.parts.join("/"),
        _ => format!("{} (the best of your {among} sources)", source.parts.join("/")),
    });
    let result = row.verdict.map_or("Not graded".into(), |verdict| {
        let passed = format!("{} of {} passed", row.passed, count(row.tests as u64, "test"));
        format!("{} ({}), {passed}", verdict.name(), verdict.code())
    });
    let facts = [
        ("Student", student),
        ("Problem", Some(about.title.into())),
        ("File", file),
        ("Result", Some(result)),
    ];
    let head = facts.into_iter().filter_map(|(label, value)| {
        Some(format!("{:9}{}\n", format!("{label}:"), printable(&value?, usize::MAX)))
    });

    let reason = row.reason.as_deref().unwrap_or_default();
    let body = match row.verdict {
        Some(_) => report.to_owned(),
        None if row.is_machines_fault => wrap(
            &format!("This is a fault of the computer that graded it, and not of your program. {reason}"),
            "",
        ),
        None => {
            wrap(&format!("{reason} Hand in your program as a source file, such as a .cpp or .py file."), "")
        }
    };
    let warnings = row.warnings.iter().map(|warning| wrap(&format!("Warning: {warning}"), ""));
    let paragraphs = [head.collect(), body].into_iter().chain(warnings);
    Vec::from_iter(paragraphs.map(|paragraph| format!("{}\n", paragraph.trim_end()))).join("\n")
}
