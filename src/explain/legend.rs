//! What a still figure says of itself.

use super::method::{Graph, Table, TableEntry};
use super::{Contest, Stacking};
use crate::problems::StackQuestion;
use crate::stack::Rect;
use crate::words::{count, grouped};

pub const TREE: &str =
    "Read from the bottom up. Two lines meet at each duel, which shows its number and its winner.";
pub const ARROWS: &str = "Red: those who can win the shaded row. An arrow points at the loser of a duel.";
pub const CIRCLE: &str = "the circle closes";
pub const ROW: &str = "the row";

pub fn last_duels(shown: usize, all: usize) -> String {
    format!(
        "Only the last {shown} of the {all} duels are drawn, with the {} people who are left by then.",
        shown + 1
    )
}

pub fn some_rivals(shown: usize, all: usize) -> String {
    format!("Only {shown} of those {all} people are drawn.")
}

pub const TABLE_TITLE: &str = "Dynamic programming: the finished table";
pub const BEATS: &str = "Does i beat j?";
pub const AXES: &str = "i \\ j";
pub const SQUARES: &str = "A dark square is a 1, and a light square is a 0.";

pub fn duel_rules(contest: &Contest) -> String {
    let seating = if contest.is_circle() { "circle" } else { "row" };
    format!(
        "The people stand in a {seating}, in the order of their numbers. Two neighbours may duel, and the loser \
         leaves. You choose the order of the duels. The last one standing wins."
    )
}

pub fn table_name(table: &Table) -> String {
    format!("{}[i][j]", table.words().name)
}

/// What the table holds, who wins, and how the entry that decides about `who` was found.
pub fn table(table: &Table, who: usize, entry: TableEntry) -> Vec<String> {
    let needs = if table.splits(entry).next().is_some() { " Green: what it depends on." } else { "" };
    let key = format!("Yellow: {}.{needs}", table.name(entry));
    vec![table.words().meaning.into(), table.conclusion(), format!("{} {key}", table.deciding_step(who))]
}

pub const HIDDEN: &str = "hidden";

/// `place` counts from 1.
pub fn layer(place: usize, layers: usize) -> String {
    match place {
        1 => "bottom".into(),
        _ if place == layers => "top".into(),
        _ => format!("#{place}"),
    }
}

/// Two lines. The layers count from 1.
pub fn missing_layers(first: usize, last: usize) -> [String; 2] {
    [format!("#{first} to #{last}"), "are left out".into()]
}

pub fn more_steps(more: usize) -> String {
    format!("{} left out, back to the first", count(more as u64, "more step"))
}

pub fn stray(point: &str) -> String {
    format!("The red box: {point}.")
}

pub fn outlines(noun: &str, has_grey: bool) -> String {
    let grey = if has_grey { format!(" The other {noun}s are grey.") } else { String::new() };
    format!("An outline shows all that its {noun} must cover.{grey}")
}

/// What heads the key of the shapes that have no room for a label.
pub fn key(noun: &str, listed: usize, all: usize) -> String {
    let rest =
        (listed < all).then(|| format!(" The key leaves out {} more.", grouped((all - listed) as u64)));
    format!(
        "Each {noun} with no room for a label, and the row and column of one of its cells.{}",
        rest.unwrap_or_default()
    )
}

/// What a reader must know to answer the question of a picture.
pub fn stack_rules(Stacking { family, scene, .. }: &Stacking) -> String {
    let (noun, shape) =
        (family.noun, if scene.is_hollow() { "the border of a rectangle" } else { "a rectangle" });
    let rules = format!(
        "Each {noun} is {shape}. They go down one by one, and each cell shows the last {noun} that covers it."
    );
    match family.question {
        StackQuestion::First { hidden: true } => {
            let all = grouped(u64::from(scene.picture().width()).pow(2));
            format!("{rules} The {noun}s are 1 to {all}. Each is used once, and may be completely hidden.")
        }
        _ => rules,
    }
}

pub fn window_place(label: &str, extent: Rect) -> String {
    let [rows, columns] =
        [("row", extent.rows()), ("column", extent.columns())].map(|(noun, span)| match span.len() {
            1 => format!("{noun} {}", span.end),
            _ => format!("{noun}s {}–{}", span.start + 1, span.end),
        });
    format!("Window {label} covers {rows}, {columns}.")
}

pub fn more_windows(more: usize) -> String {
    format!("The list leaves out {}.", count(more as u64, "more window"))
}

pub fn graph_title(graph: &Graph) -> &'static str {
    if graph.needs_sort() { "The graph and its topological sort" } else { "The graph and its in-degrees" }
}

/// What the graph means, how much of it is `drawn`, and how the method ends.
pub fn graph(graph: &Graph, drawn: usize) -> Vec<String> {
    let noun = graph.stacking.family.noun;
    let mut lines = vec![format!(
        "An edge a → b means that {noun} a must go down before {noun} b. The small number at a node is its \
         in-degree: how many edges point to it."
    )];
    if drawn < graph.names.len() {
        lines[0] += &format!(" Only {drawn} of the {} nodes are drawn.", grouped(graph.names.len() as u64));
    }
    if graph.stacking.first.as_ref().is_some_and(|first| !first.is_empty()) {
        lines.push(format!("A {noun} that shows can have been first if its in-degree is 0."));
    }
    lines.extend(graph.stacking.hidden_colours().map(|hidden| hidden.text));
    if graph.needs_sort() && !graph.turns.is_empty() {
        let taken = graph.order().take(drawn).map(|node| graph.label(node));
        let more = (graph.turns.len() > drawn).then(|| format!("and {} more", graph.turns.len() - drawn));
        let order = Vec::from_iter(taken.chain(more)).join(", ");
        lines.push(format!(
            "Each step takes the smallest number with in-degree 0 and removes its edges: {order}."
        ));
    }
    lines.push(
        graph.ending()
            + if graph.cycle.is_empty() { "" } else { " Red: the cycle, and the cells that give its edges." },
    );
    lines
}
