//! The probes do their job, and the imitations are what they claim to be.

use super::*;
use crate::generate::Case;
use crate::problems::{ALL, AnyProblem, with_problem};
use crate::stack::{Proof, Scene};

fn tells_apart<F: KnownMistakes>(problem: &Problem<F>) {
    let (name, sizes, mistakes) = (problem.about.name, &problem.about.sizes, known(problem));
    // The cases that every named program has met, even where each takes a run.
    let needed = probes(sizes, 1).into_iter().filter(|probe| probe.is_needed);
    let cases: Vec<_> = needed.flat_map(|probe| probe.cases(problem).unwrap()).collect();
    let mut earlier: Vec<(&str, Vec<_>)> = Vec::new();
    for (id, solver) in mistakes.iter().flat_map(|it| it.solvers().iter().map(|solver| (it.id, solver))) {
        assert_eq!(
            distinguishing_cases(problem, std::slice::from_ref(solver), sizes, 4).unwrap().len(),
            4,
            "{name}: {id}"
        );
        let answers: Vec<_> = cases.iter().map(|case| solver(&problem.family, case).unwrap()).collect();
        for (other, theirs) in earlier.iter().filter(|(other, _)| *other != id) {
            let differences = answers.iter().zip(theirs).filter(|(ours, theirs)| ours != theirs).count();
            assert!(differences >= 3, "{name}: {id} differs from {other} in {differences} cases");
        }
        earlier.push((id, answers));
    }
}

#[test]
fn the_probes_tell_each_mistake_from_the_right_answer_and_from_the_others() {
    ALL.iter().for_each(|&any| with_problem!(any, problem => tells_apart(problem)));
}

fn are_legal<F: Family>(problem: &Problem<F>) {
    let (least, most) = problem.about.sizes.clone().into_inner();
    for (sizes, most_cases) in [(least..=most, 1), (most.min(7)..=most.min(9), 30)] {
        let most_cases = most_cases.min(problem.about.layout.most_cases().unwrap_or(usize::MAX));
        let mut largest = 0;
        for probe in probes(&sizes, most_cases) {
            let cases = probe.cases(problem).unwrap();
            assert!(cases.len() <= most_cases && problem.allows(&cases), "{}", problem.about.name);
            assert!(cases.iter().all(|case| sizes.contains(&case.size())));
            largest = cases.iter().map(Case::size).fold(largest, usize::max);
        }
        assert_eq!(largest, 100.min(*sizes.end()));
    }
}

#[test]
fn probes_are_legal_and_within_the_bounds_given() {
    ALL.iter().for_each(|&any| with_problem!(any, problem => are_legal(problem)));
}

/// Else a program that finds cycles of two and of three would pass for one that sees only pairs.
#[test]
fn the_distinguishing_cases_for_pairs_only_have_cycles_of_several_lengths() {
    for name in ["desktop", "strange-printer"] {
        let Some(AnyProblem::Stacks(problem)) = AnyProblem::named(name) else { panic!() };
        let mistake = known(problem).into_iter().find(|mistake| mistake.id == "pairs-only").unwrap();
        let distinguishing_cases =
            distinguishing_cases(problem, mistake.solvers(), &problem.about.sizes, 4).unwrap();
        let length =
            |scene: &Scene| if let Ok(Proof::Cycle(steps)) = scene.prove() { steps.len() } else { 0 };
        let lengths: Vec<usize> = distinguishing_cases.iter().map(length).collect();
        assert!(lengths.contains(&3) && lengths.iter().any(|&length| length > 3), "{name}: {lengths:?}");
    }
}
