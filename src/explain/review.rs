//! Why someone's answer is wrong, in the problem's own terms. A reason is given only if it is true however
//! the lines of the output are shared among the cases.

#[cfg(test)]
mod tests;

use std::collections::HashSet;

use anyhow::Result;

use super::readings::readings;
use super::{SolvedTournament, Stacking};
use crate::duel::Tournament;
use crate::problems::{DuelQuestion, StackQuestion};
use crate::stack::{Proof, Scene, Step};
use crate::words;

/// The most reasons that are given.
const MOST_REASONS: usize = 3;

/// What is wrong with the answer to one case.
#[derive(Default)]
pub struct Review {
    /// There are none if the output is garbled or can be read in several ways.
    pub reasons: Vec<String>,
    /// The person whom the first reason is about, from 0.
    pub who: Option<usize>,
}

/// The answer to case `index`, where an answer is one line. Any line may be one too many.
fn only_line<'a>(output: &[&'a str], cases: usize, index: usize) -> Option<&'a str> {
    let lines = output.get(index..=index + output.len().saturating_sub(cases))?;
    lines.iter().all(|line| *line == lines[0]).then_some(lines[0])
}

impl SolvedTournament<'_> {
    /// The first person whom this list of winners, after its count, has wrongly in or out.
    #[cfg(feature = "cli")]
    pub fn first_misjudged<'a>(&self, mut said: impl Iterator<Item = &'a str>) -> Option<usize> {
        let count =
            said.next()?.trim().parse().ok().filter(|_| self.family.question != DuelQuestion::HowMany)?;
        let listed: Vec<usize> = said.take(count).filter_map(|line| line.trim().parse().ok()).collect();
        (0..self.tournament.people()).find(|who| self.winners.contains(who) != listed.contains(&(who + 1)))
    }

    /// This is case `index` of `cases`.
    pub(super) fn review(&self, output: &[&str], cases: &[Tournament], index: usize) -> Review {
        let Ok(numbers) = output.iter().map(|line| line.parse()).collect::<Result<Vec<usize>, _>>() else {
            return Review::default();
        };
        match (&self.family.question, &numbers[..]) {
            (DuelQuestion::Who, _) => self.review_list(&numbers, cases, index),
            (DuelQuestion::HowMany, &[count]) if count != self.winners.len() => self.review_count(count),
            (DuelQuestion::HowMany, _) => Review::default(),
        }
    }

    fn review_count(&self, count: usize) -> Review {
        let winners = &self.winners;
        // Too low a count missed a winner, and too high a count took in someone else.
        let doubtful =
            (0..self.tournament.people()).filter(|who| winners.contains(who) == (count < winners.len()));
        let reasons =
            doubtful.take(2 * MOST_REASONS).map(|who| format!("{} {}.", who + 1, self.outcome(who)));
        let first = format!("{}: {}.", self.miscounted(count), words::people(winners, "and"));
        Review { reasons: [first].into_iter().chain(reasons).collect(), who: None }
    }

    fn review_list(&self, numbers: &[usize], cases: &[Tournament], index: usize) -> Review {
        let largest = cases.iter().map(Tournament::people).fold(0, usize::max);
        let readings = readings(numbers, cases.len(), index, largest);
        let Some(first) = readings.first() else { return Review::default() };
        let right = Vec::from_iter(self.winners.iter().map(|who| who + 1));
        let wins = |number: &usize| right.binary_search(number).is_ok();
        let is_misjudged =
            |number: &usize| readings.iter().all(|reading| reading.list.contains(number) != wins(number));
        let misjudged =
            Vec::from_iter((1..=self.tournament.people()).filter(is_misjudged).take(MOST_REASONS));
        if let Some(number) = misjudged.first() {
            let reason = |number: &usize| {
                let did = if wins(number) { "left out" } else { "listed" };
                format!("You {did} {number}, who {}.", self.outcome(number - 1))
            };
            return Review { reasons: misjudged.iter().map(reason).collect(), who: Some(number - 1) };
        }
        let is_disordered = |list: &[usize]| {
            list != right && list.iter().all(wins) && right.iter().all(|who| list.contains(who))
        };
        let reason = match first.count.filter(|&count| count != right.len()) {
            _ if readings.iter().all(|reading| is_disordered(reading.list)) => {
                "You have the right winners, but they must come once each, in increasing order.".into()
            }
            Some(count) if readings.iter().all(|reading| reading == first && reading.list == right) => {
                format!("{}, as your own list shows.", self.miscounted(count))
            }
            _ => format!(
                "The right answer starts with the count, {}. Then it lists {}.",
                right.len(),
                words::people(&self.winners, "and")
            ),
        };
        Review { reasons: vec![reason], who: None }
    }

    fn miscounted(&self, count: usize) -> String {
        let people = if self.winners.len() == 1 { "person" } else { "people" };
        format!("You said {count}, but {} {people} can win", self.winners.len())
    }

    /// What becomes of a person and why, to follow their number.
    pub(super) fn outcome(&self, who: usize) -> String {
        let result = self.result(who);
        let has_duels = result.wins() && self.tournament.people() > 1;
        format!(
            "{}: {}",
            if has_duels { "wins by these duels".into() } else { result.claim() },
            result.reason()
        )
    }
}

