//! The cases on which a mistake is told from the right answer and from the other mistakes. They are the
//! same every time, so a program always gets the same name.

use std::ops::{Range, RangeInclusive};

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
    let is_legal = |cases: &Vec<F::Case>| sizes.contains(&cases[0].size()) && problem.allows(cases);
    let rare = F::rare_case()?.map(|case| vec![case]).filter(is_legal);
    let seeded =
        DISTINGUISHING_CASES.map(|number| Probe::needed(number, &STAGES[1].sizes, sizes).cases(problem));
    let mut distinguishing_cases = Vec::new();
    for cases in rare.map(Ok).into_iter().chain(seeded) {
        let cases = cases?;
        let right = problem.answers(&cases)?;
        if solvers.iter().all(|solver| solver(&problem.family, &cases[0]).is_ok_and(|answer| answer != right))
        {
            distinguishing_cases.extend(cases);
        }
        if distinguishing_cases.len() == count {
            break;
        }
    }
    Ok(distinguishing_cases)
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
        Self::needed(0, &(3..=3), sizes)
    }

    fn needed(number: usize, wanted: &RangeInclusive<usize>, allowed: &RangeInclusive<usize>) -> Self {
        Self { numbers: number..number + 1, sizes: nearest(wanted, allowed), is_needed: true }
    }

    pub fn cases<F: Family>(&self, problem: &Problem<F>) -> Result<Vec<F::Case>> {
        let patterns = problem.generator.patterns();
        let case = |number: usize| {
            let mut rng = Rng::new(0, number as u64);
            let [height, width] = [(); 2].map(|()| rng.within(self.sizes.clone()));
            patterns[number % patterns.len()].make(Size { height, width }, &mut rng)
        };
        self.numbers.clone().map(case).collect()
    }
}
