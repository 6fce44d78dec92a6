//! The mistakes that people are known to make. Each is one entry: its id, its words, and the signs
//! that show it in a program's behaviour, whatever the language. `judge::diagnose` looks for the signs.

mod duels;
mod probes;
mod rewording;
mod stacks;
#[cfg(test)]
mod tests;

use anyhow::Result;

use crate::explain::Explain;
use crate::problems::{Family, Layout, Problem};
pub use probes::{Probe, distinguishing_cases, probes};
pub use rewording::Rewording;

pub struct Mistake<F: Family> {
    pub id: &'static str,
    /// What follows "your program".
    pub does: &'static str,
    /// What to look for in the source.
    pub advice: &'static str,
    /// Any one of them shows it.
    pub symptoms: Vec<Symptom<F>>,
}

pub enum Symptom<F: Family> {
    /// The source opens a file that is not there, and the input makes no difference.
    OwnFile,
    /// The program turns right when it is asked in other words.
    Reworded(Rewording),
    /// The program answers as we do when we make the mistake, in one of the forms that it takes.
    Imitated {
        solvers: Vec<BuggySolver<F>>,
        /// Where a form gives every case the same answer, a sentence on what else would do that.
        lookalikes: &'static str,
    },
    WhiteSpace,
    ExtraLines,
    FirstAnswerOnly,
    /// It is right on each case alone, and wrong after others.
    RightAlone,
    Sanitizers,
}

/// The output that a faulty program gives for one case.
pub type BuggySolver<F> = Box<dyn Fn(&F, &<F as Family>::Case) -> Result<Vec<u8>>>;

/// A family, with the ways to get it wrong.
pub trait KnownMistakes: Explain + Sized {
    /// The mistakes of method that this question leaves room for.
    fn mistakes(&self) -> Vec<Mistake<Self>>;

    /// A trap of a kind that no pattern makes.
    fn rare_case() -> Result<Option<Self::Case>> {
        Ok(None)
    }

    /// Whether a line looks like one of an answer, right or wrong.
    fn looks_like_answer(&self, line: &str) -> bool;
}

impl<F: Family> Mistake<F> {
    /// The forms in which it gives wrong answers.
    pub fn solvers(&self) -> &[BuggySolver<F>] {
        let solvers = self.symptoms.iter().find_map(|symptom| match symptom {
            Symptom::Imitated { solvers, .. } => Some(&solvers[..]),
            _ => None,
        });
        solvers.unwrap_or_default()
    }
}

fn imitated<F: Family>(solvers: impl IntoIterator<Item = BuggySolver<F>>) -> Symptom<F> {
    Symptom::Imitated { solvers: solvers.into_iter().collect(), lookalikes: "" }
}

/// The entries that apply.
fn those_that_apply<F: Family>(table: impl IntoIterator<Item = (bool, Mistake<F>)>) -> Vec<Mistake<F>> {
    table.into_iter().filter_map(|(applies, mistake)| applies.then_some(mistake)).collect()
}

/// A problem's known mistakes. Where two fit a program, the earlier is the one to name.
pub fn known<F: KnownMistakes>(problem: &Problem<F>) -> Vec<Mistake<F>> {
    let (counted, several) =
        (problem.about.layout == Layout::Counted, problem.about.layout != Layout::Single);
    let entry =
        |applies, id, symptom, does, advice| (applies, Mistake { id, does, advice, symptoms: vec![symptom] });
    let reading = [
        entry(
            true,
            "own-file",
            Symptom::OwnFile,
            "opens a file that the judge does not have",
            match problem.about.terms.files {
                Some(_) => {
                    "Open the judge's files instead. `pecking problems NAME` shows what they are called."
                }
                None => {
                    "Take out the line that opens it, or put it under `#ifndef ONLINE_JUDGE` in C or C++."
                }
            },
        ),
        entry(
            counted,
            "skips-count",
            Symptom::Reworded(rewording::NO_COUNT),
            "does not read the number of cases",
            "Read the first line as that number, and put the rest in a loop.",
        ),
        entry(
            rewording::has_digit_rows(problem),
            "digits-as-numbers",
            Symptom::Reworded(rewording::SPACED),
            "reads digits as numbers, and so takes a whole row for one number",
            "Look for `%d`, `cin >>` into a number, `nextInt()` or `split()` where a row is read, and read \
             the row as a string.",
        ),
        entry(
            counted,
            "empty-line",
            Symptom::Reworded(rewording::NO_EMPTY_LINES),
            "trips over the empty line between cases",
            "Look for `input()`, `readLine()` or `getline` where a case begins, and skip empty lines there.",
        ),
    ];
    let writing = [
        entry(
            true,
            "layout",
            Symptom::WhiteSpace,
            "prints the right answer with the wrong spaces or line breaks",
            "Look at what is printed between the parts of an answer, and after the last.",
        ),
        entry(
            true,
            "extra-output",
            Symptom::ExtraLines,
            "prints the right answer among other lines",
            "Look for a prompt, a heading, debugging output, or one turn too many of a loop that prints. \
             Standard error is not judged, so debug there.",
        ),
        entry(
            several,
            "first-case-only",
            Symptom::FirstAnswerOnly,
            "stops after one case",
            "Look for a missing loop over the cases, or for a `return`, a `break` or a failed read that \
             ends it. If the loop is sound, look for a count from the first case that silences the others.",
        ),
        entry(
            several,
            "stale-state",
            Symptom::RightAlone,
            "is right on a case alone, and wrong after another",
            "Look for what one case leaves to the next: a table, count or flag that is not reset in full, \
             input that is left unread, or an early way out of the loop.",
        ),
        entry(
            true,
            "undefined-behaviour",
            Symptom::Sanitizers,
            "trips the sanitizers",
            "That may be the cause: C and C++ promise nothing after an index out of bounds or an overflow. \
             Mend it first, then try again.",
        ),
    ];
    those_that_apply(reading)
        .into_iter()
        .chain(problem.family.mistakes())
        .chain(those_that_apply(writing))
        .collect()
}
