//! Why someone's answer is wrong, in the problem's own terms.

use anyhow::Result;

use super::{Explanation, SolvedTournament, Stacking};
use crate::problems::{DuelQuestion, StackQuestion};
use crate::stack::{Proof, Scene, Step};
use crate::words;

/// The most reasons that are given.
const MOST_REASONS: usize = 3;

impl Explanation<'_> {
    /// Sentences on what is wrong with `said`, the output from this case on, or none if it is garbled.
    /// `last` says that no other case follows, so that all of it is about this one.
    pub(super) fn review(&self, said: &[&str], last: bool) -> Result<Vec<String>> {
        match self {
            Self::Tournament(solved) => solved.review(said, last),
            Self::Stacking(stacking) => stacking.review(said, last),
        }
    }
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

    fn review(&self, said: &[&str], last: bool) -> Result<Vec<String>> {
        let (case, winners) = (self.tournament, &self.winners);
        let Some(Ok(count)) = said.first().map(|line| line.parse::<usize>()) else { return Ok(Vec::new()) };
        let result = |who: usize| {
            let result = self.result(who);
            format!(
                "{}: {}",
                if result.wins() { "wins by these duels".into() } else { result.claim() },
                result.reason()
            )
        };
        let miscounted = format!(
            "You said {count}, but {} {} can win",
            winners.len(),
            if winners.len() == 1 { "person" } else { "people" }
        );

        if self.family.question == DuelQuestion::HowMany {
            if count == winners.len() {
                return Ok(Vec::new());
            }
            // Too low a count missed a winner, and too high a count took in someone else.
            let doubtful = (0..case.people()).filter(|who| winners.contains(who) == (count < winners.len()));
            let reasons = doubtful.take(2 * MOST_REASONS).map(|who| format!("{} {}.", who + 1, result(who)));
            return Ok([format!("{miscounted}: {}.", words::people(winners, "and"))]
                .into_iter()
                .chain(reasons)
                .collect());
        }

        let person =
            |line: &&str| line.parse::<usize>().ok()?.checked_sub(1).filter(|&who| who < case.people());
        let lines = said[1..].iter().take(if last { usize::MAX } else { count });
        let Some(listed) = lines.map(person).collect::<Option<Vec<usize>>>() else { return Ok(Vec::new()) };
        let wrong = (0..case.people()).filter(|who| winners.contains(who) != listed.contains(who));
        let reason = |who: usize| {
            format!(
                "You {} {}, who {}.",
                if listed.contains(&who) { "listed" } else { "left out" },
                who + 1,
                result(who)
            )
        };
        let mut reasons: Vec<String> = wrong.take(MOST_REASONS).map(reason).collect();
        if reasons.is_empty() && listed != *winners {
            reasons.push(
                "You have the right winners, but they must come once each, in increasing order.".into(),
            );
        } else if reasons.is_empty() && count != winners.len() {
            reasons.push(format!("{miscounted}, as your own list shows."));
        }
        Ok(reasons)
    }
}

impl Stacking<'_> {
    fn review(&self, said: &[&str], last: bool) -> Result<Vec<String>> {
        let (family, scene) = (self.family, self.scene);
        let line = said.first().copied().unwrap_or_default();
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
            StackQuestion::Orders => Vec::from_iter(self.review_orders(said, last)?),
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

    fn review_orders(&self, said: &[&str], last: bool) -> Result<Option<String>> {
        let (family, scene) = (self.family, self.scene);
        let word = |order: Vec<u32>| order.into_iter().map(|frame| family.label(frame)).collect::<String>();
        // One more than was said is enough to find one that was left out.
        let right: Vec<String> = scene.orders()?.take(said.len() + 1).map(word).collect();
        let said = if last { said } else { &said[..right.len().min(said.len())] };
        let is_order = |line: &&str| {
            line.len() == right[0].len() && right[0].chars().all(|letter| line.contains(letter))
        };
        if !said.iter().all(is_order) {
            return Ok(None);
        }
        let demands = scene.demands()?;
        for line in said {
            let places: Vec<_> = ('A'..='Z').map(|letter| line.find(letter)).collect();
            let broken =
                demands.iter().filter(|step| places[step.above as usize] < places[step.below as usize]);
            if let Some(&step) = broken.min_by_key(|step| (step.cell.row, step.cell.column)) {
                return Ok(Some(format!("You listed {line}, but {}.", family.step(step))));
            }
        }
        let listed: std::collections::HashSet<&str> = said.iter().copied().collect();
        Ok(match right.iter().find(|order| !listed.contains(order.as_str())) {
            Some(order) => Some(format!("You left out {order}, which gives the picture.")),
            None => {
                Some("You have the right orders, but they must come once each, in alphabetical order.".into())
            }
        })
    }
}

/// The first cell at which a shape hides another.
fn first_edge(scene: &Scene, above: u32) -> Option<Step> {
    let shown = scene.picture().cells().filter(|&cell| scene.picture().shows(cell) == Some(above));
    let mut steps = shown.flat_map(|cell| scene.covering(cell).map(move |below| Step { above, below, cell }));
    steps.find(|step| step.below != above)
}
