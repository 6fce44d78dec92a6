//! What is said of the search for a fix.

use super::failure::diagnosis;
use super::layout::{Part, Tone};
use super::subject::Report;
use crate::judge::{Changes, End, Failure, Fix, FixOutcome, Lesson, Obstacle, in_plain_words};
use crate::process::command_line;
use crate::repair::{LineChange, MAX_REPAIR_BYTES};
use crate::words::{count, grouped, list, printable};

const LINE_CHARACTERS: usize = 400;

impl Report<'_> {
    /// `source` is what the user calls the source, and `saved` the file that holds the failing input.
    pub fn fix(
        &self,
        failure: &Failure,
        outcome: &FixOutcome,
        source: &str,
        saved: Option<&str>,
    ) -> Vec<Part> {
        match *outcome {
            FixOutcome::Found(ref fix) => {
                found(fix, source).into_iter().chain(fix.diagnosis.as_ref().map(diagnosis)).collect()
            }
            FixOutcome::Partial(ref changes, ref next) => {
                let words = format!("{} helps, but your program is still wrong.", place(changes, source));
                let lead = Part::lead(Tone::Notice, words, " Make it first:".into());
                let then = Part::Paragraphs(vec!["With that change, your program fails like this.".into()]);
                [lead]
                    .into_iter()
                    .chain(shown(changes))
                    .chain([then])
                    .chain(self.next_failure(next))
                    .collect()
            }
            FixOutcome::NotFound { .. } if self.is_feedback => {
                self.lesson(failure, saved).into_iter().flatten().collect()
            }
            FixOutcome::NotSought(_) if self.is_feedback => Vec::new(),
            FixOutcome::NotSought(ref obstacle) => vec![Part::paragraphs([why_not(obstacle)])],
            FixOutcome::NotFound { end: End::Interrupted, .. } => {
                vec![Part::Paragraphs(vec!["The search for a fix was interrupted.".into()])]
            }
            FixOutcome::NotFound { tried, all, end } => [not_found(tried, all, end)]
                .into_iter()
                .chain(self.lesson(failure, saved).into_iter().flatten())
                .collect(),
        }
    }

    fn lesson(&self, failure: &Failure, saved: Option<&str>) -> Option<Vec<Part>> {
        let Lesson { reason, command } = self.task.tutor()?.lesson(
            &failure.shrunk.trial,
            failure.mistake(),
            saved.unwrap_or("case.in"),
        )?;
        if self.is_feedback {
            return Some(vec![Part::Paragraphs(vec![reason])]);
        }
        let save = if saved.is_some() { "" } else { "save it as case.in and " };
        let how = format!(
            "To see the whole method on that input, {save}run this. Then compare it with what your program works out:"
        );
        Some(vec![Part::Paragraphs(vec![reason, how]), Part::Lines(vec![command_line(command)])])
    }
}

fn place(Changes { lines, .. }: &Changes, source: &str) -> String {
    let place = match &lines[..] {
        [change] if added_above(change).is_some() => format!("above line {}", change.line),
        [change] if added_below(change).is_some() => format!("below line {}", change.line),
        _ => format!("on {}", numbers(&Vec::from_iter(lines.iter().map(|it| it.line)))),
    };
    format!("A change {place} of {}", printable(source, LINE_CHARACTERS))
}

fn numbers(lines: &[usize]) -> String {
    format!(
        "line{} {}",
        if lines.len() == 1 { "" } else { "s" },
        list(lines.iter().map(usize::to_string), "and")
    )
}

fn shown(Changes { lines, purposes }: &Changes) -> [Part; 2] {
    let sentences = |same: &[(Vec<usize>, &str)]| {
        let (about, text) = (&same[0].0, Vec::from_iter(same.iter().map(|it| it.1)).join(" "));
        if about.len() == lines.len() { text } else { format!("About {}: {text}", numbers(about)) }
    };
    let paragraphs = purposes.chunk_by(|one, next| one.0 == next.0).map(sentences);
    [Part::Lines(diff(lines)), Part::Paragraphs(paragraphs.collect())]
}

fn found(Fix { changes, coverage, is_sanitized, old_diagnostic, .. }: &Fix, source: &str) -> Vec<Part> {
    let (place, passed) = (place(changes, source), list(coverage.items.clone(), "and"));
    let (words, rest) = match (coverage.is_only_tests, is_sanitized) {
        (true, true) => {
            (format!("{place} makes your program pass {passed}."), " No memory error is found:".into())
        }
        (true, false) => (format!("{place} makes your program pass {passed}:"), String::new()),
        (false, _) => {
            let memory = if *is_sanitized { ", and no memory error is found" } else { "" };
            (format!("{place} fixes your program."), format!(" It then passes {passed}{memory}:"))
        }
    };
    let old = old_diagnostic.as_deref().map(in_plain_words).map(|does| {
        format!(
            "With or without this change, your program {does}. Mend that too, as it may fail on the judge."
        )
    });
    let lead = Part::lead(Tone::Good, words, rest);
    [lead]
        .into_iter()
        .chain(shown(changes))
        .chain([Part::paragraphs([old, coverage.caveat.clone()])])
        .collect()
}

