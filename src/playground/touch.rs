//! Edits by touch, and what else the playground needs of each family.

use anyhow::{Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::answer::read;
use crate::duel::Tournament;
use crate::explain::{DRAWN, Explain};
use crate::problems::{Duels, Problem, Stacks};
use crate::stack::{Cell, Picture, Scene};

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Touch {
    Flip {
        a: usize,
        b: usize,
    },
    /// One more person, who stands last and loses to everyone.
    Add,
    Remove {
        who: usize,
    },
    Paint {
        row: u32,
        column: u32,
        name: Option<u32>,
    },
}

pub trait Playable: Explain + Sized {
    fn touch(case: &Self::Case, touch: &Touch) -> Result<Self::Case>;

    /// Each measure of a case that a drawing limits, with its limit and its unit.
    fn measures(case: &Self::Case) -> Vec<(usize, usize, &'static str)>;

    /// What a cell can be changed to, each with its label. `None` is the background.
    fn brushes(_problem: &Problem<Self>, _case: &Self::Case) -> Vec<Value> {
        Vec::new()
    }
}

impl Playable for Duels {
    fn touch(case: &Tournament, touch: &Touch) -> Result<Tournament> {
        let people = case.people();
        Ok(match *touch {
            Touch::Flip { a, b } => {
                Tournament::from_fn(people, |x, y| case.beats(x, y) != ((x, y) == (a.min(b), a.max(b))))?
            }
            Touch::Add => Tournament::from_fn(people + 1, |x, y| y == people || case.beats(x, y))?,
            Touch::Remove { who } => {
                ensure!(people > 1, "at least one person must stay");
                let old = |person| person + usize::from(person >= who);
                Tournament::from_fn(people - 1, |x, y| case.beats(old(x), old(y)))?
            }
            Touch::Paint { .. } => bail!("a tournament has no cells"),
        })
    }

    fn measures(case: &Tournament) -> Vec<(usize, usize, &'static str)> {
        vec![(case.people(), DRAWN.people.most, "people")]
    }
}

impl Playable for Stacks {
    fn touch(scene: &Scene, touch: &Touch) -> Result<Scene> {
        let Touch::Paint { row, column, name } = *touch else { bail!("a picture has no people") };
        let old = scene.picture();
        let shows = |cell| if cell == (Cell { row, column }) { name } else { old.shows(cell) };
        let picture = Picture::from_fn(old.height(), old.width(), shows)?;
        // Frames are taken for solids, so that it is the reader who says what is wrong with a thin one.
        Ok(match scene.has_windows() {
            true => Scene::windows(picture, scene.shapes().map(|(_, extent)| extent).collect())?,
            false => Scene::solids(picture)?,
        })
    }

    fn measures(scene: &Scene) -> Vec<(usize, usize, &'static str)> {
        let cells = scene.picture().height() as usize * scene.picture().width() as usize;
        vec![(cells, DRAWN.cells.most, "cells"), (scene.shapes().len(), DRAWN.shapes.most, "shapes")]
    }

    /// The shapes that there are and, where the format has them, one more and the background.
    fn brushes(problem: &Problem<Self>, scene: &Scene) -> Vec<Value> {
        let names: Vec<u32> = scene.shapes().map(|(name, _)| name).collect();
        let unused = (0..).find(|name| names.binary_search(name).is_err());
        let is_legal = |&name: &Option<u32>| {
            scene.picture().cells().any(|cell| scene.picture().shows(cell) == name)
                || Self::touch(scene, &Touch::Paint { row: 0, column: 0, name })
                    .is_ok_and(|scene| read(problem, &problem.file(&[scene])).is_ok())
        };
        let all = names.iter().copied().map(Some).chain([unused, None].into_iter().filter(is_legal));
        let label = |name: Option<u32>| name.map_or("Background".into(), |name| problem.family.label(name));
        all.map(|name| json!({ "name": name, "label": label(name) })).collect()
    }
}
