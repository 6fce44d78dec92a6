//! Both traces against the engines and their checkers, on all small cases.

use super::*;
use crate::duel::{self, Prover, Seating, Tournament};
use crate::explain::{Explain, Stacking};
use crate::generate::{Rng, Size};
use crate::problems::{ALL, AnyProblem};
use crate::stack;

fn check_table(tournament: &Tournament, seating: Seating) {
    let (table, prover) = (Table::new(tournament, seating), Prover::new(tournament, seating).unwrap());
    let (people, winners) = (tournament.people(), prover.winners());
    let mut is_known = vec![true; people * people];
    table.fill_order().iter().for_each(|entry| is_known[entry.i * people + entry.j] = false);
    for entry in table.fill_order() {
        assert!(
            table.splits(entry).flat_map(|split| split.parts).all(|part| is_known[part.i * people + part.j])
        );
        // The sentence about a false entry names such a choice.
        assert!(table.splits(entry).any(|split| table.parts_hold(&split)));
        is_known[entry.i * people + entry.j] = true;
    }
    for i in 0..people {
        for j in 0..people {
            let expected = match seating {
                Seating::Circle => prover.can_meet(i, j),
                Seating::Row => prover.can_win_stretch(i, i.min(j), i.max(j)),
            };
            assert_eq!(table.holds(TableEntry { i, j }), expected);
        }
        assert_eq!(table.holds(table.deciding_entry(i)), winners.contains(&i));
    }
    for who in winners {
        let steps = table.goals(who).into_iter().flat_map(|goal| table.derivation(goal));
        let duels = steps.map(|(_, split)| split.duel.unwrap()).collect();
        duel::check(tournament, seating, who, &duel::Proof::Wins(duels)).unwrap();
    }
}

#[test]
fn the_table_agrees_with_the_engine_on_every_tournament_of_up_to_six() {
    for people in 1..=6_usize {
        for bits in 0..1_u32 << (people * (people - 1) / 2) {
            let tournament =
                Tournament::from_fn(people, |a, b| bits >> (b * (b - 1) / 2 + a) & 1 == 0).unwrap();
            check_table(&tournament, Seating::Circle);
            check_table(&tournament, Seating::Row);
        }
    }
}

/// Says whether the picture has an order.
fn check_graph(stacking: &Stacking) -> bool {
    let (graph, scene) = (Graph::new(stacking).unwrap(), stacking.scene);
    let is_sorted = graph.stray.is_none() && graph.stuck.is_empty();
    assert_eq!(is_sorted, stacking.is_possible());
    if is_sorted {
        let order = graph.order().map(|node| graph.names[node]).collect();
        stack::check(scene, &stack::Proof::Order(order)).unwrap();
        let ready = graph
            .turns
            .first()
            .iter()
            .flat_map(|turn| &turn.ready)
            .map(|&node| graph.names[node])
            .collect::<Vec<_>>();
        assert_eq!(ready, scene.can_be_first().unwrap());
    }
    assert_eq!(graph.cycle.is_empty(), graph.stuck.is_empty());
    for (edge, next) in graph.cycle.iter().zip(graph.cycle.iter().cycle().skip(1)) {
        assert!(edge.above == next.below && graph.stuck.contains(&edge.above));
        assert!(graph.edges.iter().any(|other| (other.below, other.above) == (edge.below, edge.above)));
    }
    is_sorted
}

fn check_steps(stacking: &Stacking) {
    let graph = Graph::new(stacking).unwrap();
    let steps = graph.steps();
    assert_eq!(steps.last().unwrap().edges, graph.edges.len());
    for step in steps {
        assert!(step.lines.end <= graph.code().len());
        let found = &graph.edges[..step.edges];
        assert!(step.arrows.iter().all(|&arrow| found.iter().any(|edge| [edge.below, edge.above] == arrow)));
    }
}

#[test]
fn the_sort_agrees_with_the_engine_on_every_small_picture_and_each_pattern() {
    let mut verdicts = [0; 2];
    for any in ALL {
        let AnyProblem::Stacks(problem) = any else { continue };
        let sweep = problem.generator.sweep(problem.about.sizes.clone());
        let side = problem.generator.check_size(12).unwrap_or(4);
        let patterns = problem.generator.patterns();
        let larger = patterns.iter().map(|pattern| pattern.make(Size::square(side), &mut Rng::new(1, 0)));
        for (index, scene) in larger.chain((0..sweep.count()).map(|index| sweep.case(index))).enumerate() {
            let scene = scene.unwrap();
            let stacking = Stacking::new(&problem.family, &scene).unwrap();
            verdicts[usize::from(check_graph(&stacking))] += 1;
            if index < patterns.len() || index % 50 == 0 {
                check_steps(&stacking);
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 5_000), "{verdicts:?}");
}

#[test]
fn one_sentence_says_what_decides_each_sample() {
    let sentence = |name: &str, case: usize, who: Option<usize>| {
        crate::problems::with_problem!(AnyProblem::named(name).unwrap(), problem => {
            let cases = problem.sample().unwrap();
            problem.family.explain(&cases[case], who).unwrap().deciding_step().unwrap().unwrap()
        })
    };
    for (said, end) in [
        (sentence("musket", 0, None), "Person 1 wins by these duels: 3 beats 2, 4 beats 5, "),
        (
            sentence("musket", 0, Some(1)),
            "the row 3 4 5 6 7 1. Only 1 or 3 can win that row, and both beat 2.",
        ),
        (
            sentence("window-pains", 0, None),
            "no cycle: the topological sort takes 1, 2, 3, 4, 5, 6, 7, 8 and 9.",
        ),
        (
            sentence("window-pains", 1, None),
            "the cycle 1 → 4 → 1 stops the topological sort; the edge 1 → 4 comes from row 2, column 1.",
        ),
        (sentence("modern-art", 0, None), "the in-degree is 0 only for 2."),
    ] {
        assert!(said.contains(end), "{said}");
    }
}
