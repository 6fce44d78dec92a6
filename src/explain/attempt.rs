//! Trying it yourself: the reader's own moves, and whether the goal is still within reach.

use anyhow::Result;
use serde::Serialize;

use super::{Contest, Explanation, Stacking};
use crate::duel::{self, Duel, Tournament};
use crate::stack::Proof;
use crate::words::people;

/// A move is a person, who duels the next one standing, or a shape by its place in `Scene::shapes`.
#[derive(Default, Serialize)]
pub struct Attempt {
    /// The moves that were given, up to the first that is not open.
    pub moves: Vec<usize>,
    /// The moves that are open now.
    pub open: Vec<Move>,
    /// Those who have lost a duel.
    pub gone: Vec<usize>,
    /// The row and the column of a cell that shows why the goal is out of reach.
    pub cell: Option<[u32; 2]>,
    pub progress: Progress,
    pub text: String,
}

#[derive(Serialize)]
pub struct Move {
    pub make: usize,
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

const LOST: &str = "The goal is out of reach:";

impl Explanation<'_> {
    /// The goal is the picture, or that the featured person wins. While the answer is `hidden`, this
    /// tells nothing before the first move, and no more than it must after.
    pub fn attempt(&self, moves: &[usize], hidden: bool) -> Result<Attempt> {
        match self {
            Self::Contest(contest) => contest.attempt(moves, hidden),
            Self::Stacking(stacking) => stacking.attempt(moves, hidden),
        }
    }
}

impl Contest<'_> {
    fn attempt(&self, moves: &[usize], hidden: bool) -> Result<Attempt> {
        let (case, goal, mut attempt) = (self.tournament, self.featured(), Attempt::default());
        let (mut standing, mut said) = (Vec::from_iter(0..case.people()), String::new());
        for &left in moves {
            let Some((_, right)) = self.neighbours(&standing).find(|pair| pair.0 == left) else { break };
            let (winner, loser) = if case.beats(left, right) { (left, right) } else { (right, left) };
            standing.retain(|&person| person != loser);
            attempt.moves.push(left);
            attempt.gone.push(loser);
            said = Self::duel(&Duel { winner, loser }) + ". ";
        }
        let duel = |(left, right): (usize, usize)| Move {
            make: left,
            against: Some(right),
            label: format!("{} v {}", left + 1, right + 1),
        };
        attempt.open = self.neighbours(&standing).map(duel).collect();

        let rest = Tournament::from_fn(standing.len(), |a, b| case.beats(standing[a], standing[b]))?;
        let winners =
            Vec::from_iter(duel::winners(&rest, self.family.seating)?.iter().map(|&at| standing[at]));
        let (who, is_first) = (goal + 1, attempt.moves.is_empty());
        let (progress, text) = match (winners.contains(&goal), hidden) {
            _ if standing == [goal] => (Progress::Reached, format!("{who} is the last one standing.")),
            (true, _) | (_, true) if is_first => {
                (Progress::Going, format!("Choose who duels first, so that {who} is left at the end."))
            }
            (true, _) => (Progress::Going, format!("{who} can still win.")),
            _ if is_first => {
                (Progress::Lost, format!("{who} cannot win, whoever duels first. Try it and see."))
            }
            _ if !standing.contains(&goal) => (Progress::Lost, format!("{LOST} {who} has left.")),
            (false, true) => (Progress::Lost, format!("{LOST} {who} cannot win from here.")),
            (false, false) => {
                (Progress::Lost, format!("{LOST} only {} can win from here.", people(&winners, "or")))
            }
        };
        Ok(Attempt { progress, text: said + &text, ..attempt })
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
        let names: Vec<u32> = self.scene.shapes().map(|(name, _)| name).collect();
        // When each shape went down. One that has not comes after all that have.
        let mut turns = vec![usize::MAX; names.len()];
        for (turn, &shape) in moves.iter().enumerate() {
            let Some(slot @ &mut usize::MAX) = turns.get_mut(shape) else { break };
            *slot = turn;
            attempt.moves.push(shape);
        }
        let lay = |shape: usize| Move { make: shape, against: None, label: family.label(names[shape]) };
        attempt.open = (0..names.len()).filter(|&shape| turns[shape] == usize::MAX).map(lay).collect();

        let turn = |name: u32| turns[names.partition_point(|&other| other < name)];
        let broken = self.scene.demands()?.into_iter().filter(|step| turn(step.above) < turn(step.below));
        let (cell, progress, text) = match (broken.min_by_key(|step| turn(step.above)), &self.proof) {
            (Some(step), _) => {
                let (demand, below) = (family.step(step), family.label(step.below));
                (
                    Some(step.cell),
                    Progress::Lost,
                    format!("{LOST} {demand}, so {below} had to go down earlier."),
                )
            }
            (None, Proof::Order(_)) if attempt.open.is_empty() => {
                (None, Progress::Reached, format!("Every {noun} is down, and that is the picture."))
            }
            (None, &Proof::Stray(cell)) if attempt.open.is_empty() || !hidden => {
                (Some(cell), Progress::Lost, format!("{LOST} {}.", family.stray(self.scene, cell)))
            }
            (None, Proof::Cycle(_)) if attempt.open.is_empty() || !hidden => {
                (None, Progress::Lost, "No order gives this picture. See how far you can get.".into())
            }
            _ if attempt.moves.is_empty() => {
                (None, Progress::Going, format!("Choose the {noun} to lay first."))
            }
            _ if hidden => (None, Progress::Going, format!("No {noun} has gone down too early so far.")),
            _ => (None, Progress::Going, "The picture is still within reach.".into()),
        };
        Ok(Attempt { cell: cell.map(|cell| [cell.row, cell.column]), progress, text, ..attempt })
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
        assert_eq!(attempt.moves, moves);
        let games = attempt
            .open
            .iter()
            .map(|next| can_reach(explanation, &[moves, &[next.make]].concat(), positions));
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
                Explanation::Contest(contest) => contest.winners.contains(&1),
                Explanation::Stacking(stacking) if stacking.scene.shapes().len() > 5 => continue,
                Explanation::Stacking(stacking) => stacking.is_possible(),
            };
            assert_eq!(can_reach(&explanation, &[], positions), is_possible);
            assert_eq!(explanation.attempt(&[], true).unwrap().progress, Progress::Going);
            assert_eq!(explanation.attempt(&[0, 99, 1], true).unwrap().moves, [0]);
        }
    }

    #[test]
    fn the_goal_is_out_of_reach_exactly_when_no_game_from_there_reaches_it() {
        let mut positions = 0;
        for problem in ALL {
            with_problem!(problem, problem => play_all(problem, &mut positions));
        }
        assert!(positions > 1000, "{positions}");
    }
}
