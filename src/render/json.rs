//! Proofs and odds for programs to read: one object a line. Everything counts from 1.

use std::io::{self, Write};

use anyhow::Result;
use serde::{Serialize, Serializer};

use super::object::Either::{Left, Right};
use super::object::object;
use crate::duel::{self, Side};
use crate::explain::method::{Graph, Table};
use crate::explain::{Explanation, SolvedTournament, Stacking};
use crate::stack::{self, Step};

pub fn explanation(
    number: u64,
    explanation: &Explanation,
    with_method: bool,
    out: &mut dyn Write,
) -> Result<()> {
    match explanation {
        Explanation::Tournament(model) => tournament(number, model, with_method, out),
        Explanation::Stacking(model) => stacking(number, model, with_method, out),
    }
}

pub fn line(value: &impl Serialize, out: &mut dyn Write) -> Result<()> {
    // As an I/O error again, so that a closed pipe is known for one.
    serde_json::to_writer(&mut *out, value).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}

/// An array whose items are made only as they are written.
struct Streamed<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

fn tournament(number: u64, solved: &SolvedTournament, with_method: bool, out: &mut dyn Write) -> Result<()> {
    let from_one = |people: &[usize]| Vec::from_iter(people.iter().map(|person| person + 1));
    let proofs = solved.asked().map(|who| match solved.result(who).proof {
        duel::Proof::Wins(duels) => {
            let duels = Vec::from_iter(duels.iter().map(|duel| [duel.winner + 1, duel.loser + 1]));
            Left(object! { who: who + 1, wins: true, duels })
        }
        duel::Proof::Loses { side, rivals } => {
            let side = side.map(|side| object! { side: if side == Side::Left { "left" } else { "right" } });
            let rivals = object! { rivals: from_one(&rivals) };
            Right(object! { who: who + 1, wins: false; side, rivals })
        }
    });
    let table = with_method.then(|| match solved.is_circle() {
        true => Left(object! { meet: by_distance(&solved.table()) }),
        false => Right(object! { clears: solved.table().rows() }),
    });
    line(&object! { case: number, winners: from_one(&solved.winners), proofs: Streamed(proofs); table }, out)
}

/// Each row of a circle's table, turned so that it starts with the next person.
fn by_distance(table: &Table) -> Vec<String> {
    (1..).zip(table.rows()).map(|(next, row)| [&row[next..], &row[..next]].concat()).collect()
}

fn stacking(number: u64, stacking: &Stacking, with_method: bool, out: &mut dyn Write) -> Result<()> {
    let name = |shape: u32| stacking.family.letter(shape).map_or(Right(shape + 1), Left);
    let demand = |Step { above, below, cell }| {
        object! { above: name(above), below: name(below), row: cell.row + 1, column: cell.column + 1 }
    };
    let proof = match &stacking.proof {
        stack::Proof::Order(order) => Left(object! { order: Streamed(order.iter().copied().map(name)) }),
        stack::Proof::Cycle(steps) => {
            Right(Left(object! { cycle: Streamed(steps.iter().copied().map(demand)) }))
        }
        &stack::Proof::Stray(cell) => {
            let shows = stacking.scene.picture().shows(cell).map_or(Right(0), name);
            Right(Right(object! { stray: object! { row: cell.row + 1, column: cell.column + 1, shows } }))
        }
    };
    let orders = stacking.orders.map(|orders| object! { orders });
    let first =
        stacking.first.as_ref().map(|first| object! { first: Streamed(first.iter().copied().map(name)) });
    let graph = with_method.then(|| Graph::new(stacking)).transpose()?;
    let sort = graph.filter(|graph| graph.stray.is_none()).map(|graph| {
        let mut steps = Vec::from_iter(graph.edges.iter().map(|edge| graph.step(edge)));
        steps.sort_unstable_by_key(|step| (step.above, step.below));
        let placed = Vec::from_iter(graph.order().map(|node| name(graph.names[node])));
        let stuck = Vec::from_iter(graph.stuck.iter().map(|&node| name(graph.names[node])));
        object! { demands: Vec::from_iter(steps.into_iter().map(demand)), placed, stuck }
    });
    line(&object! { case: number, possible: stacking.is_possible(); proof, orders, first, sort }, out)
}

pub fn odds(number: u64, odds: &[f64], out: &mut dyn Write) -> Result<()> {
    line(&object! { case: number, odds }, out)
}
