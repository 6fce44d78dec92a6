//! A trace as a text to read from top to bottom.

use super::{Graph, Table, TableEntry};
use crate::explain::Contest;
use crate::words::count;

/// The shapes over each cell are shown as a grid of up to so many rows and characters.
const GRID_ROWS: u32 = 30;
const GRID_CHARACTERS: usize = 96;
/// An entry that is worked unasked has up to so many choices of `k`.
const EXAMPLE_CHOICES: usize = 3;

pub struct Section {
    pub title: String,
    pub contents: Vec<Content>,
}

pub enum Content {
    Paragraph(String),
    /// Lines of pseudo-code.
    Code(Vec<String>),
    /// A square table of 0 and 1, a string a row. Its rows and columns are numbered from 1.
    Digits(Vec<String>),
    /// The first row is the head.
    Columns(Vec<Vec<String>>),
}

impl Section {
    fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), contents: Vec::new() }
    }

    fn with(mut self, content: Content) -> Self {
        self.contents.push(content);
        self
    }

    fn say(self, text: impl Into<String>) -> Self {
        self.with(Content::Paragraph(text.into()))
    }

    /// Adds nothing if there are no rows.
    fn list<const N: usize>(self, head: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Self {
        let rows: Vec<_> = [head.map(String::from)].into_iter().chain(rows).map(Vec::from).collect();
        if rows.len() == 1 { self } else { self.with(Content::Columns(rows)) }
    }
}

/// Works the entry of `who` in full, or else a short true entry and a short false one.
pub fn of_table(table: &Table, who: Option<usize>) -> Vec<Section> {
    let words = table.words();
    let method = Section::new(words.title)
        .say(format!("{} {}", words.meaning, words.base))
        .say(words.idea)
        .with(Content::Code(words.code.map(String::from).into()));
    let finished =
        Section::new("The finished table").with(Content::Digits(table.rows())).say(table.conclusion());
    let worked = match who {
        Some(who) => vec![table.deciding_entry(who)],
        None => [true, false].into_iter().filter_map(|value| example(table, value)).collect(),
    };
    let worked = worked.into_iter().filter_map(|entry| entry_in_full(table, entry));
    [method, finished].into_iter().chain(worked).chain(who.and_then(|who| way_to_win(table, who))).collect()
}

/// An entry with this value whose choices are few, but no fewer than they must be.
fn example(table: &Table, value: bool) -> Option<TableEntry> {
    let entries = table.fill_order().into_iter().filter(|&entry| table.holds(entry) == value);
    entries.min_by_key(|&entry| table.splits(entry).count().abs_diff(EXAMPLE_CHOICES))
}

fn entry_in_full(table: &Table, entry: TableEntry) -> Option<Section> {
    let (question, [first, second, duel], answer) = table.worked(entry)?;
    let rows = table.splits(entry).map(|split| {
        let [first, second] = split.parts.map(|part| u8::from(table.holds(part)).to_string());
        let yes_or_no = |is_so: bool| if is_so { "yes" } else { "no" }.to_owned();
        let works = split.duel.is_some() && table.parts_hold(&split);
        [(split.k + 1).to_string(), first, second, yes_or_no(split.duel.is_some()), yes_or_no(works)]
    });
    let section = Section::new(format!("One entry in full: {}", table.name(entry))).say(question);
    Some(section.list(["k", &first, &second, &duel, "all three"], rows).say(answer))
}

fn way_to_win(table: &Table, who: usize) -> Option<Section> {
    let goals = table.goals(who);
    let steps = goals.iter().flat_map(|&goal| table.derivation(goal));
    let rows = steps.filter_map(|(entry, split)| {
        let parts = split.parts.map(|part| table.name(part)).join(" and ");
        Some([table.name(entry), (split.k + 1).to_string(), parts, Contest::duel(&split.duel?)])
    });
    (table.people() > 1 && goals.iter().all(|&goal| table.holds(goal))).then(|| {
        Section::new(format!("The entries that let {} win", who + 1))
            .say("Each line needs only the lines above it, and entries that are 1 from the start. So these duels, from top to bottom, are a way to win.")
            .list(["entry", "k", "needs", "duel"], rows)
    })
}