impl Stacking<'_> {
    /// This is case `index` of `cases`.
    pub(super) fn review(&self, output: &[&str], cases: &[Scene], index: usize) -> Result<Vec<String>> {
        let (family, scene) = (self.family, self.scene);
        let line = only_line(output, cases.len(), index).unwrap_or_default();
        Ok(match self.family.question {
            StackQuestion::Possible { yes, no } => {
                let wrong = if self.is_possible() { no } else { yes };
                let word = wrong.rsplit(' ').next().unwrap_or(wrong);
                let cycle = match self.proof {
                    Proof::Cycle(_) => format!(" That is a cycle, so no order gives the {}.", family.surface),
                    _ => String::new(),
                };
                let reason =
                    || format!("You said {word}, but {}.{cycle}", family.in_brief(scene, &self.proof));
                Vec::from_iter((line == wrong).then(reason))
            }
            StackQuestion::Orders => Vec::from_iter(self.review_orders(output, cases)?),
            StackQuestion::First { .. } => {
                let (Some(first), Some(answer)) = (&self.first, self.who_is_first()) else {
                    return Ok(Vec::new());
                };
                let Some(count) =
                    line.parse().ok().filter(|&count: &usize| count != first.len() + family.hidden(scene))
                else {
                    return Ok(Vec::new());
                };
                let others = scene
                    .shapes()
                    .map(|(shape, _)| shape)
                    .filter(|shape| first.binary_search(shape).is_err());
                let steps = others.take(MOST_REASONS).filter_map(|shape| first_edge(scene, shape));
                let reasons = steps.map(|step| {
                    format!(
                        "Colour {} cannot have been first: {}.",
                        family.label(step.above),
                        family.step(step)
                    )
                });
                [format!("You said {count}, but {answer}")].into_iter().chain(reasons).collect()
            }
        })
    }

    fn review_orders(&self, output: &[&str], cases: &[Scene]) -> Result<Option<String>> {
        let (family, scene) = (self.family, self.scene);
        let sorted = |line: &str| {
            let mut letters = Vec::from(line);
            letters.sort_unstable();
            letters
        };
        let word = |order: Vec<u32>| order.into_iter().map(|frame| family.label(frame)).collect::<String>();
        let letters = |scene: &Scene| word(scene.shapes().map(|(frame, _)| frame).collect()).into_bytes();
        let (own, all) = (letters(scene), Vec::from_iter(cases.iter().map(letters)));
        let known: HashSet<_> = all.iter().collect();
        if !output.iter().all(|line| known.contains(&sorted(line))) {
            return Ok(None);
        }
        let said = Vec::from_iter(output.iter().copied().filter(|line| sorted(line) == own));
        // One more than was said is enough to find one that was left out.
        let right: Vec<String> = scene.orders()?.take(said.len() + 1).map(word).collect();
        let listed: HashSet<&str> = said.iter().copied().collect();
        let left_out = right.iter().find(|order| !listed.contains(order.as_str()));
        let left_out = left_out.map(|order| format!("You left out {order}, which gives the picture."));
        // Only its letters show which case a line answers.
        if all.iter().filter(|&other| *other == own).count() > 1 {
            return Ok(left_out);
        }
        let demands = scene.demands()?;
        for line in &said {
            let places: Vec<_> = ('A'..='Z').map(|letter| line.find(letter)).collect();
            let broken =
                demands.iter().filter(|step| places[step.above as usize] < places[step.below as usize]);
            if let Some(&step) = broken.min_by_key(|step| (step.cell.row, step.cell.column)) {
                return Ok(Some(format!("You listed {line}, but {}.", family.step(step))));
            }
        }
        let disordered = "You have the right orders, but they must come once each, in alphabetical order.";
        Ok(left_out.or((said != right).then(|| disordered.into())))
    }
}

/// The first cell at which a shape hides another.
fn first_edge(scene: &Scene, above: u32) -> Option<Step> {
    let shown = scene.picture().cells().filter(|&cell| scene.picture().shows(cell) == Some(above));
    let mut steps = shown.flat_map(|cell| scene.covering(cell).map(move |below| Step { above, below, cell }));
    steps.find(|step| step.below != above)
}
