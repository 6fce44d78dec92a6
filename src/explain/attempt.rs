//! Try it: the reader's own moves, whether they can still reach the goal, and which move lost it.

use anyhow::Result;
use serde::Serialize;

use super::{Explanation, SolvedTournament, Stacking};
use crate::duel::{self, Duel, Prover, Side, Tournament};
use crate::stack::Proof;
use crate::words::people;

/// The most people of one list that a sentence names.
const NAMED_PEOPLE: usize = 10;

#[derive(Default, Serialize)]
pub struct Attempt {
    /// The moves that were given, up to the first that is not allowed.
    pub made: Vec<Move>,
    /// The moves that are allowed now.
    pub open: Vec<Move>,
    /// The move that lost the goal, by its place in `made`.
    pub losing_move: Option<usize>,
    /// Those who have lost a duel.
    pub gone: Vec<usize>,
    /// The row and the column of a cell that shows why the goal is lost.
    pub cell: Option<[u32; 2]>,
    pub progress: Progress,
    pub text: String,
    /// Why the goal is lost, or nothing.
    pub reason: String,
}

#[derive(Serialize)]
pub struct Move {
    /// A person, who duels the next one standing, or a shape by its place in `Scene::shapes`.
    pub id: usize,
    /// The other one, in a duel.
    pub against: Option<usize>,
    pub label: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Progress {
    #[default]
    Going,
    Lost,
    Reached,
}

impl Explanation<'_> {
    /// The goal is the picture, or that the featured person wins. While the answer is `hidden`, this
    /// tells nothing before the first move, and no more than it must after.
    pub fn attempt(&self, moves: &[usize], hidden: bool) -> Result<Attempt> {
        match self {
            Self::Tournament(solved) => solved.attempt(moves, hidden),
            Self::Stacking(stacking) => stacking.attempt(moves, hidden),
        }
    }
}

