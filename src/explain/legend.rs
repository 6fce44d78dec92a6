//! What a still figure says of itself.

use crate::words::count;

pub const TREE: &str = "Read upwards: each joint is a duel, with its number, and shows who stays.";
pub const ARROWS: &str = "Red: those who can win the shaded row. An arrow points at the loser of a duel.";
pub const CIRCLE: &str = "the circle closes";

pub fn row(is_circle: bool) -> &'static str {
    if is_circle { "the open row" } else { "the row" }
}

pub fn last_duels(shown: usize, all: usize) -> String {
    format!(
        "These are the last {shown} of the {all} duels, over the {} people who are left by then.",
        shown + 1
    )
}

pub fn some_rivals(shown: usize, all: usize) -> String {
    format!("There is room for {shown} of the {all}.")
}

/// `place` counts from 1.
pub fn layer(place: usize, layers: usize) -> String {
    match place {
        1 => "bottom".into(),
        _ if place == layers => "top".into(),
        _ => format!("#{place}"),
    }
}

pub fn more_layers(more: usize) -> String {
    format!("… {} …", count(more as u64, "more layer"))
}

pub fn more_steps(more: usize) -> String {
    format!("and {}, back to the first", count(more as u64, "more step"))
}

pub fn stray(point: &str, noun: &str, label: &str) -> [String; 2] {
    [format!("The red cell: {point}."), format!("The black outline: {noun} {label}.")]
}
