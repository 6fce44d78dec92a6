//! The mistakes that people are known to make. Each is one entry: its id, its words, and the symptoms
//! that show it in a program's behaviour, whatever the language. The judge looks for those.

mod duels;
pub mod general;
mod probes;
mod rewording;
mod stacks;
#[cfg(test)]
mod tests;

use anyhow::Result;

use crate::explain::Explain;
use crate::problems::{Family, Layout, Problem};
use general::{CONSTANT_OUTPUT, EXTRA_OUTPUT, General, LAYOUT, OWN_FILE, UNDEFINED_BEHAVIOUR};
pub use probes::{Probe, distinguishing_cases, probes};
pub use rewording::Rewording;

pub struct Mistake<F: Family> {
    pub id: &'static str,
    /// What follows "your program".
    pub does: String,
    /// What to look for in the source.
    pub advice: String,
    /// Any one of them shows it.
    pub symptoms: Vec<Symptom<F>>,
}

pub enum Symptom<F: Family> {
    /// The source opens a file that is not there, and the input makes no difference.
    OwnFile,
    /// The program turns right when the same cases are written in another way.
    Reworded(Rewording),
    /// The program answers as one of these does. Each makes the mistake in its own way.
    Imitated(Vec<BuggySolver<F>>),
    /// It says little, so a fix that proves another name replaces it.
    SameAnswer,
    WhiteSpace,
    ExtraLines,
    FirstAnswerOnly,
    /// It is right on each case alone, and wrong after another.
    RightAlone,
    Sanitizers,
}

/// The output that a faulty program gives for one case.
pub type BuggySolver<F> = Box<dyn Fn(&F, &<F as Family>::Case) -> Result<Vec<u8>>>;

/// A family, with the ways to get it wrong.
pub trait KnownMistakes: Explain + Sized {
    /// The mistakes of method that this question leaves room for.
    fn mistakes(&self) -> Vec<Mistake<Self>>;

    /// What is known to make a program give this answer to every case, as things to check.
    fn causes_of_constant(&self, answer: &str) -> Vec<String>;

    /// A distinguishing case of a kind that no pattern makes.
    fn rare_case() -> Result<Option<Self::Case>> {
        Ok(None)
    }

    /// Whether a line looks like one of an answer, right or wrong.
    fn looks_like_answer(&self, line: &str) -> bool;
}

impl<F: Family> Mistake<F> {
    fn new(
        id: &'static str,
        symptoms: impl Into<Vec<Symptom<F>>>,
        does: impl Into<String>,
        advice: impl Into<String>,
    ) -> Self {
        Self { id, does: does.into(), advice: advice.into(), symptoms: symptoms.into() }
    }

    fn general(General { id, does, advice }: General, symptom: Symptom<F>) -> Self {
        Self::new(id, [symptom], does, advice)
    }

    /// With no symptom, it is not among the problem's mistakes.
    fn only_if(self, applies: bool) -> Self {
        if applies { self } else { Self { symptoms: Vec::new(), ..self } }
    }

    /// The solvers that make this mistake, if it can be imitated.
    pub fn solvers(&self) -> &[BuggySolver<F>] {
        let solvers = self.symptoms.iter().find_map(|symptom| match symptom {
            Symptom::Imitated(solvers) => Some(&solvers[..]),
            _ => None,
        });
        solvers.unwrap_or_default()
    }
}

fn imitated<F: Family>(solvers: impl IntoIterator<Item = BuggySolver<F>>) -> Symptom<F> {
    Symptom::Imitated(solvers.into_iter().collect())
}

/// A problem's known mistakes. Where two fit a program, the earlier is the one to name.
pub fn known<F: KnownMistakes>(problem: &Problem<F>) -> Vec<Mistake<F>> {
    let about = &problem.about;
    let (has_count, has_several) = (about.layout == Layout::Counted, about.layout != Layout::Single);
    let reading = [
        Mistake::new(
            OWN_FILE.id,
            [Symptom::OwnFile],
            OWN_FILE.does,
            about.terms.files.map_or(OWN_FILE.advice.into(), |[input, output]| {
                format!("Open the judge's files instead: read {input} and write {output}.")
            }),
        ),
        Mistake::new(
            "skips-count",
            [Symptom::Reworded(rewording::NO_COUNT)],
            "does not read the number of cases",
            "Read that number from the first line, and put the rest of your program in a loop.",
        )
        .only_if(has_count),
        Mistake::new(
            "digits-as-numbers",
            [Symptom::Reworded(rewording::SPACED)],
            "reads a whole row of digits as one number",
            "Read each row as a string. Look for `%d`, `cin >>` into a number, `nextInt()` or `split()` where \
             a row is read.",
        )
        .only_if(rewording::has_digit_rows(problem)),
        Mistake::new(
            "empty-line",
            [Symptom::Reworded(rewording::NO_EMPTY_LINES)],
            "does not expect the empty line between two cases",
            "Skip empty lines before you read a case. Look for `input()`, `readLine()` or `getline` there.",
        )
        .only_if(has_count),
    ];
    let writing = [
        Mistake::general(CONSTANT_OUTPUT, Symptom::SameAnswer),
        Mistake::general(LAYOUT, Symptom::WhiteSpace),
        Mistake::general(EXTRA_OUTPUT, Symptom::ExtraLines),
        Mistake::new(
            "first-case-only",
            [Symptom::FirstAnswerOnly],
            "answers only the first case",
            "Check that a loop goes over all the cases, and that no `return`, `break` or failed read ends it \
             early.",
        )
        .only_if(has_several),
        Mistake::new(
            "stale-state",
            [Symptom::RightAlone],
            "fails on a case only when another case comes before it",
            "Something is left over from the earlier case. Reset every array, counter and flag at the start of \
             each case, and read each case to its end.",
        )
        .only_if(has_several),
        Mistake::general(UNDEFINED_BEHAVIOUR, Symptom::Sanitizers),
    ];
    let all = reading.into_iter().chain(problem.family.mistakes()).chain(writing);
    all.filter(|mistake| !mistake.symptoms.is_empty()).collect()
}
