//! Colour and emphasis. It only ever repeats what the text says.

use std::fmt::Display;

use anstyle::{Ansi256Color, AnsiColor};

use crate::explain::FILLS;

#[derive(Clone, Copy)]
pub struct Style {
    pub colour: bool,
    pub terminal: bool,
}

impl Style {
    fn paint(self, style: anstyle::Style, text: impl Display) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    pub fn bold(self, text: impl Display) -> String {
        self.paint(anstyle::Style::new().bold(), text)
    }

    pub fn good(self, text: impl Display) -> String {
        self.paint(AnsiColor::Green.on_default().bold(), text)
    }

    pub fn bad(self, text: impl Display) -> String {
        self.paint(AnsiColor::Red.on_default().bold(), text)
    }

    pub fn verdict(self, is_good: bool, text: impl Display) -> String {
        if is_good { self.good(text) } else { self.bad(text) }
    }

    pub fn notice(self, text: impl Display) -> String {
        self.paint(AnsiColor::Yellow.on_default().bold(), text)
    }

    /// Black on a pale colour that goes with the shape.
    pub fn shape(self, shape: u32, text: impl Display) -> String {
        const PALE: [u8; 12] = [153, 222, 157, 217, 183, 229, 123, 218, 187, 147, 216, 115];
        self.paint(Ansi256Color(16).on(Ansi256Color(PALE[shape as usize % PALE.len()])), text)
    }
}

/// A pale colour for a page or a figure, on which black text reads well.
pub fn fill(index: usize) -> &'static str {
    const PALE: [&str; FILLS] = [
        "#a9cdf2", "#fbc78d", "#aedfa8", "#f6aeb0", "#cdb9ee", "#f5e58c", "#9be0da", "#f6bfe2", "#d3c3a5",
        "#c9d3dc", "#cfe68a", "#a9b4f5", "#f2a98a", "#86cfae", "#dfa6e8", "#7fb0e0", "#e3b454", "#8fc47a",
        "#e58fa0", "#f7f0d8",
    ];
    PALE[index % PALE.len()]
}
