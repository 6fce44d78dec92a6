//! What is said of the search for a fix.

use super::{End, Fix, FixOutcome, Obstacle};
use crate::explain::{Explanation, critique};
use crate::judge::compare::text;
use crate::judge::{Part, Tone, Trial, Verdict};
use crate::mistakes::KnownMistakes;
use crate::problems::Problem;
use crate::process::command_line;
use crate::repair::{LineChange, MAX_REPAIR_BYTES};
use crate::words::{count, grouped, list, printable};

const LINE_CHARACTERS: usize = 400;

pub struct FixReport<'a, F: KnownMistakes> {
    pub problem: &'a Problem<F>,
    pub failed: &'a Trial<F::Case>,
    pub outcome: &'a FixOutcome,
    /// What the user calls the source, and the file that holds the failing input.
    pub source: &'a str,
    pub saved: Option<&'a str>,
}

impl<F: KnownMistakes> FixReport<'_, F> {
    pub fn parts(&self) -> Vec<Part> {
        match *self.outcome {
            FixOutcome::Found(ref fix) => self.found(fix),
            FixOutcome::NotSought(ref obstacle) => vec![Part::Paragraphs(Vec::from_iter(why_not(obstacle)))],
            FixOutcome::NotFound { end: End::Interrupted, .. } => {
                vec![Part::Paragraphs(vec!["The search for a fix was interrupted.".into()])]
            }
            FixOutcome::NotFound { tried, all, end } => self.not_found(tried, all, end),
        }
    }

    fn found(&self, Fix { changes, coverage, is_sanitized, .. }: &Fix) -> Vec<Part> {
        let (source, lines) =
            (printable(self.source, LINE_CHARACTERS), changes.iter().map(|it| it.line.to_string()));
        let place = match &changes[..] {
            [change] if added_above(change).is_some() => format!("above line {}", change.line),
            [change] if added_below(change).is_some() => format!("below line {}", change.line),
            [change] => format!("on line {}", change.line),
            _ => format!("on lines {}", list(lines, "and")),
        };
        let words = format!("A change {place} of {source} fixes your program.");
        let memory = if *is_sanitized { ", and no memory error is found" } else { "" };
        let rest = format!(" It then passes {coverage}{memory}:");
        vec![Part::Lead { tone: Tone::Good, words, rest, items: Vec::new() }, Part::Lines(diff(changes))]
    }

    fn not_found(&self, tried: usize, all: usize, end: End) -> Vec<Part> {
        let edits = count(tried as u64, "small edit");
        let rest = match end {
            End::OutOfTime(budget) if tried == 0 => {
                format!(
                    " The {budget:?} were over before any edit was tried. For a longer search, add `--fix-budget SECONDS`."
                )
            }
            End::OutOfTime(budget) => format!(
                " pecking tried {edits} of {} in {budget:?}. For a longer search, run `pecking stress` with \
                 `--fix-budget SECONDS`.",
                grouped(all as u64)
            ),
            _ if tried < all => {
                " The failure does not show every time, so pecking cannot tell which edit would help.".into()
            }
            _ => format!(
                " pecking tried {edits}, and none made your program right. So it probably needs a larger change: \
                 the fault is in more than one place, or in the method itself."
            ),
        };
        let lead =
            Part::Lead { tone: Tone::Notice, words: "No fix was found.".into(), rest, items: Vec::new() };
        [lead].into_iter().chain(self.method().into_iter().flatten()).collect()
    }

    /// What decides the first case that was answered wrongly, and the command that shows the whole method.
    fn method(&self) -> Option<[Part; 2]> {
        let (problem, trial) = (self.problem, self.failed);
        let (expected, output) = (text(&trial.expected), text(&trial.run.output));
        let critique = critique(problem, &trial.cases, &expected, &output)
            .ok()?
            .filter(|_| trial.verdict == Verdict::WrongAnswer);
        let index = critique.and_then(|critique| critique.case).unwrap_or(0);
        let case = trial.cases.get(index)?;
        let earlier_lines = text(&problem.answers(&trial.cases[..index]).ok()?).lines().count();
        let who = match problem.family.explain(case, None).ok()? {
            Explanation::Contest(contest) => contest.first_misjudged(output.lines().skip(earlier_lines)),
            Explanation::Stacking(_) => None,
        };
        let step = problem.family.explain(case, who).ok()?.deciding_step().ok()??;
        let mut words = Vec::from(
            ["pecking", "explain", problem.about.name, self.saved.unwrap_or("case.in"), "--method"]
                .map(String::from),
        );
        words.extend(
            (trial.cases.len() > 1).then(|| ["--case".into(), (index + 1).to_string()]).into_iter().flatten(),
        );
        words.extend(who.into_iter().flat_map(|who| ["--who".into(), (who + 1).to_string()]));
        let which = if trial.cases.len() > 1 {
            format!("case {} of the input", index + 1)
        } else {
            "this input".into()
        };
        let save = if self.saved.is_some() { "" } else { "save it as case.in and " };
        let sentences = vec![
            format!("Here is the reason for the right answer to {which}. {step}"),
            format!(
                "To see the whole method on that input, {save}run this. Then compare it with what your program works out:"
            ),
        ];
        Some([Part::Paragraphs(sentences), Part::Lines(vec![command_line(words)])])
    }
}

fn why_not(obstacle: &Obstacle) -> Option<String> {
    Some(match obstacle {
        Obstacle::NoSource | Obstacle::SmallStack => return None,
        Obstacle::Language(name) => {
            format!("pecking looks for a fix in C, C++, Java and Python, but not in {name}.")
        }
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
