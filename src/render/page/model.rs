//! An explanation as the viewer takes it. `model.d.ts` declares the same types, and says what they mean.

use anyhow::Result;
use serde::Serialize;

pub use super::trace::method;
use crate::duel;
use crate::explain::{
    Chart, ConflictCell, Contest, Explanation, FirstReason, HiddenColours, Interval, PersonResult, Stacking,
    percent,
};
use crate::render::style::fill;
use crate::stack::{self, Rect};

/// A headline names up to so many winners.
const NAMED_WINNERS: usize = 12;

#[derive(Serialize)]
#[serde(untagged)]
pub enum View {
    Contest(ContestView),
    Stacking(Box<StackingView>),
}

pub fn view(explanation: &Explanation) -> Result<View> {
    match explanation {
        Explanation::Contest(contest) => ContestView::new(contest).map(View::Contest),
        Explanation::Stacking(stacking) => StackingView::new(stacking).map(Box::new).map(View::Stacking),
    }
}

#[derive(Serialize)]
pub struct ContestView {
    headline: String,
    question: String,
    circle: bool,
    featured: usize,
    why: [String; 2],
    people: Vec<Person>,
}

#[derive(Serialize)]
struct Person {
    beats: String,
    wins: bool,
    chance: f64,
    odds: String,
}

impl ContestView {
    fn new(contest: &Contest) -> Result<Self> {
        let (case, winners) = (contest.tournament, &contest.winners);
        let person = |(who, chance)| {
            let digit = |other| {
                if other == who { '–' } else { char::from(b'0' + u8::from(case.beats(who, other))) }
            };
            let wins = winners.contains(&who);
            let odds = percent(chance, wins, *winners != [who]);
            Person { beats: (0..case.people()).map(digit).collect(), wins, chance, odds }
        };
        Ok(Self {
            headline: contest.headline(NAMED_WINNERS),
            question: contest.question(),
            circle: contest.is_circle(),
            featured: contest.featured(),
            why: [contest.is_circle(), false].map(Contest::why_rivals),
            people: contest.odds()?.into_iter().enumerate().map(person).collect(),
        })
    }
}

#[derive(Serialize)]
pub struct ResultView {
    title: String,
    text: String,
    within: Option<[usize; 2]>,
    duels: Option<Vec<[usize; 2]>>,
    row: Option<[usize; 2]>,
    rivals: Vec<usize>,
}

impl ResultView {
    pub fn new(result: &PersonResult) -> Self {
        let duels = match &result.proof {
            duel::Proof::Wins(duels) => Some(duels.iter().map(|duel| [duel.winner, duel.loser]).collect()),
            duel::Proof::Loses { .. } => None,
        };
        let [within, row] =
            [result.within, result.row].map(|row| row.map(|Interval { first, last }| [first, last]));
        Self {
            title: result.title(),
            text: result.ending(),
            within,
            duels,
            row,
            rivals: result.rivals().into(),
        }
    }
}

#[derive(Serialize)]
pub struct StackingView {
    headline: &'static str,
    question: String,
    answer: Option<String>,
    note: String,
    noun: &'static str,
    surface: &'static str,
    height: u32,
    width: u32,
    hollow: bool,
    shapes: Vec<Shape>,
    runs: Vec<(isize, usize)>,
    pieces: Vec<(usize, [u32; 4])>,
    borders: Vec<[u32; 4]>,
    ticks: [Vec<u32>; 2],
    order: Option<Vec<isize>>,
    evidence: Vec<ConflictCellView>,
    reasons: Vec<Reason>,
    hidden: Option<Reason>,
}

#[derive(Serialize)]
struct Reason {
    first: bool,
    within: Option<isize>,
    cell: Option<[u32; 2]>,
    text: String,
}

#[derive(Serialize)]
struct Shape {
    name: u32,
    label: String,
    fill: &'static str,
    extent: [u32; 4],
}

#[derive(Serialize)]
struct ConflictCellView {
    shows: isize,
    within: isize,
    row: u32,
    column: u32,
    point: String,
}

impl StackingView {
    fn new(stacking: &Stacking) -> Result<Self> {
        let Stacking { family, scene, proof, .. } = stacking;
        let (picture, chart) = (scene.picture(), Chart::new(scene));
        let names: Vec<u32> = scene.shapes().map(|(name, _)| name).collect();
        let index = |name: u32| names.binary_search(&name).map_or(-1, |index| index as isize);
        let sides = |Rect { top, left, height, width }| [top, left, height, width];
        let shape = |((name, extent), &number)| Shape {
            name,
            label: family.label(name),
            fill: fill(number),
            extent: sides(extent),
        };
        let evidence = |ConflictCell { cell, within, point }| ConflictCellView {
            shows: picture.shows(cell).map_or(-1, index),
            within: index(within),
            row: cell.row,
            column: cell.column,
            point,
        };
        let reason = |FirstReason { can_be_first, within, cell, text }| Reason {
            first: can_be_first,
            within: Some(index(within)),
            cell: cell.map(|cell| [cell.row, cell.column]),
            text,
        };
        Ok(Self {
            headline: stacking.headline(),
            question: stacking.question(),
            answer: stacking.answer()?,
            note: stacking.note(),
            noun: family.noun,
            surface: family.surface,
            height: picture.height(),
            width: picture.width(),
            hollow: scene.is_hollow(),
            shapes: scene.shapes().zip(&chart.fills).map(shape).collect(),
            runs: picture.runs().map(|run| (index(run.shows), run.columns.len())).collect(),
            pieces: chart.pieces.iter().map(|piece| (piece.shape, sides(piece.label))).collect(),
            borders: chart
                .borders
                .iter()
                .map(|[from, to]| [from.row, from.column, to.row, to.column])
                .collect(),
            ticks: chart.ticks,
            order: match proof {
                stack::Proof::Order(order) => Some(order.iter().copied().map(index).collect()),
                _ => None,
            },
            evidence: stacking.evidence().map(evidence).collect(),
            reasons: stacking.first_reasons()?.into_iter().map(reason).collect(),
            hidden: stacking.hidden_colours().map(|HiddenColours { cell, text }| Reason {
                first: true,
                within: None,
                cell: Some([cell.row, cell.column]),
                text,
            }),
        })
    }
}
