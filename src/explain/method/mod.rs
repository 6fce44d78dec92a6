//! The textbook solution, worked through one case, so that a student can set it beside their own.

mod duels;
mod stacks;

use anyhow::Result;
use serde::Serialize;

use super::Explanation;
use crate::stack::Step;
use crate::words::count;

pub struct Method {
    pub sections: Vec<Section>,
    pub working: Working,
}

/// What the sections show, for programs to read.
pub enum Working {
    /// Digit `d` of a person's string, from 1: whether they can meet whoever stands `d` seats on.
    Circle {
        meet: Vec<String>,
    },
    /// Digit `j` of person `i`'s string: whether `i` can win the stretch between `i` and `j`.
    Row {
        clears: Vec<String>,
    },
    Sort {
        demands: Vec<Step>,
        placed: Vec<u32>,
        stuck: Vec<u32>,
    },
    /// A stray cell ends the method before it has any demands.
    Stray,
}

#[derive(Serialize)]
pub struct Section {
    pub title: String,
    pub blocks: Vec<Block>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Block {
    Paragraph(String),
    /// Lines of a formula, to be shown as they are.
    Rule(String),
    /// A square table of 0 and 1, a string a row. Its rows and columns are numbered from 1.
    Digits {
        corner: &'static str,
        rows: Vec<String>,
    },
    Table {
        head: Vec<String>,
        rows: Vec<Vec<String>>,
    },
}

impl Explanation<'_> {
    /// For a case within [`super::DRAWN`]. Lists are cut after `most` rows, and say so.
    pub fn method(&self, most: usize) -> Result<Method> {
        match self {
            Self::Contest(contest) => Ok(duels::method(contest)),
            Self::Stacking(stacking) => stacks::method(stacking, most),
        }
    }
}

impl Section {
    fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new() }
    }

    fn with(mut self, block: Block) -> Self {
        self.blocks.push(block);
        self
    }

    fn say(self, text: impl Into<String>) -> Self {
        self.with(Block::Paragraph(text.into()))
    }

    fn list<const N: usize>(
        self,
        head: [&str; N],
        rows: impl ExactSizeIterator<Item = [String; N]>,
        most: usize,
    ) -> Self {
        let more = rows.len().saturating_sub(most) as u64;
        let section = match rows.len() {
            0 => self,
            _ => self.with(Block::Table {
                head: head.map(String::from).into(),
                rows: rows.take(most).map(Vec::from).collect(),
            }),
        };
        if more == 0 { section } else { section.say(format!("{} left out here.", count(more, "more line"))) }
    }
}
