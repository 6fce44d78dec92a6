//! What a search that found nothing has covered, and what it cost.

use super::{Part, Report, Tone};
use crate::judge::stress::Finding;
use crate::judge::submission::SanitizerResult;
use crate::judge::tally::{Cost, Tally};
use crate::mistakes::KnownMistakes;
use crate::words::{count, grouped, list};

impl<F: KnownMistakes> Report<'_, F> {
    pub(super) fn pass(&self) -> Vec<Part> {
        let (items, seed) = (self.covered(), self.plan.seed);
        let runs = count(self.outcome.tally.runs, "run");
        let runs = if self.plan.given.is_some() { runs } else { format!("{runs} (--seed {seed})") };
        let Finding::Passed { sanitized, sanitizer } = &self.outcome.finding else {
            let rest = match items.is_empty() {
                true => " before any run ended, so there is no verdict.".into(),
                false => format!(" after {runs}, so there is no verdict. Until then your program passed:"),
            };
            return vec![Part::Lead { tone: Tone::Notice, words: "Interrupted".into(), rest, items }];
        };
        let only_these = "Only the inputs of --input were tried, so your program may still be wrong. To test it \
                          on many more, run the command without --input.";
        let no_errors = format!(
            "Checks for memory errors and overflow (the sanitizers) found nothing on {}",
            count(*sanitized as u64, "input")
        );
        let notes = [
            self.plan.given.is_some().then(|| only_these.into()),
            self.worst().map(|worst| self.cost(worst)),
            match sanitizer {
                SanitizerResult::Clean if *sanitized > 0 => {
                    Some(format!("{no_errors}, including the largest."))
                }
                SanitizerResult::Unfinished => Some(format!("{no_errors}, and could not finish the others.")),
                _ => None,
            },
        ];
        let rest = format!(": no failure in {runs}, which covered:");
        vec![
            Part::Lead { tone: Tone::Good, words: "Passed".into(), rest, items },
            Part::Paragraphs(notes.into_iter().flatten().collect()),
        ]
    }

    fn covered(&self) -> Vec<String> {
        let Tally { saved, given, small, random, largest_random, .. } = self.outcome.tally;
        let sweep = self.plan.sweep.as_ref().filter(|_| small > 0).map(|sweep| {
            let all = format!("{} {}", grouped(sweep.count() as u64), sweep.what);
            match self.is_exhaustive() {
                true => format!("all {all}"),
                false => format!("{} of the {all} (for more, raise --budget)", grouped(small)),
            }
        });
        let items = [
            (saved > 0).then(|| format!("{} saved from earlier failures", count(saved, "case"))),
            (given > 0).then(|| match self.plan.given {
                Some(_) => format!("{} of your own", count(given, "case")),
                None => "the sample".into(),
            }),
            sweep,
            (random > 0).then(|| format!("{}, up to size {largest_random}", count(random, "random case"))),
        ];
        items.into_iter().flatten().collect()
    }

    fn cost(&self, worst: Cost) -> String {
        let about = &self.problem.about;
        let unit =
            if self.plan.given.is_some() || about.layout.most_cases() > Some(1) { "file" } else { "case" };
        let cost = format!(
            "One {unit} took at most {} s of CPU time and {} MB of memory.",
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