pub fn of_graph(graph: &Graph) -> Vec<Section> {
    let noun = graph.stacking.family.noun;
    let mut sections = vec![
        Section::new(graph.title()).say(graph.meaning()).with(Content::Code(graph.code())),
        covers(graph),
    ];
    if graph.stray.is_some() {
        sections.push(Section::new("The answer").say(graph.ending()));
        return sections;
    }
    let edges = graph.edges.iter().map(|edge| {
        [
            graph.arrow(edge.below, edge.above),
            format!("row {}, column {}", edge.cell.row + 1, edge.cell.column + 1),
        ]
    });
    let found = format!(
        "The {noun} that shows in a cell hides every other {noun} that covers it. Two cells may give the same edge: \
         add it only once. The graph has {}.",
        count(graph.edges.len() as u64, "edge")
    );
    sections.push(Section::new("The edges").say(found).list(["edge", "first given by"], edges));
    let degrees = graph
        .in_degrees()
        .into_iter()
        .enumerate()
        .map(|(node, degree)| [graph.label(node), degree.to_string()]);
    sections.push(Section::new("The in-degrees").say(graph.counted()).list([noun, "in-degree"], degrees));
    if graph.needs_sort() {
        sections.push(sort(graph));
    }
    let hidden = graph.stacking.hidden_colours().map(|(_, text)| Content::Paragraph(text));
    sections.push(hidden.into_iter().fold(Section::new("The answer"), Section::with).say(graph.ending()));
    sections
}

fn sort(graph: &Graph) -> Section {
    let (noun, successors) = (graph.stacking.family.noun, graph.successors());
    let labels = |nodes: &[usize]| if nodes.is_empty() { "-".into() } else { graph.labels(nodes) };
    let turns = graph.turns.iter().map(|turn| {
        [
            labels(&turn.ready),
            graph.label(turn.ready[0]),
            labels(&successors[turn.ready[0]]),
            labels(&turn.freed),
        ]
    });
    let mut waits_for = vec![Vec::new(); graph.names.len()];
    for &below in &graph.stuck {
        successors[below].iter().for_each(|&above| waits_for[above].push(below));
    }
    Section::new("The sort")
        .say(format!("While some {noun} is ready, put down the smallest one that is ready, and remove the edges that start from it."))
        .list(["ready", "put down", "in-degree drops for", "now ready"], turns)
        .list(["left over", "still has an edge from"], graph.stuck.iter().map(|&node| [graph.label(node), labels(&waits_for[node])]))
}

fn covers(graph: &Graph) -> Section {
    let (scene, family) = (graph.stacking.scene, graph.stacking.family);
    let section = Section::new(format!("Which {}s cover each cell", family.noun));
    if let Some(grid) = grid(graph) {
        return section.with(grid);
    }
    let span = |span: std::ops::Range<u32>| format!("{} to {}", span.start + 1, span.end);
    let extents = scene
        .shapes()
        .map(|(shape, extent)| [family.label(shape), span(extent.rows()), span(extent.columns())]);
    section.list([family.noun, "rows", "columns"], extents)
}

/// The shapes over each cell, unless that is too large to read.
fn grid(graph: &Graph) -> Option<Content> {
    let (scene, picture) = (graph.stacking.scene, graph.stacking.scene.picture());
    if picture.height() > GRID_ROWS || picture.width() as usize > GRID_CHARACTERS / 3 {
        return None;
    }
    let head = [String::new()].into_iter().chain((1..=picture.width()).map(|column| column.to_string()));
    let mut rows = vec![head.collect()];
    rows.extend((1..=picture.height()).map(|row| vec![format!("row {row}")]));
    for cell in picture.cells() {
        let over: Vec<String> =
            scene.covering(cell).map(|shape| graph.stacking.family.label(shape)).collect();
        rows[cell.row as usize + 1].push(if over.is_empty() { "-".into() } else { over.join(",") });
    }
    let width = |column: usize| rows.iter().map(|row| row[column].len() + 2).max().unwrap_or(0);
    ((0..rows[0].len()).map(width).sum::<usize>() <= GRID_CHARACTERS).then_some(Content::Columns(rows))
}