impl SolvedTournament<'_> {
    fn attempt(&self, moves: &[usize], hidden: bool) -> Result<Attempt> {
        let (case, goal, mut attempt) = (self.tournament, self.featured(), Attempt::default());
        // Who stands at the start, and after each move.
        let mut positions = vec![Vec::from_iter(0..case.people())];
        for &left in moves {
            let standing = &positions[attempt.made.len()];
            let Some((_, right)) = self.neighbours(standing).find(|pair| pair.0 == left) else { break };
            let (winner, loser) = if case.beats(left, right) { (left, right) } else { (right, left) };
            positions.push(standing.iter().copied().filter(|&person| person != loser).collect());
            attempt.gone.push(loser);
            let label = Self::duel(&Duel { winner, loser });
            attempt.made.push(Move { id: left, against: Some(right), label });
        }
        let (who, standing) = (goal + 1, &positions[attempt.made.len()]);
        let pair = |(left, right): (usize, usize)| Move {
            id: left,
            against: Some(right),
            label: format!("{} vs {}", left + 1, right + 1),
        };
        attempt.open = self.neighbours(standing).map(pair).collect();

        let last = attempt.made.last().map_or(String::new(), |last| format!("{}. ", last.label));
        if *standing == [goal] {
            let text = format!("{last}{who} is the last one standing.");
            return Ok(Attempt { progress: Progress::Reached, text, ..attempt });
        }
        // While the answer is hidden, nothing is told before the first move.
        let loss = if hidden && attempt.made.is_empty() { None } else { self.first_loss(&positions)? };
        let Some((after, reason)) = loss else {
            let text = match attempt.made.is_empty() {
                true => format!("Choose the duels so that {who} is the last one standing."),
                false => format!("{last}{who} can still win."),
            };
            return Ok(Attempt { text, ..attempt });
        };
        let losing_move = after.checked_sub(1);
        let text = match losing_move {
            Some(at) => format!("After move {after} ({}), {who} cannot win.", attempt.made[at].label),
            None => format!("{last}{who} cannot win, whatever the order of the duels."),
        };
        // The reason names people who can win.
        let is_secret = hidden && positions[after].contains(&goal);
        let reason =
            if is_secret { "Show the answer to see why. Your moves will stay.".into() } else { reason };
        Ok(Attempt { progress: Progress::Lost, losing_move, text, reason, ..attempt })
    }

    /// The first position in which the featured person cannot win, and why.
    fn first_loss(&self, positions: &[Vec<usize>]) -> Result<Option<(usize, String)>> {
        // A binary search, since a lost goal stays lost.
        let (mut low, mut high, mut found) = (0, positions.len(), None);
        while low < high {
            let middle = low.midpoint(high);
            match self.why_lost(&positions[middle], middle == 0)? {
                Some(reason) => (high, found) = (middle, Some((middle, reason))),
                None => low = middle + 1,
            }
        }
        Ok(found)
    }

    /// Why the featured person cannot win among those `standing`, unless they can.
    fn why_lost(&self, standing: &[usize], is_start: bool) -> Result<Option<String>> {
        let who = self.featured() + 1;
        let Ok(at) = standing.binary_search(&self.featured()) else {
            return Ok(Some(format!("{who} lost that duel and left.")));
        };
        let rest =
            Tournament::from_fn(standing.len(), |a, b| self.tournament.beats(standing[a], standing[b]))?;
        let duel::Proof::Loses { side, rivals } = Prover::new(&rest, self.family.seating)?.proof(at) else {
            return Ok(None);
        };
        let (before, after) = (&standing[..at], &standing[at + 1..]);
        let (others, row) = match side {
            None => ("the others".into(), [after, before].concat()),
            Some(Side::Left) => (format!("the people before {who}"), before.into()),
            Some(Side::Right) => (format!("the people after {who}"), after.into()),
        };
        let when = if is_start { "At the start" } else { "After that move" };
        let names = Vec::from_iter(row.iter().map(|person| (person + 1).to_string()));
        let row = match &names[..] {
            [only] => {
                return Ok(Some(format!(
                    "{when}, only a duel with {who} can remove {only}, but {only} beats {who}."
                )));
            }
            [first, .., last] if names.len() > NAMED_PEOPLE => format!("from {first} to {last}"),
            _ => names.join(" "),
        };
        let rivals = Vec::from_iter(rivals.iter().map(|&rival| standing[rival]));
        let (winners, beat) = match rivals[..] {
            [only] => (people(&rivals, "or"), format!("{} beats", only + 1)),
            _ if rivals.len() > NAMED_PEOPLE => {
                (format!("{} of them", rivals.len()), "each of those beats".into())
            }
            _ => (people(&rivals, "or"), "each of them beats".into()),
        };
        Ok(Some(format!(
            "{when}, {others} stand in the row {row}. Only {winners} can win that row, and {beat} {who}."
        )))
    }

    /// Each pair that may duel. Two who are left in a circle are one pair.
    fn neighbours(&self, standing: &[usize]) -> impl Iterator<Item = (usize, usize)> {
        let pairs = if self.is_circle() && standing.len() > 2 { standing.len() } else { standing.len() - 1 };
        (0..pairs).map(|at| (standing[at], standing[(at + 1) % standing.len()]))
    }
}

