//! Proofs and odds for programs to read: one object a line. Everything counts from 1.

use std::io::{self, Write};

use anyhow::Result;
use serde::{Serialize, Serializer};

use crate::duel::{self, Side};
use crate::explain::method::{Graph, Table};
use crate::explain::{Contest, Explanation, Stacking};
use crate::memory;
use crate::problems::Naming;
use crate::stack::{self, Step};

pub fn explanation(
    number: u64,
    explanation: &Explanation,
    with_method: bool,
    out: &mut dyn Write,
) -> Result<()> {
    match explanation {
        Explanation::Contest(model) => contest(number, model, with_method, out),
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

#[derive(Serialize)]
struct Circle<P> {
    case: u64,
    winners: Vec<usize>,
    proofs: P,
    #[serde(skip_serializing_if = "Option::is_none")]
    meet: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clears: Option<Vec<String>>,
}

#[derive(Serialize)]
struct Person {
    who: usize,
    wins: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    duels: Option<Vec<[usize; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    side: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rivals: Option<Vec<usize>>,
}

fn contest(number: u64, contest: &Contest, with_method: bool, out: &mut dyn Write) -> Result<()> {
    let from_one = |people: &[usize]| people.iter().map(|person| person + 1).collect();
    let proofs = contest.asked().map(|who| {
        let person = Person { who: who + 1, wins: false, duels: None, side: None, rivals: None };
        match contest.result(who).proof {
            duel::Proof::Wins(duels) => {
                let duels = duels.iter().map(|duel| [duel.winner + 1, duel.loser + 1]).collect();
                Person { wins: true, duels: Some(duels), ..person }
            }
            duel::Proof::Loses { side, rivals } => {
                let side = side.map(|side| if side == Side::Left { "left" } else { "right" });
                Person { side, rivals: Some(from_one(&rivals)), ..person }
            }
        }
    });
    let meet = (with_method && contest.is_circle()).then(|| by_distance(&contest.table()));
    let clears = (with_method && !contest.is_circle()).then(|| contest.table().rows());
    line(
        &Circle { meet, clears, case: number, winners: from_one(&contest.winners), proofs: Streamed(proofs) },
        out,
    )
}

/// Each row of a circle's table, turned so that it starts with the next person.
fn by_distance(table: &Table) -> Vec<String> {
    (1..).zip(table.rows()).map(|(next, row)| [&row[next..], &row[..next]].concat()).collect()
}

#[derive(Serialize)]
#[serde(untagged)]
enum Name {
    Number(u32),
    Letter(char),
}

#[derive(Default, Serialize)]
struct Stack {
    case: u64,
    possible: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<Vec<Name>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    orders: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first: Option<Vec<Name>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cycle: Option<Vec<Demand>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stray: Option<Stray>,
    #[serde(flatten)]
    sort: Option<Sort>,
}

#[derive(Serialize)]
struct Sort {
    demands: Vec<Demand>,
    placed: Vec<Name>,
    stuck: Vec<Name>,
}

#[derive(Serialize)]
struct Demand {
    above: Name,
    below: Name,
    row: u32,
    column: u32,
}

#[derive(Serialize)]
struct Stray {
    row: u32,
    column: u32,
    shows: Name,
}

fn stacking(number: u64, stacking: &Stacking, with_method: bool, out: &mut dyn Write) -> Result<()> {
    let name = |shape: u32| match stacking.family.naming {
        Naming::Letters => Name::Letter(char::from(Naming::letter(shape))),
        Naming::Numbers => Name::Number(shape + 1),
    };
    let names = |shapes: &[u32]| memory::collect(shapes.iter().copied().map(name));
    let (possible, orders, first) =
        (stacking.is_possible(), stacking.orders, stacking.first.as_deref().map(names).transpose()?);
    let mut stack = Stack { case: number, possible, orders, first, ..Stack::default() };
    let demand = |&Step { above, below, cell }: &Step| Demand {
        above: name(above),
        below: name(below),
        row: cell.row + 1,
        column: cell.column + 1,
    };
    let demands = |steps: &[Step]| memory::collect(steps.iter().map(demand));
    let graph = with_method.then(|| Graph::new(stacking)).transpose()?;
    if let Some(graph) = graph.filter(|graph| graph.stray.is_none()) {
        let mut steps = Vec::from_iter(graph.edges.iter().map(|edge| graph.step(edge)));
        steps.sort_unstable_by_key(|step| (step.above, step.below));
        let placed = graph.order().map(|node| name(graph.names[node])).collect();
        let stuck = graph.stuck.iter().map(|&node| name(graph.names[node])).collect();
        stack.sort = Some(Sort { demands: demands(&steps)?, placed, stuck });
    }
    match &stacking.proof {
        stack::Proof::Order(order) => stack.order = Some(names(order)?),
        stack::Proof::Cycle(steps) => stack.cycle = Some(demands(steps)?),
        &stack::Proof::Stray(cell) => {
            let shows = stacking.scene.picture().shows(cell).map_or(Name::Number(0), name);
            stack.stray = Some(Stray { row: cell.row + 1, column: cell.column + 1, shows });
        }
    }
    line(&stack, out)
}

pub fn odds(number: u64, odds: &[f64], out: &mut dyn Write) -> Result<()> {
    #[derive(Serialize)]
    struct Odds<'a> {
        case: u64,
        odds: &'a [f64],
    }
    line(&Odds { case: number, odds }, out)
}
