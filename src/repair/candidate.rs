//! A small edit that may be the fix.

use super::site::Site;
use crate::source::{Edit, Node, edited};

/// The longest text that a small edit takes out, puts in or rearranges.
pub const MAX_EDIT_BYTES: usize = 1000;

/// One small edit, which may be a fix.
pub struct Candidate {
    pub edits: Vec<Edit>,
    /// The id of the known mistake that the program has, if this fixes it.
    pub proves: Option<&'static str>,
    /// The lower, the more likely it is what the author meant to write.
    pub(super) cost: i32,
    /// Where it can be switched on in a program that holds other edits too.
    pub(super) site: Option<Site>,
}

impl Candidate {
    pub(super) fn text(&self, source: &str) -> String {
        edited(source, &self.edits)
    }
}

pub struct Proposal {
    pub edits: Vec<Edit>,
    pub cost: i32,
    /// Whether its one edit inserts a whole statement.
    pub is_insertion: bool,
    /// Whether the failure points to it, so that it is worth a build of its own.
    pub is_suspected: bool,
    pub proves: Option<&'static str>,
    /// Whether it only deletes whole statements.
    pub is_deletion: bool,
}

#[derive(Default)]
pub struct Proposals(pub Vec<Proposal>);

impl Proposals {
    pub fn add(&mut self, edits: impl Into<Vec<Edit>>, cost: i32) -> &mut Proposal {
        let edits = edits.into();
        self.0.push(Proposal {
            edits,
            cost,
            is_insertion: false,
            is_suspected: false,
            proves: None,
            is_deletion: false,
        });
        self.0.last_mut().expect("one was just added")
    }

    pub fn replace(&mut self, node: Node, text: impl Into<String>, cost: i32) -> &mut Proposal {
        self.add([Edit::new(node.span(), text)], cost)
    }

    pub fn insert(&mut self, statement: Edit, cost: i32) -> &mut Proposal {
        let proposal = self.add([statement], cost);
        proposal.is_insertion = true;
        proposal
    }
}
