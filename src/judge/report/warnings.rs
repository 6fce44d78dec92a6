//! What does not change the verdict here, but may on the judge.

use super::{DIAGNOSTIC_SHOWN, Report};
use crate::judge::Compare;
use crate::judge::stress::Outcome;
use crate::judge::submission::SanitizerResult;
use crate::judge::tally::{Cost, ForgivenOutput};
use crate::mistakes::KnownMistakes;
use crate::process::USUAL_FILES;
use crate::words::{count, printable};

impl<F: KnownMistakes> Report<'_, F> {
    pub fn warnings(&self) -> Vec<String> {
        let Outcome { tally, check, own_file, warnings, .. } = self.outcome;
        let mut warnings: Vec<_> = warnings.iter().map(ToString::to_string).collect();
        warnings.extend(own_file.as_ref().map(|file| {
            format!(
                "Line {} opens `{}`, which the judge does not have.",
                file.line,
                printable(&file.name, 100)
            )
        }));
        match check {
            SanitizerResult::Unavailable(why) => warnings.push(why.clone()),
            SanitizerResult::Found(diagnostic) if self.failure().is_none() => warnings.push(format!(
                "The answers were right, but may not be on the judge: the sanitizers report {}",
                printable(diagnostic, DIAGNOSTIC_SHOWN)
            )),
            _ => {}
        }
        if self.failure().is_none() {
            warnings.extend(self.excesses());
            warnings.extend(self.forgiven(&tally.forgiven));
            warnings.extend((tally.flaky_timeouts > 0).then(|| {
                format!("{} ran out of time, but not when repeated. The program may be near the limit, or hang now and then.", count(tally.flaky_timeouts, "run"))
            }));
        }
        warnings
    }

    fn excesses(&self) -> impl Iterator<Item = String> {
        let excess = |taken: fn(Cost) -> f64, allowed: Option<f64>, unit: &str| {
            let (taken, allowed) = (taken(self.worst()?), allowed?);
            (taken > allowed)
                .then(|| format!("A run took {taken} {unit}, and the judge allows {allowed} {unit}."))
        };
        let megabytes = self.problem.about.terms.megabytes.map(|megabytes| megabytes as f64);
        [
            excess(Cost::seconds, self.submission.judges_seconds(), "s"),
            excess(Cost::megabytes, megabytes, "MB"),
        ]
        .into_iter()
        .flatten()
    }

    fn forgiven(
        &self,
        ForgivenOutput { trailing_space, answered_in, left_empty }: &ForgivenOutput,
    ) -> impl Iterator<Item = String> {
        let rules = self.submission.rules();
        let judges = self.problem.about.terms.files.map(|[_, output]| output);
        let trailing_space = (*trailing_space && rules.compare == Compare::Lines).then(|| {
            "A space at the end of a line was forgiven. If your judge would not, add `--compare exact`."
                .into()
        });
        let elsewhere =
            answered_in.as_deref().filter(|&file| rules.files.is_none() && file == USUAL_FILES[1]);
        let elsewhere = elsewhere.map(|file| {
            format!(
                "The answers were in {file}, but the judge reads {}.",
                judges.unwrap_or("standard output")
            )
        });
        let empty = left_empty.as_deref().filter(|&file| Some(file) == judges);
        let empty = empty.map(|file| {
            format!("The answers were printed, and {file}, which the judge reads, was left empty.")
        });
        [trailing_space, elsewhere, empty].into_iter().flatten()
    }
}
