//! The cases on which a mistake is told from the right answer and from the other mistakes. They are the
//! same every time, so a program always gets the same name.

use std::ops::{Range, RangeInclusive};
use std::slice;

use anyhow::Result;

use super::{BuggySolver, KnownMistakes};
use crate::generate::{Case, Rng, Size};
use crate::problems::{Family, Problem};

struct Stage {
    sizes: RangeInclusive<usize>,
    /// It has fewer than `cases` if they would take more than `runs`.
    cases: usize,
    runs: usize,
}

/// Small cases tell the mistakes apart. Large ones, and many, show up a second mistake.
const STAGES: [Stage; 5] = [
    Stage { sizes: 3..=8, cases: 100, runs: 24 },
    Stage { sizes: 6..=16, cases: 45, runs: 14 },
    Stage { sizes: 17..=64, cases: 4, runs: 2 },
    Stage { sizes: 100..=100, cases: 1, runs: 1 },
    Stage { sizes: 1..=10, cases: 150, runs: 4 },
];
/// The number of stages that a program must answer. To be out of time on a later one is no evidence.
const NEEDED_STAGES: usize = 2;
/// The numbers of the cases among which distinguishing ones are sought. They follow those of the stages.
const DISTINGUISHING_CASES: Range<usize> = 300..600;

/// The cases of one run. They are made when asked for, since most programs are cleared by the first.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Probe {
    numbers: Range<usize>,
    sizes: RangeInclusive<usize>,
    pub is_needed: bool,
}

/// The probes, in order, with sizes among `sizes` and up to `most_cases` in each.
pub fn probes(sizes: &RangeInclusive<usize>, most_cases: usize) -> Vec<Probe> {
    let (mut probes, mut first) = (Vec::new(), 0);
    for (index, stage) in STAGES.iter().enumerate() {
        let end = first + stage.cases;
        probes.extend((first..end).step_by(most_cases).take(stage.runs).map(|start| Probe {
            numbers: start..end.min(start.saturating_add(most_cases)),
            sizes: nearest(&stage.sizes, sizes),
            is_needed: index < NEEDED_STAGES,
        }));
        first = end;
    }
    probes
}

/// Up to `count` small cases, with sizes among `sizes`, on each of which all of these solvers are wrong.
pub fn distinguishing_cases<F: KnownMistakes>(
    problem: &Problem<F>,
    solvers: &[BuggySolver<F>],
    sizes: &RangeInclusive<usize>,
    count: usize,
) -> Result<Vec<F::Case>> {
    let is_legal = |case: &F::Case| sizes.contains(&case.size()) && problem.allows(slice::from_ref(case));
    let all_are_wrong = |case: &F::Case| {
        let right = problem.answers(slice::from_ref(case)).ok();
        solvers.iter().all(|solver| solver(&problem.family, case).is_ok_and(|answer| Some(answer) != right))
    };
    let seeded = DISTINGUISHING_CASES.map(|number| case(problem, number, &nearest(&STAGES[1].sizes, sizes)));
    let cases = F::rare_case()?.filter(is_legal).map(Ok).into_iter().chain(seeded);
    cases.filter(|case| case.as_ref().map_or(true, all_are_wrong)).take(count).collect()
}

fn case<F: Family>(problem: &Problem<F>, number: usize, sizes: &RangeInclusive<usize>) -> Result<F::Case> {
    let (patterns, mut rng) = (problem.generator.patterns(), Rng::new(0, number as u64));
    let [height, width] = [(); 2].map(|()| rng.within(sizes.clone()));
    patterns[number % patterns.len()].make(Size { height, width }, &mut rng)
}

/// The sizes among `allowed` that are nearest to those `wanted`.
fn nearest(wanted: &RangeInclusive<usize>, allowed: &RangeInclusive<usize>) -> RangeInclusive<usize> {
    let [least, most] =
        [wanted.start(), wanted.end()].map(|size| *size.clamp(allowed.start(), allowed.end()));
    least..=most
}

impl Probe {
    /// One case, of the least size that leaves room for a cycle.
    pub fn smallest(sizes: &RangeInclusive<usize>) -> Self {
        Self { numbers: 0..1, sizes: nearest(&(3..=3), sizes), is_needed: true }
    }

    pub fn cases<F: Family>(&self, problem: &Problem<F>) -> Result<Vec<F::Case>> {
        self.numbers.clone().map(|number| case(problem, number, &self.sizes)).collect()
    }
}