fn not_found(tried: usize, all: usize, end: End) -> Part {
    let edits = count(tried as u64, "small edit");
    let rest = match end {
        End::OutOfTime(budget) if tried == 0 => {
            format!(
                " The {budget:?} were over before any edit was tried. For a longer search, add `--fix-budget SECONDS`."
            )
        }
        End::OutOfTime(budget) => {
            let share = if tried < all {
                format!(" of {}", grouped(all as u64))
            } else {
                ", and some of them together,".into()
            };
            format!(
                " pecking tried {edits}{share} in {budget:?} of CPU time. For a longer search, add `--fix-budget SECONDS`."
            )
        }
        _ if tried < all => {
            " The failure does not show every time, so pecking cannot tell which edit would help.".into()
        }
        _ => format!(
            " pecking tried {edits}, and none made your program right. So it probably needs a larger change: \
             the fault is in many places, or in the method itself."
        ),
    };
    Part::lead(Tone::Notice, "No fix was found.", rest)
}

fn why_not(obstacle: &Obstacle) -> Option<String> {
    Some(match obstacle {
        Obstacle::Silent => return None,
        Obstacle::Language(name) => {
            format!("pecking looks for a fix in C, C++, Java and Python, but not in {name}.")
        }
        Obstacle::Task(reason) => format!("pecking did not look for a fix, because {reason}."),
        Obstacle::TooLarge => {
            format!(
                "pecking did not look for a fix, because the source is larger than {} KB.",
                MAX_REPAIR_BYTES / 1000
            )
        }
        Obstacle::Unreadable => {
            "pecking did not look for a fix, because it cannot follow the syntax of this source.".into()
        }
        Obstacle::SideEffect(word) => format!(
            "pecking did not look for a fix. Your program uses `{}`, so an edited copy could change your files \
             or start other programs, and this computer has no sandbox to stop that.",
            printable(word, LINE_CHARACTERS)
        ),
        Obstacle::Error(error) => format!("The search for a fix stopped with an error: {error}"),
    })
}

fn added_above(change: &LineChange) -> Option<&str> {
    change.after.strip_suffix(&change.before)?.strip_suffix('\n')
}

fn added_below(change: &LineChange) -> Option<&str> {
    change.after.strip_prefix(&change.before)?.strip_prefix('\n')
}

/// Each line with its number, and `-` or `+`. Where one line changes, marks under it show the place.
fn diff(changes: &[LineChange]) -> Vec<String> {
    let width = changes.last().map_or(0, |last| last.line.to_string().len());
    let shown = |text: &str| printable(&text.replace('\t', "    "), LINE_CHARACTERS);
    let mut rows = Vec::new();
    for change @ LineChange { line, before, after } in changes {
        let row = |number: &str, sign: char, text: &str| format!("{number:>width$} {sign} {}", shown(text));
        let number = line.to_string();
        let added =
            |number: &str, lines: &str| Vec::from_iter(lines.lines().map(|text| row(number, '+', text)));
        rows.extend(match (added_above(change), added_below(change)) {
            (Some(lines), _) => [added("", lines), vec![row(&number, ' ', before)]].concat(),
            (_, Some(lines)) => [vec![row(&number, ' ', before)], added("", lines)].concat(),
            _ => [vec![row(&number, '-', before)], added(&number, after)].concat(),
        });
        if changes.len() == 1 && after.lines().count() == 1 {
            rows.push(row("", ' ', &marks(&shown(before), &shown(after))));
        }
    }
    rows
}

/// Marks under the part of `after` that is new, or at the place where something was taken out.
fn marks(before: &str, after: &str) -> String {
    let [before, after] = [before, after].map(|text| Vec::from_iter(text.chars()));
    let start = before.iter().zip(&after).take_while(|(old, new)| old == new).count();
    let end = before[start..]
        .iter()
        .rev()
        .zip(after[start..].iter().rev())
        .take_while(|(old, new)| old == new)
        .count();
    let columns = |part: &[char]| textwrap::core::display_width(&String::from_iter(part));
    " ".repeat(columns(&after[..start])) + &"^".repeat(columns(&after[start..after.len() - end]).max(1))
}
