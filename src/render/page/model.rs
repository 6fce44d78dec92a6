//! An explanation as the viewer takes it. `model.d.ts` declares these objects, and says what they mean.

use anyhow::Result;
use serde::Serialize;

use crate::duel;
use crate::explain::method::{Graph, GraphStep, layout};
use crate::explain::{
    Chart, ConflictCell, Explanation, FirstReason, Interval, LISTED_ORDERS, PersonResult, SolvedTournament,
    Stacking,
};
use crate::render::object::Either::{Left, Right};
use crate::render::object::object;
use crate::render::style::fill;
use crate::stack::{self, Cell, Rect};
use crate::words::{grouped, percent};

/// The most winners that a headline names.
const NAMED_WINNERS: usize = 12;
/// A graph with more edges has too many steps to follow, and would take megabytes of the page.
const MOST_EDGES: usize = 2_000;

pub fn view(explanation: &Explanation) -> Result<impl Serialize> {
    Ok(match explanation {
        Explanation::Tournament(model) => Left(tournament(model)?),
        Explanation::Stacking(model) => Right(stacking(model)?),
    })
}

fn tournament(solved: &SolvedTournament) -> Result<impl Serialize> {
    let (case, winners) = (solved.tournament, &solved.winners);
    let person = |(who, chance)| {
        let digit =
            |other| if other == who { '–' } else { char::from(b'0' + u8::from(case.beats(who, other))) };
        let (beats, wins) = (String::from_iter((0..case.people()).map(digit)), winners.contains(&who));
        object! { beats, wins, chance, odds: percent(chance, wins, *winners != [who]) }
    };
    Ok(object! {
        headline: solved.headline(NAMED_WINNERS),
        question: solved.question(),
        circle: solved.is_circle(),
        featured: solved.featured(),
        why: [solved.is_circle(), false].map(SolvedTournament::why_rivals),
        people: Vec::from_iter(solved.odds()?.into_iter().enumerate().map(person)),
    })
}

pub fn result(result: &PersonResult) -> impl Serialize + use<> {
    let duels = match &result.proof {
        duel::Proof::Wins(duels) => Some(Vec::from_iter(duels.iter().map(|duel| [duel.winner, duel.loser]))),
        duel::Proof::Loses { .. } => None,
    };
    let [within, row] =
        [result.within, result.row].map(|row| row.map(|Interval { first, last }| [first, last]));
    object! { title: result.title(), text: result.ending(), within, duels, row, rivals: result.rivals().to_vec() }
}

fn stacking(stacking: &Stacking) -> Result<impl Serialize> {
    let Stacking { family, scene, proof, .. } = stacking;
    let (picture, chart) = (scene.picture(), Chart::new(scene, scene.picture().area()));
    let names: Vec<u32> = scene.shapes().map(|(name, _)| name).collect();
    let index = |name: u32| names.binary_search(&name).map_or(-1, |index| index as isize);
    let sides = |Rect { top, left, height, width }| [top, left, height, width];
    let shape = |((name, extent), &number)| {
        object! { name, label: family.label(name), fill: fill(number), extent: sides(extent) }
    };
    let conflict = |ConflictCell { cell, within, point }| {
        let shows = picture.shows(cell).map_or(-1, index);
        object! { shows, within: index(within), cell: pair(cell), point }
    };
    let reason = |FirstReason { can_be_first, within, cell, text }| {
        object! { first: can_be_first, within: index(within), cell: cell.map(pair), text }
    };
    let hidden = stacking
        .hidden_colours()
        .map(|(cell, text)| object! { first: true, within: (), cell: pair(cell), text });
    let order = match proof {
        stack::Proof::Order(order) => Some(Vec::from_iter(order.iter().copied().map(index))),
        _ => None,
    };
    Ok(object! {
        headline: stacking.headline(),
        question: stacking.question(),
        answer: stacking.answer(LISTED_ORDERS)?,
        note: stacking.note(),
        noun: family.noun,
        surface: family.surface,
        height: picture.height(),
        width: picture.width(),
        hollow: scene.is_hollow(),
        shapes: Vec::from_iter(scene.shapes().zip(&chart.fills).map(shape)),
        runs: Vec::from_iter(picture.runs().map(|run| (index(run.shows), run.columns.len()))),
        pieces: Vec::from_iter(chart.pieces.iter().map(|piece| (piece.shape, sides(piece.label)))),
        borders: Vec::from_iter(chart.borders.iter().map(|[a, b]| [a.row, a.column, b.row, b.column])),
        ticks: chart.ticks,
        order,
        conflict: Vec::from_iter(stacking.conflict().map(conflict)),
        reasons: Vec::from_iter(stacking.first_reasons()?.into_iter().map(reason)),
        hidden,
    })
}

/// The method's trace, or a sentence on why there is none.
pub fn method(explanation: &Explanation) -> Result<impl Serialize> {
    Ok(match explanation {
        Explanation::Tournament(solved) => {
            let table = solved.table();
            Left(object! { rows: table.rows(), words: table.words(), conclusion: table.conclusion() })
        }
        Explanation::Stacking(stacking) => Right(graph(Graph::new(stacking)?)),
    })
}

fn graph(graph: Graph) -> impl Serialize {
    if graph.edges.len() > MOST_EDGES {
        let [edges, most] = [graph.edges.len(), MOST_EDGES].map(|count| grouped(count as u64));
        return Left(format!(
            "This graph has {edges} edges and a page can step through only {most}, so use \
             “pecking explain --method”, which lists them all."
        ));
    }
    let step = |GraphStep { text, lines, edges, turns, nodes, arrows, cells }| {
        let cells = Vec::from_iter(cells.into_iter().map(pair));
        object! { text, lines: Vec::from_iter(lines), edges, turns, nodes, arrows, cells }
    };
    Right(object! {
        title: graph.title(),
        code: graph.code(),
        points: layout(graph.stacking.scene),
        edges: Vec::from_iter(graph.edges.iter().map(|edge| [edge.below, edge.above])),
        order: graph.needs_sort().then(|| Vec::from_iter(graph.order())),
        steps: Vec::from_iter(graph.steps().into_iter().map(step)),
    })
}

fn pair(Cell { row, column }: Cell) -> [u32; 2] {
    [row, column]
}
