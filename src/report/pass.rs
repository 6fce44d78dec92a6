//! What a search that found nothing has covered, and what it cost.

use super::layout::{Part, Tone};
use super::subject::Report;
use crate::judge::{Cost, Coverage, Finding, SanitizerResult};
use crate::words::{count, list};

impl Report<'_> {
    pub fn pass(&self) -> Vec<Part> {
        let Coverage { items, seed, caveat, .. } = &self.outcome.coverage;
        let runs = count(self.outcome.tally.runs, "run")
            + &seed.map_or(String::new(), |seed| format!(" (--seed {seed})"));
        let lead =
            |tone, words: &str, rest| Part::Lead { tone, words: words.into(), rest, items: items.clone() };
        let Finding::Passed { sanitized, sanitizer } = &self.outcome.finding else {
            let rest = match items.is_empty() {
                true => " before any run ended, so there is no verdict.".into(),
                false => format!(" after {runs}, so there is no verdict. Until then your program passed:"),
            };
            return vec![lead(Tone::Notice, "Interrupted", rest)];
        };
        let inputs = count(*sanitized as u64, "input");
        let no_errors =
            format!("Checks for memory errors and overflow (the sanitizers) found nothing on {inputs}");
        let sanitizers = match sanitizer {
            SanitizerResult::Clean if *sanitized > 0 => Some(format!("{no_errors}, including the largest.")),
            SanitizerResult::Unfinished => Some(format!("{no_errors}, and could not finish the others.")),
            _ => None,
        };
        vec![
            lead(Tone::Good, "Passed", format!(": no failure in {runs}, which covered:")),
            Part::paragraphs([caveat.clone(), self.cost().map(|cost| self.cost_in_words(cost)), sanitizers]),
        ]
    }

    /// Runs under the sanitizers say nothing of what the program costs.
    pub(super) fn cost(&self) -> Option<Cost> {
        self.outcome.tally.cost_at_judge.filter(|_| !self.submission.rules.sanitize)
    }

    fn cost_in_words(&self, cost: Cost) -> String {
        let (unit, terms) = (self.outcome.coverage.unit, self.submission.terms);
        let cost = format!(
            "One {unit} took at most {} s of CPU time and {} MB of memory.",
            cost.seconds(),
            cost.megabytes()
        );
        let limits = [
            self.submission.judges_seconds().map(|seconds| format!("{seconds} s")),
            terms.megabytes.map(|megabytes| format!("{megabytes} MB")),
        ];
        let limits = list(limits.into_iter().flatten(), "and");
        let caveat = terms.caveat.map_or(String::new(), |caveat| format!(", {caveat}"));
        if limits.is_empty() { cost } else { format!("{cost} The judge allows {limits}{caveat}.") }
    }
}
