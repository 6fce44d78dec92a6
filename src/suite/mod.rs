//! The tests of a full set, each named for what it tests.

pub mod kattis;

use anyhow::Result;

use crate::generate::{Pattern, Rng, Size};
use crate::mistakes::{KnownMistakes, distinguishing_cases, known};
use crate::problems::{Family, Problem};

/// The test against a known mistake has so many cases, where a file may.
const DISTINGUISHING_CASES: usize = 5;

/// Each test's name and cases.
type Tests<C> = Vec<(String, Vec<C>)>;
/// A path within the suite's folder, and what goes there.
type File = (String, Vec<u8>);

/// The sample comes first.
pub fn tests<F: KnownMistakes>(problem: &Problem<F>, seed: u64) -> Result<Tests<F::Case>> {
    let (generator, sizes) = (problem.generator, &problem.about.sizes);
    let (least, most) = (*sizes.start(), *sizes.end());
    let room = problem.about.layout.most_cases().unwrap_or(1024);
    let (mut rng, patterns) = (Rng::new(seed, 0), generator.patterns());
    let mut tests = vec![("sample".to_owned(), problem.sample()?)];

    let sweep = generator.sweep(sizes.clone());
    let mut start = 0;
    for (name, length) in &sweep.parts {
        let taken = (*length).min(if room == 1 { 4 } else { room });
        let cases = sweep.cases((0..taken).map(|at| start + (2 * at + 1) * length / (2 * taken)))?;
        match room {
            1 => tests.extend((1..).zip(cases).map(|(at, case)| (format!("tiny-{name}-{at}"), vec![case]))),
            _ => tests.push((format!("{}-{name}", if taken == *length { "all" } else { "some" }), cases)),
        }
        start += length;
    }

    // A test of `count` cases, each of a size that `size` draws, with the patterns in turn.
    let mut add = |name: String,
                   patterns: &[_],
                   count: usize,
                   size: &dyn Fn(&mut Rng) -> Size|
     -> Result<()> {
        let make = |pattern: &Pattern<_>| pattern.make(size(&mut rng), &mut rng);
        tests.push((name, patterns.iter().cycle().take(count.min(room)).map(make).collect::<Result<_>>()?));
        Ok(())
    };
    for pattern in patterns.chunks(1) {
        let name = pattern[0].name;
        if least == most {
            add(name.into(), pattern, room, &|_| Size::square(most))?;
        } else {
            let small = (least + 4).min(most - 1)..=12.min(most - 1);
            add(format!("{name}-small"), pattern, 20, &|rng| Size::square(rng.within(small.clone())))?;
            add(format!("{name}-largest"), pattern, 5, &|_| Size::square(most))?;
        }
    }
    if generator.is_oblong() {
        add("widest".into(), &patterns, patterns.len(), &|_| Size { height: least, width: most })?;
        add("tallest".into(), &patterns, patterns.len(), &|_| Size { height: most, width: least })?;
    }
    if room > 1 {
        add("mixed".into(), &patterns, 100, &|rng| Size::square(rng.mostly_small(sizes.clone())))?;
    }
    tests.extend(against_mistakes(problem)?);
    Ok(tests)
}

/// A test for each known mistake that gives wrong answers. They take no seed, so none lets a mistake through.
fn against_mistakes<F: KnownMistakes>(problem: &Problem<F>) -> Result<Tests<F::Case>> {
    let count =
        problem.about.layout.most_cases().map_or(DISTINGUISHING_CASES, |most| most.min(DISTINGUISHING_CASES));
    let mistakes = known(problem).into_iter().filter(|mistake| !mistake.solvers().is_empty());
    mistakes
        .map(|it| {
            Ok((
                format!("against-{}", it.id),
                distinguishing_cases(problem, it.solvers(), &problem.about.sizes, count)?,
            ))
        })
        .collect()
}

/// The tests as `NAME.in` and `NAME.out`.
pub fn pairs<F: Family>(problem: &Problem<F>, tests: &Tests<F::Case>) -> Result<Vec<File>> {
    let mut files = Vec::new();
    for (name, cases) in tests {
        files.extend([
            (format!("{name}.in"), problem.file(cases)),
            (format!("{name}.out"), problem.answers(cases)?),
        ]);
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::{ALL, with_problem};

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
}
