//! Tournaments of many patterns. In a uniformly random one nearly everyone can win, so a wrong program
//! that lists everyone passes it; the other patterns have few winners, or hard-won ones.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::{Case, Generator, Pattern, Reduction, Rng, Size, Sweep, reductions};
use crate::duel::Tournament;
use crate::error::SizeLimit;

/// Whether `a` beats `b`, for `a < b`. `rank` is a random order of everyone, and 0 is the best.
type DuelRule = fn(a: usize, b: usize, rank: &[u32], rng: &mut Rng) -> bool;

/// The most people of whom every tournament is tried.
const EXHAUSTIVE_PEOPLE: usize = 6;

pub struct Tournaments;

impl Case for Tournament {
    fn size(&self) -> usize {
        self.people()
    }
}

impl Generator<Tournament> for Tournaments {
    fn patterns(&self) -> Vec<Pattern<Tournament>> {
        let pattern = |name, about, rule: DuelRule| {
            Pattern::new(name, about, move |size: Size, rng: &mut Rng| {
                let rank = rng.shuffled(size.height)?;
                Ok(Tournament::from_fn(size.height, |a, b| rule(a, b, &rank, rng))?)
            })
        };
        vec![
            pattern("random", "each duel is random, so nearly everyone can win", |_, _, _, rng| {
                rng.one_in(2)
            }),
            pattern("ranked", "the stronger person always wins, so there is one winner", |a, b, rank, _| {
                rank[a] < rank[b]
            }),
            pattern(
                "upsets",
                "like ranked, but the weaker wins about two duels per person",
                |a, b, rank, rng| (rank[a] < rank[b]) != (rng.below(rank.len().max(6)) < 2),
            ),
            pattern(
                "close",
                "like ranked, but duels between nearly equal people are random",
                |a, b, rank, rng| {
                    let close = rank[a].abs_diff(rank[b]) as usize <= rank.len() / 20 + 1;
                    if close { rng.one_in(2) } else { rank[a] < rank[b] }
                },
            ),
            pattern(
                "few-winners",
                "a chain of wins leads from anyone to anyone, but few can win",
                |a, b, rank, _| (rank[a] < rank[b]) != (rank[a].abs_diff(rank[b]) == 1),
            ),
            pattern("ladder", "everyone beats all who have a higher number", |_, _, _, _| true),
            pattern(
                "near-ladder",
                "like ladder, but the higher number wins about one duel per person",
                |_, _, rank, rng| !rng.one_in(rank.len()),
            ),
            pattern("chain", "everyone beats the next person, and loses to all after that", |a, b, _, _| {
                b == a + 1
            }),
            pattern("regular", "everyone beats the half of the circle after them", |a, b, rank, _| {
                b - a <= rank.len() / 2
            }),
            pattern(
                "halves",
                "the higher number wins within each half; other duels are random",
                |a, b, rank, rng| (a < rank.len() / 2) != (b < rank.len() / 2) && rng.one_in(2),
            ),
        ]
    }

    fn check_size(&self, size: usize) -> Result<usize> {
        Ok(SizeLimit::PEOPLE.admit(size).map(|()| size)?)
    }

    fn reductions<'a>(&self, case: &'a Tournament) -> Vec<Reduction<'a, Tournament>> {
        reductions::of_tournament(case)
    }

    fn weight(&self, case: &Tournament) -> [u64; 4] {
        let upsets = (0..case.people()).map(|b| (0..b).filter(|&a| case.beats(b, a)).count() as u64);
        [case.people() as u64, upsets.sum(), 0, 0]
    }

    fn sweep(&self, sizes: RangeInclusive<usize>) -> Sweep<Tournament> {
        let (least, most) = (*sizes.start(), EXHAUSTIVE_PEOPLE.min(*sizes.end()));
        let tournaments = |people: usize| 1 << (people * (people - 1) / 2);
        let nth = move |mut index: usize| {
            let mut people = least;
            while index >= tournaments(people) {
                (index, people) = (index - tournaments(people), people + 1);
            }
            Ok(Tournament::from_fn(people, |a, b| index >> (b * (b - 1) / 2 + a) & 1 == 0)?)
        };
        let range = if least == most { least.to_string() } else { format!("{least} to {most}") };
        Sweep {
            what: format!("tournaments of {range} people"),
            complete: *sizes.end() <= EXHAUSTIVE_PEOPLE,
            parts: (least..=most).map(|people| (format!("of-size-{people}"), tournaments(people))).collect(),
            nth: Box::new(nth),
        }
    }
}