impl Stacking<'_> {
    fn attempt(&self, moves: &[usize], hidden: bool) -> Result<Attempt> {
        let (family, noun, mut attempt) = (self.family, self.family.noun, Attempt::default());
        let (surface, names) = (family.surface, Vec::from_iter(self.scene.shapes().map(|(name, _)| name)));
        let lay = |shape: usize| Move { id: shape, against: None, label: family.label(names[shape]) };
        // When each shape went down. One that has not comes after all that have.
        let mut turns = vec![usize::MAX; names.len()];
        for (turn, &shape) in moves.iter().enumerate() {
            let Some(slot @ &mut usize::MAX) = turns.get_mut(shape) else { break };
            *slot = turn;
            attempt.made.push(lay(shape));
        }
        attempt.open = (0..names.len()).filter(|&shape| turns[shape] == usize::MAX).map(lay).collect();

        let turn = |name: u32| turns[names.partition_point(|&other| other < name)];
        let broken = self.scene.demands()?.into_iter().filter(|step| turn(step.above) < turn(step.below));
        let (is_over, mut cell) = (attempt.open.is_empty(), None);
        let no_order = format!("No order of the {noun}s gives this {surface}.");
        (attempt.progress, attempt.text) = match (broken.min_by_key(|step| turn(step.above)), &self.proof) {
            (Some(step), _) => {
                let [above, below] = [step.above, step.below].map(|name| family.label(name));
                (cell, attempt.losing_move) = (Some(step.cell), Some(turn(step.above)));
                attempt.reason = format!(
                    "In the goal, {}. So you must put down {below} before {above}.",
                    family.step(step)
                );
                if !hidden && !self.is_possible() {
                    attempt.reason += &format!(" {no_order}");
                }
                (Progress::Lost, format!("Move {} put down {noun} {above} too early.", turn(step.above) + 1))
            }
            (None, Proof::Order(_)) if is_over => (
                Progress::Reached,
                format!("Every {noun} is down, and your {surface} is the same as the goal."),
            ),
            (None, &Proof::Stray(stray)) if is_over || !hidden => {
                (cell, attempt.reason) =
                    (Some(stray), format!("In the goal, {}.", family.stray(self.scene, stray)));
                (Progress::Lost, no_order)
            }
            (None, Proof::Cycle(_)) if !hidden => {
                (Progress::Lost, format!("{no_order} See how far you can get."))
            }
            _ if attempt.made.is_empty() => (Progress::Going, format!("Choose the {noun} at the bottom.")),
            _ if hidden => (Progress::Going, format!("So far, you have put down no {noun} too early.")),
            _ => (Progress::Going, "You can still reach the goal.".into()),
        };
        Ok(Attempt { cell: cell.map(|cell| [cell.row, cell.column]), ..attempt })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::explain::Explain;
    use crate::generate::{Rng, Size};
    use crate::problems::{ALL, Problem, with_problem};

    /// Plays every game on from `moves`, and says whether any reaches the goal. Counts the positions.
    fn can_reach(explanation: &Explanation, moves: &[usize], positions: &mut usize) -> bool {
        let attempt = explanation.attempt(moves, false).unwrap();
        assert!(attempt.made.iter().map(|made| &made.id).eq(moves));
        let is_lost =
            |&made: &usize| explanation.attempt(&moves[..made], false).unwrap().progress == Progress::Lost;
        match (0..=moves.len()).find(is_lost) {
            Some(0) => {
                assert!(matches!(explanation, Explanation::Stacking(_)) || attempt.losing_move.is_none())
            }
            first => assert_eq!(attempt.losing_move.map(|at| at + 1), first, "{moves:?}"),
        }
        assert!(attempt.losing_move.is_none() || !attempt.reason.is_empty());
        let games =
            attempt.open.iter().map(|next| can_reach(explanation, &[moves, &[next.id]].concat(), positions));
        let reached = games.filter(|&reached| reached).count() > 0 || attempt.progress == Progress::Reached;
        assert_eq!(attempt.progress != Progress::Lost, reached, "{moves:?}: {}", attempt.text);
        *positions += 1;
        reached
    }

    fn play_all<F: Explain>(problem: &Problem<F>, positions: &mut usize) {
        for (seed, pattern) in (0..).zip(problem.generator.patterns()) {
            let Ok(size) = problem.generator.check_size(5) else { return };
            let case = pattern.make(Size::square(size), &mut Rng::new(seed, 0)).unwrap();
            let explanation = problem.family.explain(&case, problem.family.person(&case, 2).ok()).unwrap();
            let is_possible = match &explanation {
                Explanation::Tournament(solved) => solved.winners.contains(&1),
                Explanation::Stacking(stacking) if stacking.scene.shapes().len() > 5 => continue,
                Explanation::Stacking(stacking) => stacking.is_possible(),
            };
            assert_eq!(can_reach(&explanation, &[], positions), is_possible);
            assert_eq!(explanation.attempt(&[], true).unwrap().progress, Progress::Going);
            assert_eq!(explanation.attempt(&[0, 99, 1], true).unwrap().made.len(), 1);
        }
    }

    #[test]
    fn the_goal_is_lost_by_the_first_move_after_which_no_game_reaches_it() {
        let mut positions = 0;
        for problem in ALL {
            with_problem!(problem, problem => play_all(problem, &mut positions));
        }
        assert!(positions > 1000, "{positions}");
    }
}
