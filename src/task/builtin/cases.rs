//! From cases to a test, and back.

use std::ops::RangeInclusive;

use anyhow::Result;

use crate::generate::Case;
use crate::input::{Mode, Scanner};
use crate::judge::{Compare, Origin, Test};
use crate::problems::{Family, Problem};

/// A judge that states no limit still sends no more cases than this in one file.
const DEFAULT_MAX_CASES: usize = 1000;

/// A problem, within the user's bounds on what is generated.
pub struct Builtin<F: Family> {
    pub problem: &'static Problem<F>,
    pub sizes: RangeInclusive<usize>,
    pub most_cases: usize,
    pub compare: Compare,
}

impl<F: Family> Builtin<F> {
    pub fn new(problem: &'static Problem<F>, compare: Compare) -> Self {
        let most_cases = problem.about.layout.most_cases().unwrap_or(DEFAULT_MAX_CASES);
        Self { problem, sizes: problem.about.sizes.clone(), most_cases, compare }
    }

    pub fn within(self, sizes: RangeInclusive<usize>, most_cases: Option<usize>) -> Self {
        let bounds = most_cases.into_iter().chain(self.problem.about.layout.most_cases());
        Self { sizes, most_cases: bounds.min().unwrap_or(self.most_cases), ..self }
    }

    pub fn test(&self, cases: &[F::Case], origin: Origin) -> Result<Test> {
        let (problem, is_users) = (self.problem, origin == Origin::Given);
        let is_timed_whole = is_users || cases.len() <= problem.about.layout.most_cases().unwrap_or(1);
        let test = Test {
            sizes: cases.iter().map(Case::size).collect(),
            is_timed_whole,
            ..Test::new(problem.file(cases), problem.answers(cases)?, origin)
        };
        Ok(Test {
            shows_cost: is_users || is_timed_whole && problem.about.sizes.contains(&test.size()),
            ..test
        })
    }

    pub fn named_test(&self, name: String, cases: &[F::Case], origin: Origin) -> Result<Test> {
        Ok(Test { name: Some(name), ..self.test(cases, origin)? })
    }

    pub fn cases(&self, test: &Test) -> Result<Vec<F::Case>> {
        self.problem.read_all(&mut self.problem.about.reader(Scanner::new(
            "",
            &test.input[..],
            Mode::Lenient,
        )))
    }

    /// Whether this input keeps within the bounds.
    pub fn admits(&self, cases: &[F::Case]) -> bool {
        cases.len() <= self.most_cases
            && cases.iter().all(|case| self.sizes.contains(&case.size()) && self.is_legal(case))
    }

    /// Whether the judge could ask this. A size that only the user asked for waives the judge's limits.
    pub(super) fn is_legal(&self, case: &F::Case) -> bool {
        let (problem, cases) = (self.problem, std::slice::from_ref(case));
        let is_judges_size = problem.about.sizes.contains(&case.size());
        let keeps_format = if is_judges_size { problem.allows(cases) } else { problem.can_answer(cases) };
        keeps_format && problem.generator.has_short_answer(case)
    }
}
