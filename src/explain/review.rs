//! Why someone's answer is wrong, in the problem's own terms.

use anyhow::Result;

use crate::duel::{Proof, Prover, Tournament};
use crate::problems::{DuelQuestion, Duels, Family, StackQuestion, Stacks};
use crate::stack::{Cell, Scene, Step};
use crate::words;

/// So many reasons are enough.
const MOST: usize = 3;

pub trait Blame: Family {
    /// Sentences on what is wrong with `said`, the output from this case on, or none if it is garbled.
    /// `last` says that no other case follows, so that all of it is about this one.
    fn blame(&self, case: &Self::Case, said: &[&str], last: bool) -> Result<Vec<String>>;
}

impl Blame for Duels {
    fn blame(&self, case: &Tournament, said: &[&str], last: bool) -> Result<Vec<String>> {
        let prover = Prover::new(case, self.seating)?;
        let winners = prover.winners();
        let Some(Ok(count)) = said.first().map(|line| line.parse::<usize>()) else { return Ok(Vec::new()) };
        let fate = |who: usize| match prover.proof(who) {
            Proof::Wins(duels) => format!("wins by these duels: {}", words::duels(&duels)),
            Proof::Loses { side, rivals } => format!("cannot win: {}", words::rivals(who, side, &rivals)),
        };
        let miscounted = format!(
            "You said {count}, but {} {} can win",
            winners.len(),
            if winners.len() == 1 { "person" } else { "people" }
        );

        if self.question == DuelQuestion::HowMany {
            if count == winners.len() {
                return Ok(Vec::new());
            }
            // Too low a count missed a winner, and too high a count took in someone else.
            let doubtful = (0..case.people()).filter(|who| winners.contains(who) == (count < winners.len()));
            let reasons = doubtful.take(2 * MOST).map(|who| format!("{} {}.", who + 1, fate(who)));
            return Ok([format!("{miscounted}: {}.", words::people(&winners, "and"))]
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
                fate(who)
            )
        };
        let mut reasons: Vec<String> = wrong.take(MOST).map(reason).collect();
        if reasons.is_empty() && listed != winners {
            reasons
                .push("You have the right winners, but they must come once each, in ascending order.".into());
        } else if reasons.is_empty() && count != winners.len() {
            reasons.push(format!("{miscounted}, as your own list shows."));
        }
        Ok(reasons)
    }
}

impl Blame for Stacks {
    fn blame(&self, scene: &Scene, said: &[&str], last: bool) -> Result<Vec<String>> {
        let line = said.first().copied().unwrap_or_default();
        Ok(match self.question {
            StackQuestion::Possible { yes, no } => {
                let proof = scene.prove()?;
                let wrong = if let crate::stack::Proof::Order(_) = proof { no } else { yes };
                let word = wrong.rsplit(' ').next().unwrap_or(wrong);
                Vec::from_iter(
                    (line == wrong)
                        .then(|| format!("You said {word}, but {}.", self.in_brief(scene, &proof))),
                )
            }
            StackQuestion::Orders => Vec::from_iter(self.blame_orders(scene, said, last)?),
            StackQuestion::First { .. } => {
                let first = self.first(scene)?;
                let Some(count) =
                    line.parse().ok().filter(|&count: &usize| count != first.len() + self.hidden(scene))
                else {
                    return Ok(Vec::new());
                };
                let others = scene
                    .shapes()
                    .map(|(shape, _)| shape)
                    .filter(|shape| first.binary_search(shape).is_err());
                let steps =
                    others.take(MOST).filter_map(|shape| demand(scene, |above| above == shape, |_| true));
                let reasons =
                    steps.map(|step| format!("{} cannot: {}.", self.label(step.above), self.step(step)));
                [format!("You said {count}, but {}", self.who_is_first(scene)?)]
                    .into_iter()
                    .chain(reasons)
                    .collect()
            }
        })
    }
}

impl Stacks {
    fn blame_orders(&self, scene: &Scene, said: &[&str], last: bool) -> Result<Option<String>> {
        let word = |order: Vec<u32>| order.into_iter().map(|frame| self.label(frame)).collect::<String>();
        let right: Vec<String> = scene.orders()?.map(word).collect();
        let said = if last { said } else { &said[..right.len().min(said.len())] };
        let is_order = |line: &&str| {
            line.len() == right[0].len() && right[0].chars().all(|letter| line.contains(letter))
        };
        if !said.iter().all(is_order) {
            return Ok(None);
        }
        if let Some(line) =
            said.iter().find(|line| right.binary_search_by(|order| order.as_str().cmp(line)).is_err())
        {
            let place = |frame: u32| line.find(&self.label(frame));
            let step = demand(scene, |_| true, |step| place(step.above) < place(step.below));
            return Ok(step.map(|step| format!("You listed {line}, but {}.", self.step(step))));
        }
        let listed: std::collections::HashSet<&str> = said.iter().copied().collect();
        Ok(match right.iter().find(|order| !listed.contains(order.as_str())) {
            Some(order) => Some(format!("You left out {order}, which gives the picture.")),
            None => Some("You have the right orders, but they must come once each, alphabetically.".into()),
        })
    }
}

/// The first demand of the picture that passes both tests.
fn demand(scene: &Scene, above: impl Fn(u32) -> bool, fits: impl Fn(&Step) -> bool) -> Option<Step> {
    let picture = scene.picture();
    let cells =
        (0..picture.height()).flat_map(|row| (0..picture.width()).map(move |column| Cell { row, column }));
    let shown = cells.filter_map(|cell| Some((picture.shows(cell).filter(|&shape| above(shape))?, cell)));
    let steps =
        shown.flat_map(|(above, cell)| scene.covering(cell).map(move |below| Step { above, below, cell }));
    steps.filter(|step| step.above != step.below).find(fits)
}
