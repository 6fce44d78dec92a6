//! The tests of a full set, each named for what it tests.

pub mod kattis;
mod statement;

use std::slice;

use anyhow::{Context, Result};

use crate::generate::{Pattern, Rng, Size};
use crate::mistakes::{KnownMistakes, distinguishing_cases, known};
use crate::problems::{Family, Problem};

/// The most cases in a test, where the judge sets no limit.
const MOST_CASES: usize = 1024;
/// Where a file holds one case: the number of tests for each of the smallest sizes.
const TINY_TESTS: usize = 4;
/// The sizes of a small test: from this much above the least size, up to `LARGEST_SMALL_SIZE`.
const SMALL_SIZE_MARGIN: usize = 4;
const LARGEST_SMALL_SIZE: usize = 12;

// The number of cases in each kind of test, where a file may hold that many.
const SMALL_CASES: usize = 20;
const LARGEST_CASES: usize = 5;
const MIXED_CASES: usize = 100;
const CASES_AGAINST_MISTAKE: usize = 5;

/// Each test's name and cases.
type Tests<C> = Vec<(String, Vec<C>)>;
/// A path within the suite's folder, and what goes there.
pub type File = (String, Vec<u8>);

/// The sample comes first.
pub fn tests<F: KnownMistakes>(problem: &Problem<F>, seed: u64) -> Result<Tests<F::Case>> {
    let mut tests = vec![("sample".to_owned(), problem.sample()?)];
    tests.extend(smallest(problem)?);
    tests.extend(random(problem, seed)?);
    tests.extend(against_mistakes(problem)?);
    if most_cases(problem) > 1 {
        tests[1..].iter_mut().try_for_each(|(_, cases)| vary_answers(problem, cases))?;
    }
    Ok(tests)
}

fn most_cases<F: Family>(problem: &Problem<F>) -> usize {
    problem.about.layout.most_cases().unwrap_or(MOST_CASES)
}

/// Each group of the smallest cases: all of it if a file can hold it, or else evenly spaced cases.
fn smallest<F: Family>(problem: &Problem<F>) -> Result<Tests<F::Case>> {
    let (sweep, most_cases) = (problem.generator.sweep(problem.about.sizes.clone()), most_cases(problem));
    let mut tests = Vec::new();
    for (part, (name, length)) in sweep.parts.iter().enumerate() {
        let cases = sweep.cases(sweep.spaced(part, if most_cases == 1 { TINY_TESTS } else { most_cases }))?;
        match most_cases {
            1 => tests.extend((1..).zip(cases).map(|(at, case)| (format!("tiny-{name}-{at}"), vec![case]))),
            _ => {
                tests.push((format!("{}-{name}", if most_cases >= *length { "all" } else { "some" }), cases))
            }
        }
    }
    Ok(tests)
}

/// Each pattern, small and at the judge's limit, and then tests that mix the patterns.
fn random<F: Family>(problem: &Problem<F>, seed: u64) -> Result<Tests<F::Case>> {
    let (generator, sizes, most_cases) = (problem.generator, &problem.about.sizes, most_cases(problem));
    let (least, most) = (*sizes.start(), *sizes.end());
    let (mut tests, mut rng, patterns) = (Vec::new(), Rng::new(seed, 0), generator.patterns());

    // A test of `count` cases, each of a size that `size` draws, with the patterns in turn.
    let mut add = |name: String, patterns: &[_], count: usize, size: &dyn Fn(&mut Rng) -> Size| {
        let make = |pattern: &Pattern<_>| pattern.make(size(&mut rng), &mut rng);
        let cases: Result<_> = patterns.iter().cycle().take(count.min(most_cases)).map(make).collect();
        cases.map(|cases| tests.push((name, cases)))
    };
    for pattern in patterns.chunks(1) {
        let name = pattern[0].name;
        if least == most {
            add(name.into(), pattern, most_cases, &|_| Size::square(most))?;
        } else {
            let small = (least + SMALL_SIZE_MARGIN).min(most - 1)..=LARGEST_SMALL_SIZE.min(most - 1);
            add(format!("{name}-small"), pattern, SMALL_CASES, &|rng| {
                Size::square(rng.within(small.clone()))
            })?;
            add(format!("{name}-largest"), pattern, LARGEST_CASES, &|_| Size::square(most))?;
        }
    }
    if generator.is_oblong() {
        add("widest".into(), &patterns, patterns.len(), &|_| Size { height: least, width: most })?;
        add("tallest".into(), &patterns, patterns.len(), &|_| Size { height: most, width: least })?;
    }
    if most_cases > 1 {
        add("mixed".into(), &patterns, MIXED_CASES, &|rng| Size::square(rng.mostly_small(sizes.clone())))?;
    }
    Ok(tests)
}

