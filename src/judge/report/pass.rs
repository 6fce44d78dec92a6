//! What a search that found nothing has covered, and what it cost.

use super::{Part, Report, Tone};
use crate::judge::submission::SanitizerResult;
use crate::judge::tally::{Cost, Tally};
use crate::mistakes::KnownMistakes;
use crate::words::{count, grouped, list};

impl<F: KnownMistakes> Report<'_, F> {
    pub(super) fn pass(&self, tone: Tone, word: &str, sanitized: usize) -> Vec<Part> {
        let Tally { runs, given, small, random, largest_random, .. } = self.outcome.tally;
        let mut items = Vec::new();
        if self.plan.given.is_some() {
            items.push(format!("{} of your own", count(given, "case")));
        } else if given > 0 {
            items.push("the sample".into());
        }
        if let Some(sweep) = self.plan.sweep.as_ref().filter(|_| small > 0) {
            let all = format!("{} {}", grouped(sweep.count() as u64), sweep.what);
            items.push(match self.is_exhaustive() {
                true => format!("all {all}"),
                false => format!("{} of {all}; raise --budget for the rest", grouped(small)),
            });
        }
        if random > 0 {
            items.push(format!("{}, the largest of size {largest_random}", count(random, "seeded case")));
        }
        let covered = if items.is_empty() { "." } else { ", which covered" };
        let rest = format!(": no failure in {} (seed {}){covered}", count(runs, "run"), self.plan.seed);

        let mut notes = Vec::from_iter(self.worst().map(|worst| self.cost(worst)));
        let nothing = format!("The sanitizers found nothing on {}", count(sanitized as u64, "input"));
        match self.outcome.check {
            SanitizerResult::Clean if sanitized > 0 => {
                notes.push(format!("{nothing}, the largest included."))
            }
            SanitizerResult::Unfinished if tone == Tone::Good => {
                notes.push(format!("{nothing}, and did not get to the end of the rest."))
            }
            _ => {}
        }
        vec![Part::Lead { tone, words: word.into(), rest, items }, Part::Paragraphs(notes)]
    }

    fn cost(&self, worst: Cost) -> String {
        let about = &self.problem.about;
        let unit =
            if self.plan.given.is_some() || about.layout.most_cases() > Some(1) { "file" } else { "case" };
        let cost = format!(
            "One {unit} took at most {} s of CPU time and {} MB.",
            worst.seconds(),
            worst.megabytes()
        );
        let limits = [
            self.submission.judges_seconds().map(|seconds| format!("{seconds} s")),
            about.terms.megabytes.map(|megabytes| format!("{megabytes} MB")),
        ];
        let limits = list(limits.into_iter().flatten(), "and");
        let caveat = about.terms.caveat.map_or(String::new(), |caveat| format!(", {caveat}"));
        if limits.is_empty() { cost } else { format!("{cost} The judge allows {limits}{caveat}.") }
    }
}
