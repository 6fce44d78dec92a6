//! A trace as a text to read from top to bottom.

use super::{Graph, Table, TableEntry};
use crate::explain::{SolvedTournament, Stacking};
use crate::stack::Rect;
use crate::words::{count, place};

/// The largest grid that shows the shapes over each cell: its rows, and the characters of a line.
const GRID_ROWS: u32 = 30;
const GRID_CHARACTERS: usize = 96;
/// The number of choices of `k` that suits an entry which is worked as an example.
const EXAMPLE_CHOICES: usize = 3;

pub enum Block {
    Title(String),
    Paragraph(String),
    /// Lines of pseudo-code.
    Code(Vec<String>),
    /// A square table of 0 and 1, a string a row. Its rows and columns are numbered from 1.
    Digits(Vec<String>),
    /// The first row is the head. It is not shown alone.
    Columns(Vec<Vec<String>>),
}
use Block::*;

fn list<const N: usize>(head: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Block {
    Columns([head.map(String::from)].into_iter().chain(rows).map(Vec::from).collect())
}

/// Works the entry of `who` in full, or else a short true entry and a short false one.
pub fn of_table(table: &Table, who: Option<usize>) -> Vec<Block> {
    let words = table.words();
    let mut blocks = vec![
        Title(words.title.into()),
        Paragraph(format!("{} {}", words.meaning, words.base)),
        Paragraph(words.idea.into()),
        Code(words.code.map(String::from).into()),
        Title("The finished table".into()),
        Digits(table.rows()),
        Paragraph(table.conclusion()),
    ];
    let worked = match who {
        Some(who) => vec![table.deciding_entry(who)],
        None => [true, false].into_iter().filter_map(|value| example(table, value)).collect(),
    };
    blocks.extend(worked.into_iter().filter_map(|entry| entry_in_full(table, entry)).flatten());
    blocks.extend(who.and_then(|who| way_to_win(table, who)).into_iter().flatten());
    blocks
}

/// An entry with this value whose choices are few, but no fewer than they must be.
fn example(table: &Table, value: bool) -> Option<TableEntry> {
    let entries = table.fill_order().into_iter().filter(|&entry| table.holds(entry) == value);
    entries.min_by_key(|&entry| table.splits(entry).count().abs_diff(EXAMPLE_CHOICES))
}

fn entry_in_full(table: &Table, entry: TableEntry) -> Option<[Block; 4]> {
    let (question, [first, second, duel], answer) = table.worked(entry)?;
    let rows = table.splits(entry).map(|split| {
        let [first, second] = split.parts.map(|part| u8::from(table.holds(part)).to_string());
        let yes_or_no = |is_so: bool| if is_so { "yes" } else { "no" }.to_owned();
        let works = split.duel.is_some() && table.parts_hold(&split);
        [(split.k + 1).to_string(), first, second, yes_or_no(split.duel.is_some()), yes_or_no(works)]
    });
    let title = Title(format!("One entry in full: {}", table.name(entry)));
    Some([
        title,
        Paragraph(question),
        list(["k", &first, &second, &duel, "all three"], rows),
        Paragraph(answer),
    ])
}

fn way_to_win(table: &Table, who: usize) -> Option<[Block; 3]> {
    let steps = table.goals(who).into_iter().flat_map(|goal| table.derivation(goal));
    let rows = steps.filter_map(|(entry, split)| {
        let parts = split.parts.map(|part| table.name(part)).join(" and ");
        Some([table.name(entry), (split.k + 1).to_string(), parts, SolvedTournament::duel(&split.duel?)])
    });
    let title = Title(format!("The entries that let {} win", who + 1));
    let note = "Each line needs only the lines above it, and entries that are 1 from the start. So these duels, from \
                top to bottom, are a way to win.";
    (table.people() > 1 && table.can_win(who))
        .then(|| [title, Paragraph(note.into()), list(["entry", "k", "needs", "duel"], rows)])
}

pub fn of_graph(graph: &Graph) -> Vec<Block> {
    let noun = graph.stacking.family.noun;
    let mut blocks = vec![Title(graph.title().into()), Paragraph(graph.meaning()), Code(graph.code())];
    blocks.push(Title(format!("Which {noun}s cover each cell")));
    blocks.push(grid(graph.stacking).unwrap_or_else(|| extents(graph.stacking)));
    if graph.stray.is_none() {
        let edges = graph.edges.iter().map(|edge| [graph.arrow(edge.below, edge.above), place(edge.cell)]);
        let found = format!(
            "The {noun} that shows in a cell hides every other {noun} that covers it. Two cells may give the same \
             edge: add it only once. The graph has {}.",
            count(graph.edges.len() as u64, "edge")
        );
        blocks.extend([Title("The edges".into()), Paragraph(found), list(["edge", "first given by"], edges)]);
        let degrees =
            (0..).zip(graph.in_degrees()).map(|(node, degree)| [graph.label(node), degree.to_string()]);
        let degrees = list([noun, "in-degree"], degrees);
        blocks.extend([Title("The in-degrees".into()), Paragraph(graph.counted()), degrees]);
        blocks.extend(graph.needs_sort().then(|| sort(graph)).into_iter().flatten());
    }
    blocks.push(Title("The answer".into()));
    blocks.extend(graph.stacking.hidden_colours().map(|(_, text)| Paragraph(text)));
    blocks.push(Paragraph(graph.ending()));
    blocks
}

fn sort(graph: &Graph) -> [Block; 4] {
    let (noun, successors) = (graph.stacking.family.noun, graph.successors());
    let labels = |nodes: &[usize]| if nodes.is_empty() { "-".into() } else { graph.labels(nodes) };
    let turns = graph.turns.iter().zip(graph.order()).map(|(turn, taken)| {
        [labels(&turn.ready), graph.label(taken), labels(&successors[taken]), labels(&turn.freed)]
    });
    let mut waits_for = vec![Vec::new(); graph.names.len()];
    for &below in &graph.stuck {
        successors[below].iter().for_each(|&above| waits_for[above].push(below));
    }
    let stuck = graph.stuck.iter().map(|&node| [graph.label(node), labels(&waits_for[node])]);
    let rule = format!(
        "While some {noun} is ready, put down the smallest one that is ready, and remove the edges that start from it."
    );
    let turns = list(["ready", "put down", "in-degree drops for", "now ready"], turns);
    [Title("The sort".into()), Paragraph(rule), turns, list(["left over", "still has an edge from"], stuck)]
}

fn extents(Stacking { family, scene, .. }: &Stacking) -> Block {
    let span = |span: std::ops::Range<u32>| format!("{} to {}", span.start + 1, span.end);
    let row =
        |(shape, extent): (u32, Rect)| [family.label(shape), span(extent.rows()), span(extent.columns())];
    list([family.noun, "rows", "columns"], scene.shapes().map(row))
}

/// The shapes over each cell, unless that is too large to read.
fn grid(Stacking { family, scene, .. }: &Stacking) -> Option<Block> {
    let picture = scene.picture();
    if picture.height() > GRID_ROWS || picture.width() as usize > GRID_CHARACTERS / 3 {
        return None;
    }
    let head = [String::new()].into_iter().chain((1..=picture.width()).map(|column| column.to_string()));
    let mut rows = vec![head.collect()];
    rows.extend((1..=picture.height()).map(|row| vec![format!("row {row}")]));
    for cell in picture.cells() {
        let over: Vec<String> = scene.covering(cell).map(|shape| family.label(shape)).collect();
        rows[cell.row as usize + 1].push(if over.is_empty() { "-".into() } else { over.join(",") });
    }
    let width = |column: usize| rows.iter().map(|row| row[column].len() + 2).max().unwrap_or(0);
    ((0..rows[0].len()).map(width).sum::<usize>() <= GRID_CHARACTERS).then_some(Columns(rows))
}
