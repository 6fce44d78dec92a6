//! Which shapes can show where, the demands that follow, and their topological sort.

use std::collections::BTreeSet;

use anyhow::Result;

use super::{Block, Method, Section, Working};
use crate::explain::Stacking;
use crate::problems::StackQuestion;
use crate::stack::{Proof, Step};
use crate::words::count;

/// The shapes over each cell are shown as a grid of up to so many rows and characters.
const GRID: (u32, usize) = (30, 96);
/// A cell of a table names up to so many shapes.
const NAMED: usize = 12;

pub fn method(stacking: &Stacking, most: usize) -> Result<Method> {
    let mut sections = vec![reach(stacking, most)];
    if let Proof::Stray(cell) = stacking.proof {
        let stray = stacking.family.stray(stacking.scene, cell);
        sections.push(
            Section::new("A stray cell")
                .say(format!("The method ends here, since no order can explain that {stray}.")),
        );
        return Ok(Method { sections, working: Working::Stray });
    }
    let demands = stacking.scene.demands()?;
    let (section, placed, stuck) = sort(stacking, &demands, most);
    sections.extend([list_demands(stacking, &demands, most), section]);
    Ok(Method { sections, working: Working::Sort { demands, placed, stuck } })
}

/// `1 2 5`, cut short if there are many.
fn labels(stacking: &Stacking, shapes: impl ExactSizeIterator<Item = u32>) -> String {
    let more = (shapes.len() > NAMED).then(|| format!("and {} more", shapes.len() - NAMED));
    let labels = shapes.take(NAMED).map(|shape| stacking.family.label(shape)).chain(more);
    labels.reduce(|text, label| text + " " + &label).unwrap_or("-".into())
}

fn reach(stacking: &Stacking, most: usize) -> Section {
    let (scene, noun) = (stacking.scene, stacking.family.noun);
    let place = match (scene.has_windows(), scene.is_hollow()) {
        (true, _) => format!("Each {noun} lies where the problem says"),
        (_, true) => format!(
            "Part of each side of a {noun} shows, so it is the outline of the smallest box around its cells"
        ),
        _ => format!(
            "A {noun} covers at least the smallest box around its cells, and a larger box would only add demands. So take that box"
        ),
    };
    let section = Section::new(format!("Which {noun}s can show in each cell"))
        .say(format!("{place}. It can show in any cell that it covers."));
    if let Some(grid) = grid(stacking) {
        return section.with(grid);
    }
    let span = |span: std::ops::Range<u32>| format!("{} to {}", span.start + 1, span.end);
    let extents = scene
        .shapes()
        .map(|(shape, extent)| [stacking.family.label(shape), span(extent.rows()), span(extent.columns())]);
    section.list([noun, "rows", "columns"], extents, most)
}

/// The shapes over each cell, unless that is too large to read.
fn grid(stacking: &Stacking) -> Option<Block> {
    let (scene, picture) = (stacking.scene, stacking.scene.picture());
    if picture.height() > GRID.0 || picture.width() as usize > GRID.1 / 3 {
        return None;
    }
    let head: Vec<String> =
        [String::new()].into_iter().chain((1..=picture.width()).map(|column| column.to_string())).collect();
    let mut rows: Vec<_> = (1..=picture.height()).map(|row| vec![format!("row {row}")]).collect();
    for cell in picture.cells() {
        let over: Vec<String> = scene.covering(cell).map(|shape| stacking.family.label(shape)).collect();
        rows[cell.row as usize].push(if over.is_empty() { "-".into() } else { over.join(",") });
    }
    let width =
        |column: usize| rows.iter().chain([&head]).map(|row| row[column].len() + 2).max().unwrap_or(0);
    ((0..head.len()).map(width).sum::<usize>() <= GRID.1).then_some(Block::Table { head, rows })
}

fn list_demands(stacking: &Stacking, demands: &[Step], most: usize) -> Section {
    let (family, noun) = (stacking.family, stacking.family.noun);
    let line = |step: &Step| {
        [
            family.label(step.above),
            family.label(step.below),
            format!("row {}, column {}", step.cell.row + 1, step.cell.column + 1),
        ]
    };
    Section::new("The demands")
        .say(format!(
            "The {noun} that shows in a cell must be above every other that covers it. Keep each pair once, however many cells demand it. That gives {}.",
            count(demands.len() as u64, "demand")
        ))
        .list(["above", "below", "first demanded at"], demands.iter().map(line), most)
}

/// Kahn's method. Also returns the shapes that were laid, and those that were not.
fn sort(stacking: &Stacking, demands: &[Step], most: usize) -> (Section, Vec<u32>, Vec<u32>) {
    let (family, noun) = (stacking.family, stacking.family.noun);
    let names: Vec<u32> = stacking.scene.shapes().map(|(name, _)| name).collect();
    let rank = |name: u32| names.partition_point(|&other| other < name);
    let (mut waits, mut above) = (vec![0; names.len()], vec![Vec::new(); names.len()]);
    for step in demands {
        waits[rank(step.above)] += 1;
        above[rank(step.below)].push(step.above);
    }
    let mut ready: BTreeSet<u32> = names.iter().copied().filter(|&name| waits[rank(name)] == 0).collect();
    let (mut placed, mut lines) = (Vec::new(), Vec::new());
    while let Some(&shape) = ready.first() {
        let choices = labels(stacking, ready.iter().copied());
        let mut freed = std::mem::take(&mut above[rank(shape)]);
        freed.iter().for_each(|&other| waits[rank(other)] -= 1);
        freed.retain(|&other| waits[rank(other)] == 0);
        placed.push(shape);
        lines.push([
            placed.len().to_string(),
            choices,
            family.label(shape),
            labels(stacking, freed.iter().copied()),
        ]);
        ready.remove(&shape);
        ready.extend(freed);
    }

    let stuck: Vec<u32> = names.iter().copied().filter(|&name| waits[rank(name)] > 0).collect();
    let waiting = stuck.iter().map(|&shape| {
        let own = demands[demands.partition_point(|step| step.above < shape)..]
            .iter()
            .take_while(|step| step.above == shape);
        let below: Vec<u32> = own.map(|step| step.below).filter(|&below| waits[rank(below)] > 0).collect();
        [family.label(shape), labels(stacking, below.into_iter())]
    });
    let section = Section::new("The topological sort")
        .say(format!(
            "A {noun} is ready when all that must be below it are down. Lay the first that is ready, and strike out the demands that it meets."
        ))
        .list(["step", "ready", "lay", "which frees"], lines.into_iter(), most)
        .say(conclusion(stacking, stuck.len()))
        .list([noun, "still waits for"], waiting, most);
    (section, placed, stuck)
}

fn conclusion(stacking: &Stacking, stuck: usize) -> String {
    let noun = stacking.family.noun;
    let Proof::Order(_) = stacking.proof else {
        let left = count(stuck as u64, noun);
        return format!(
            "The sort sticks: {left} are left, and each waits for another of them. So no order gives the picture."
        );
    };
    let further = match stacking.family.question {
        StackQuestion::Possible { .. } => "",
        StackQuestion::Orders => " To list every order, try each that is ready in turn, at every step.",
        StackQuestion::First { .. } => {
            " Only those that are ready at step 1 can have been first among the visible ones."
        }
    };
    format!("Every {noun} is down, so this order, bottom first, gives the picture.{further}")
}