/// A test for each known mistake that gives wrong answers. They take no seed, so none lets a mistake through.
fn against_mistakes<F: KnownMistakes>(problem: &Problem<F>) -> Result<Tests<F::Case>> {
    let (sizes, count) = (&problem.about.sizes, CASES_AGAINST_MISTAKE.min(most_cases(problem)));
    let mut tests: Tests<F::Case> = Vec::new();
    for mistake in known(problem).iter().filter(|mistake| !mistake.solvers().is_empty()) {
        // One input may catch several mistakes. Each gets its own if it can, since a repeat would count twice.
        let mut cases = Vec::new();
        for skipped in 0..=tests.len() {
            cases = distinguishing_cases(problem, mistake.solvers(), sizes, skipped + count)?;
            cases.drain(..cases.len().saturating_sub(count));
            if tests.iter().all(|(_, earlier)| problem.file(earlier) != problem.file(&cases)) {
                break;
            }
        }
        tests.push((format!("against-{}", mistake.id), cases));
    }
    Ok(tests)
}

/// If all the cases have one answer, puts a case with another in the middle. A program that always prints
/// the same then fails the test.
fn vary_answers<F: Family>(problem: &Problem<F>, cases: &mut Vec<F::Case>) -> Result<()> {
    let common = problem.answers(&cases[..1])?;
    let differs =
        |case: &F::Case| problem.answers(slice::from_ref(case)).is_ok_and(|answer| answer != common);
    if !cases.iter().any(differs) {
        let other = problem.sample()?.into_iter().find(differs);
        cases.truncate(most_cases(problem) - 1);
        cases.insert(cases.len() / 2, other.context("the sample has no case with another answer")?);
    }
    Ok(())
}

/// The tests as `NAME.in` and `NAME.out`.
pub fn pairs<F: Family>(problem: &Problem<F>, tests: &Tests<F::Case>) -> Result<Vec<File>> {
    let pairs = tests.iter().map(|(name, cases)| pair(problem, name, "out", cases));
    Ok(pairs.collect::<Result<Vec<_>>>()?.into_flattened())
}

fn pair<F: Family>(problem: &Problem<F>, stem: &str, ending: &str, cases: &[F::Case]) -> Result<[File; 2]> {
    Ok([(format!("{stem}.in"), problem.file(cases)), (format!("{stem}.{ending}"), problem.answers(cases)?)])
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::problems::{ALL, Layout, with_problem};

    /// How many forms there are. Each must fail its mistake's own test, which is the same for every seed.
    fn catches_every_form<F: KnownMistakes>(problem: &Problem<F>) -> usize {
        let (tests, mut solvers) = (against_mistakes(problem).unwrap(), 0);
        for mistake in known(problem) {
            for solver in mistake.solvers() {
                let (_, cases) = tests.iter().find(|(name, _)| name.ends_with(mistake.id)).unwrap();
                let output: Vec<u8> =
                    cases.iter().flat_map(|case| solver(&problem.family, case).unwrap()).collect();
                assert!(problem.allows(cases) && output != problem.answers(cases).unwrap(), "{}", mistake.id);
                solvers += 1;
            }
        }
        solvers
    }

    #[test]
    fn every_form_of_every_mistake_fails_a_test() {
        let solvers: usize =
            ALL.iter().map(|&any| with_problem!(any, problem => catches_every_form(problem))).sum();
        assert!(solvers > 100);
    }

    #[test]
    fn no_two_mistakes_get_the_same_test() {
        for any in ALL {
            with_problem!(any, problem => {
                let tests = against_mistakes(problem).unwrap();
                let files = BTreeSet::from_iter(tests.iter().map(|(_, cases)| problem.file(cases)));
                assert_eq!(files.len(), tests.len(), "{}", problem.about.name);
            });
        }
    }

    fn has_no_constant_test<F: KnownMistakes>(problem: &Problem<F>) {
        for (name, cases) in &tests(problem, 1).unwrap()[1..] {
            let answers: BTreeSet<_> = cases.chunks(1).map(|case| problem.answers(case).unwrap()).collect();
            assert!(answers.len() > 1 && problem.allows(cases), "{}: {name}", problem.about.name);
        }
    }

    #[test]
    fn no_constant_answer_passes_a_test_where_a_file_holds_several_cases() {
        for &any in ALL.iter().filter(|problem| problem.about().layout != Layout::Single) {
            with_problem!(any, problem => has_no_constant_test(problem));
        }
    }
}
