//! The steps from the user's source to an edited one.

use super::outcome::Changes;
use crate::repair::{Candidate, Patch, line_changes};

#[derive(Clone, Default)]
pub struct Path {
    pub patch: Patch,
    pub steps: Vec<Step>,
}

#[derive(Clone)]
pub struct Step {
    purpose: Option<&'static str>,
    pub proves: Option<&'static str>,
    /// The lines of the user's source that it changes.
    lines: Vec<usize>,
}

impl Path {
    pub fn then(&self, original: &str, &Candidate { ref edits, purpose, proves, .. }: &Candidate) -> Self {
        let patch = self.patch.then(original, edits, self.steps.len());
        let [before, after] = [&self.patch, &patch].map(|patch| line_changes(original, &patch.edits()));
        let lines = after.iter().filter(|it| !before.contains(it)).map(|it| it.line).collect();
        Self { patch, steps: self.steps.iter().cloned().chain([Step { purpose, proves, lines }]).collect() }
    }

    pub fn kept(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().enumerate().filter(|&(number, _)| self.patch.has(number)).map(|(_, step)| step)
    }

    pub fn changes(&self, original: &str) -> Changes {
        let mut purposes = Vec::<(Vec<usize>, _)>::new();
        for (lines, purpose) in self.kept().filter_map(|step| Some((&step.lines, step.purpose?))) {
            match purposes.iter_mut().find(|(_, earlier)| *earlier == purpose) {
                Some((earlier, _)) => earlier.extend(lines),
                None => purposes.push((lines.clone(), purpose)),
            }
        }
        purposes.iter_mut().for_each(|(lines, _)| _ = (lines.sort(), lines.dedup()));
        purposes.sort();
        Changes { lines: line_changes(original, &self.patch.edits()), purposes }
    }
}
