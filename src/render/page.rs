//! A page that replays a proof. All is worked out here, and `page/page.js` only shows it. The types
//! below are the ones that the script declares.

use anyhow::Result;
use askama::Template;
use serde::Serialize;

use super::style::fill;
use crate::explain::{Contest, Evidence, Explanation, Stacking};
use crate::problems::About;
use crate::stack::{self, Rect};
use crate::{duel, words};

#[derive(Template)]
#[template(path = "page/page.html")]
struct Html<'a> {
    about: &'a About,
    file: Option<&'a str>,
    cases: Vec<Numbered>,
    style: &'static str,
    script: &'static str,
}

#[derive(Serialize)]
struct Numbered {
    number: u64,
    #[serde(flatten)]
    view: View,
}

#[derive(Serialize)]
#[serde(untagged)]
enum View {
    Duels(DuelView),
    Stack(StackView),
}

/// `cases` holds each case's number and explanation.
pub fn page(about: &About, file: Option<&str>, cases: &[(u64, Explanation)]) -> Result<String> {
    let views = cases.iter().map(|(number, explanation)| {
        let view = match explanation {
            Explanation::Contest(contest) => View::Duels(duel_view(contest)?),
            Explanation::Stacking(stacking) => View::Stack(stack_view(stacking)),
        };
        Ok(Numbered { number: *number, view })
    });
    let (style, script) = (include_str!("page/page.css"), include_str!("page/page.js"));
    Ok(Html { about, file, cases: views.collect::<Result<_>>()?, style, script }.render()? + "\n")
}

#[derive(Serialize)]
struct DuelView {
    verdict: String,
    circle: bool,
    first: usize,
    why: String,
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

fn duel_view(contest: &Contest) -> Result<DuelView> {
    let case = contest.tournament;
    let person = |(who, chance)| {
        let beats = (0..case.people()).map(|other| if case.beats(who, other) { '1' } else { '0' }).collect();
        let person = Person { beats, chance, odds: words::chance(chance), ..Person::default() };
        let fate = contest.fate(who);
        match &fate.proof {
            duel::Proof::Wins(duels) => {
                Person { duels: Some(duels.iter().map(|duel| [duel.winner, duel.loser]).collect()), ..person }
            }
            duel::Proof::Loses { rivals, .. } => {
                let reason = fate.sentence();
                Person { rivals: rivals.clone(), reason, ..person }
            }
        }
    };
    Ok(DuelView {
        verdict: contest.headline(12),
        circle: contest.is_circle(),
        first: contest.featured(),
        why: contest.why_rivals(),
        people: contest.odds()?.into_iter().enumerate().map(person).collect(),
    })
}

/// A shape goes by its place in `shapes`, and the background by −1.
#[derive(Serialize)]
struct StackView {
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

fn stack_view(stacking: &Stacking) -> StackView {
    let Stacking { family, scene, proof, .. } = stacking;
    let picture = scene.picture();
    let names: Vec<u32> = scene.shapes().map(|(name, _)| name).collect();
    let index = |name: u32| names.binary_search(&name).map_or(-1, |index| index as isize);
    let shape = |(index, (name, Rect { top, left, height, width }))| Shape {
        label: family.label(name),
        fill: fill(index),
        extent: [top, left, height, width],
    };
    let step = |Evidence { cell, within, point: text }| Step {
        shows: picture.shows(cell).map_or(-1, index),
        within: index(within),
        row: cell.row,
        column: cell.column,
        text,
    };
    StackView {
        verdict: stacking.headline().to_owned(),
        notes: vec![stacking.note()],
        noun: family.noun,
        height: picture.height(),
        width: picture.width(),
        hollow: scene.is_hollow(),
        shapes: scene.shapes().enumerate().map(shape).collect(),
        runs: (0..picture.run_count())
            .map(|run| (index(picture.run_shows(run)), picture.run(run).columns.len()))
            .collect(),
        steps: stacking.evidence().into_iter().map(step).collect(),
        order: if let stack::Proof::Order(order) = proof {
            Some(order.iter().copied().map(index).collect())
        } else {
            None
        },
    }
}
