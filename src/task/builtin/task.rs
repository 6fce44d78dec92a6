//! The tests of a built-in problem, for each purpose.

use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Result;

use super::broad::BroadTest;
use super::cases::Builtin;
use super::search::{Search, SearchPlan};
use crate::judge::{Check, Origin, Plan, Purpose, Shrinker, Task, Test, TestList, Tutor};
use crate::mistakes::KnownMistakes;
use crate::terms::Terms;
use crate::words::count;

pub struct BuiltinTask<F: KnownMistakes> {
    builtin: Builtin<F>,
    /// The user's inputs and the saved failures, or else the tests of the suite.
    files: Vec<Test>,
    search: Search,
    broad: OnceLock<BroadTest>,
}

impl<F: KnownMistakes> BuiltinTask<F> {
    pub fn new(builtin: Builtin<F>, files: Vec<Test>, search: Search) -> Self {
        Self { builtin, files, search, broad: OnceLock::new() }
    }

    /// If so, only a fix meets any others.
    fn has_given_inputs(&self) -> bool {
        self.files.iter().any(|test| test.origin == Origin::Given)
    }

    fn broad(&self) -> Result<&BroadTest> {
        let whole = Builtin::new(self.builtin.problem, self.builtin.compare);
        self.broad
            .get()
            .map_or_else(|| BroadTest::new(&whole).map(|made| self.broad.get_or_init(|| made)), Ok)
    }
}

impl<F: KnownMistakes> Task for BuiltinTask<F> {
    fn terms(&self) -> &Terms {
        &self.builtin.problem.about.terms
    }

    fn search(&self, time_limit: Duration) -> Result<Box<dyn Plan + '_>> {
        let is_given = self.has_given_inputs();
        let is_tried = |test: &&Test| if is_given { test.origin == Origin::Given } else { self.admits(test) };
        let files = self.files.iter().filter(is_tried).cloned().collect();
        Ok(Box::new(SearchPlan::new(&self.builtin, &self.search, files, is_given, time_limit)?))
    }

    fn tests(&self, purpose: Purpose) -> Result<TestList<'_>> {
        let (tests, about) = match purpose {
            Purpose::Sample => {
                (vec![self.builtin.test(&self.builtin.problem.sample()?, Origin::Sample)?], String::new())
            }
            Purpose::Screen => (self.broad()?.screening.clone(), String::new()),
            Purpose::Grade => {
                let cases = count(self.files.iter().map(Test::cases).sum::<usize>() as u64, "case");
                (self.files.clone(), format!("{} with {cases}", count(self.files.len() as u64, "file")))
            }
            Purpose::Broad if self.has_given_inputs() => Default::default(),
            Purpose::Broad => (self.broad()?.tests.clone(), self.broad()?.about.clone()),
        };
        Ok(TestList::of(tests, about))
    }

    fn check(&self, test: &Test, output: &[u8]) -> Result<Check> {
        Ok(Check::of(self.builtin.compare.accepts(&test.expected, output)))
    }

    fn confirmation(&self) -> Result<Box<dyn Plan + '_>> {
        let BroadTest { tests, about, .. } = self.broad()?;
        Ok(Box::new(TestList::of([&self.files[..], tests].concat(), about.clone())))
    }

    fn broad_test_includes_the_others(&self) -> bool {
        true
    }

    fn shrink(&self, shrinker: &mut dyn Shrinker) -> Result<()> {
        super::shrink::shrink(&self.builtin, shrinker)
    }

    fn split(&self, test: &Test, cases: usize) -> Result<Vec<Test>> {
        // What we make of the user's file is ours.
        let origin = if test.origin == Origin::Given { Origin::Random } else { test.origin };
        let part = |cases| {
            Ok(Test {
                name: test.name.clone(),
                legal_cases: test.legal_cases,
                ..self.builtin.test(cases, origin)?
            })
        };
        self.builtin.cases(test)?.chunks(cases).map(part).collect()
    }

    fn admits(&self, test: &Test) -> bool {
        self.builtin.cases(test).is_ok_and(|cases| self.builtin.admits(&cases))
    }

    fn tutor(&self) -> Option<&dyn Tutor> {
        Some(&self.builtin)
    }
}
