//! A small edit that may be the fix.

use super::purpose::{EXTRA_OUTPUT, PROMPT};
use super::site::{Form, Site};
use crate::source::{Edit, Node, Role};

/// The cost of an edit that the outputs ask for, which comes before any guess.
pub const SURE: i32 = -30;

#[derive(Default)]
pub struct Candidate {
    pub edits: Vec<Edit>,
    /// The id of the known mistake that the program has, if this fixes it.
    pub proves: Option<&'static str>,
    /// What it is for, in a sentence, where its kind tells.
    pub purpose: Option<&'static str>,
    /// Whether it changes only what is printed.
    pub is_output: bool,
    /// Whether the source alone shows the mistake, as it would show a compiler that warns.
    pub is_evident: bool,
    /// How unlikely it is to be what the author meant to write. The commonest slips cost about 10.
    pub(super) cost: i32,
    /// Where it can be switched on in a program that holds other edits too.
    pub(super) site: Option<Site>,
    /// Whether the failure points to it, so that it is worth a build of its own.
    pub(super) is_suspected: bool,
    /// Whether it only deletes whole statements.
    pub(super) is_deletion: bool,
}

impl Candidate {
    /// Whether the two outputs, side by side, show that it is needed.
    pub fn is_asked_for(&self) -> bool {
        self.is_output && self.is_suspected
    }

    /// Whether it changes the text of a print, rather than take a print away.
    pub fn is_rewording(&self) -> bool {
        self.is_output && !matches!(self.purpose, Some(PROMPT | EXTRA_OUTPUT))
    }

    pub fn needs_own_build(&self) -> bool {
        self.site.is_none()
    }

    pub(super) fn is_for_trap(&mut self, purpose: &'static str) {
        (self.purpose, self.is_evident) = (Some(purpose), true);
    }

    pub(super) fn is_for_output(&mut self, purpose: &'static str) {
        (self.purpose, self.is_output, self.is_suspected) = (Some(purpose), true, self.cost < 0);
    }
}

#[derive(Default)]
pub struct Candidates(pub Vec<Candidate>);

impl Candidates {
    pub fn add(&mut self, edits: impl Into<Vec<Edit>>, cost: i32) -> &mut Candidate {
        self.0.push(Candidate { edits: edits.into(), cost, ..Candidate::default() });
        self.0.last_mut().expect("one was just added")
    }

    /// Adds one for each of these texts.
    pub fn replace(&mut self, node: Node, texts: impl IntoIterator<Item: Into<String>>, cost: i32) {
        texts.into_iter().for_each(|text| _ = self.add([Edit::new(node.span(), text)], cost));
    }

    pub fn insert_statement(&mut self, statement: Edit, cost: i32) -> &mut Candidate {
        let site = Site { span: statement.span.clone(), form: Form::Insertion };
        let candidate = self.add([statement], cost);
        candidate.site = Some(site);
        candidate
    }

    /// Runs a new statement after this one, with braces around the two if there were none.
    pub fn append_statement(&mut self, node: Node, statement: &str, cost: i32) -> &mut Candidate {
        if node.parent().is(Role::Block) || node.parent().kind() == "case_statement" {
            self.insert_statement(node.put_after(statement), cost)
        } else {
            self.add(
                [Edit::insert(node.start(), "{ "), Edit::insert(node.end(), format!(" {statement} }}"))],
                cost,
            )
        }
    }

    pub fn output(&mut self, edits: impl Into<Vec<Edit>>, cost: i32, purpose: &'static str) {
        self.add(edits, cost).is_for_output(purpose);
    }
}
