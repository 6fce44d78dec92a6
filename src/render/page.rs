//! A page that replays a proof. All is worked out here, and `page/page.js` only shows it. The types
//! below are the ones that the script declares.

use anyhow::Result;
use askama::Template;
use serde::Serialize;

use super::style::fill;
use crate::duel::{self, Prover, Seating, Tournament};
use crate::problems::{About, Duels, Family, Problem, Stacks};
use crate::stack::{self, Rect, Scene};
use crate::words;

pub trait Page: Family {
    type View: Serialize;

    /// `who` is the person to show first.
    fn view(&self, case: &Self::Case, who: Option<usize>) -> Result<Self::View>;
}

#[derive(Template)]
#[template(path = "page/page.html")]
struct Html<'a, V: Serialize> {
    about: &'a About,
    file: Option<&'a str>,
    cases: Vec<Numbered<V>>,
    style: &'static str,
    script: &'static str,
}

#[derive(Serialize)]
struct Numbered<V> {
    number: u64,
    #[serde(flatten)]
    view: V,
}

/// `cases` holds each case's number, the case, and whom to show first.
pub fn page<F: Page>(
    problem: &Problem<F>,
    file: Option<&str>,
    cases: &[(u64, F::Case, Option<usize>)],
) -> Result<String> {
    let views = cases
        .iter()
        .map(|(number, case, who)| Ok(Numbered { number: *number, view: problem.family.view(case, *who)? }));
    let (style, script) = (include_str!("page/page.css"), include_str!("page/page.js"));
    Ok(Html { about: &problem.about, file, cases: views.collect::<Result<_>>()?, style, script }.render()?
        + "\n")
}

#[derive(Serialize)]
pub struct DuelView {
    verdict: String,
    circle: bool,
    first: usize,
    why: &'static str,
    people: Vec<Person>,
}

#[derive(Default, Serialize)]
struct Person {
    beats: String,
    chance: f64,
    odds: String,
    duels: Option<Vec<[usize; 2]>>,
    rivals: Vec<usize>,
    reason: String,
}

impl Page for Duels {
    type View = DuelView;

    fn view(&self, case: &Tournament, who: Option<usize>) -> Result<DuelView> {
        let prover = Prover::new(case, self.seating)?;
        let winners = prover.winners();
        let person = |(who, chance)| {
            let beats =
                (0..case.people()).map(|other| if case.beats(who, other) { '1' } else { '0' }).collect();
            let person = Person { beats, chance, odds: words::chance(chance), ..Person::default() };
            match prover.proof(who) {
                duel::Proof::Wins(duels) => Person {
                    duels: Some(duels.iter().map(|duel| [duel.winner, duel.loser]).collect()),
                    ..person
                },
                duel::Proof::Loses { side, rivals } => {
                    let reason = format!("{} cannot win: {}.", who + 1, words::rivals(who, side, &rivals));
                    Person { rivals, reason, ..person }
                }
            }
        };
        Ok(DuelView {
            verdict: self.verdict(case, &winners, 12),
            circle: self.seating == Seating::Circle,
            first: who.unwrap_or(winners[0]),
            why: words::WHY_RIVALS,
            people: duel::odds(case, self.seating)?.into_iter().enumerate().map(person).collect(),
        })
    }
}

/// A shape goes by its place in `shapes`, and the background by −1.
#[derive(Serialize)]
pub struct StackView {
    verdict: String,
    notes: Vec<String>,
    noun: &'static str,
    height: u32,
    width: u32,
    hollow: bool,
    shapes: Vec<Shape>,
    /// What each run of the picture shows, and its length.
    runs: Vec<(isize, usize)>,
    order: Option<Vec<isize>>,
    steps: Vec<Step>,
}

#[derive(Serialize)]
struct Shape {
    label: String,
    fill: &'static str,
    extent: [u32; 4],
}

#[derive(Serialize)]
struct Step {
    shows: isize,
    /// The shape whose extent makes the point.
    within: isize,
    row: u32,
    column: u32,
    text: String,
}

impl Page for Stacks {
    type View = StackView;

    fn view(&self, scene: &Scene, _: Option<usize>) -> Result<StackView> {
        let (picture, proof) = (scene.picture(), scene.prove()?);
        let names: Vec<u32> = scene.shapes().map(|(name, _)| name).collect();
        let index = |name: u32| names.binary_search(&name).map_or(-1, |index| index as isize);
        let shape = |(index, (name, Rect { top, left, height, width }))| Shape {
            label: self.label(name),
            fill: fill(index),
            extent: [top, left, height, width],
        };
        let step = |(cell, within, text): (stack::Cell, u32, String)| Step {
            shows: picture.shows(cell).map_or(-1, index),
            within: index(within),
            row: cell.row,
            column: cell.column,
            text,
        };
        Ok(StackView {
            verdict: self.verdict(&proof).to_owned(),
            notes: self.notes(scene, &proof)?,
            noun: self.noun,
            height: picture.height(),
            width: picture.width(),
            hollow: scene.is_hollow(),
            shapes: scene.shapes().enumerate().map(shape).collect(),
            runs: (0..picture.run_count())
                .map(|run| (index(picture.run_shows(run)), picture.run(run).columns.len()))
                .collect(),
            steps: self.evidence(scene, &proof).into_iter().map(step).collect(),
            order: if let stack::Proof::Order(order) = proof {
                Some(order.into_iter().map(index).collect())
            } else {
                None
            },
        })
    }
}
