//! The table of the kinds of edit. Each is a function that is shown every node, and proposes edits of it.
//!
//! A proposal's cost says how unlikely it is to be what the author meant. The commonest slips cost about 10.

mod constants;
mod loops;
mod names;
mod operands;
mod operators;
mod resets;
mod statements;
mod strings;
mod traps;

use super::Context;
use super::expression::declared_name;
use crate::source::{Edit, Node, Role};
pub use strings::phrases;

/// The longest text that a small edit takes out, puts in or rearranges.
const MAX_EDIT_BYTES: usize = 1000;

pub type Kind = for<'a> fn(Node<'a>, &Context<'a>, &mut Proposals);

pub const KINDS: &[Kind] = &[
    operators::another_operator,
    operators::another_word,
    operators::another_increment,
    operators::negation,
    operators::parentheses,
    operands::one_more_or_less,
    operands::operand_dropped,
    operands::operand_added,
    operands::operands_swapped,
    operands::indices_shifted,
    operands::edge_added_once,
    names::another_name,
    names::another_member,
    names::names_swapped,
    names::name_for_number,
    constants::another_number,
    constants::another_character,
    constants::larger_array,
    constants::wider_type,
    strings::words_of_the_answer,
    strings::another_separator,
    statements::statement_dropped,
    statements::statements_swapped,
    statements::statement_moved,
    statements::return_added,
    statements::jump_added,
    resets::reset_added,
    resets::initial_value,
    loops::loop_reversed,
    loops::loops_swapped,
    loops::range_shifted,
    traps::shared_rows,
    traps::string_identity,
    traps::digit_for_number,
    traps::stray_semicolon,
];

/// A call of one of these names a file or starts a process. It may be deleted, but never changed.
const SYSTEM_CALLS: &str = "open fopen freopen fopen_s freopen_s creat ifstream ofstream fstream unlink rmdir system \
                            popen fork kill execl execlp execv execvp File FileReader FileWriter FileInputStream \
                            FileOutputStream RandomAccessFile Files Path Paths Runtime ProcessBuilder os subprocess \
                            shutil pathlib filesystem exec eval";
/// These do so only when they are given a string.
const CALLS_WITH_A_PATH: [&str; 4] = ["remove", "rename", "PrintWriter", "PrintStream"];

pub struct Proposal {
    pub edits: Vec<Edit>,
    pub cost: i32,
    /// Whether its one edit inserts a whole statement.
    pub is_insertion: bool,
    /// Whether the failure points to it, so that it is worth a build of its own.
    pub is_suspected: bool,
    pub proves: Option<&'static str>,
    /// Whether it only deletes whole statements.
    is_deletion: bool,
}

#[derive(Default)]
pub struct Proposals(Vec<Proposal>);

impl Proposals {
    /// All that these kinds propose. `None` if it was cancelled.
    pub fn of(kinds: &[Kind], context: &Context, cancel: &dyn Fn() -> bool) -> Option<Vec<Proposal>> {
        let calls = context.reachable.iter().filter(|&&node| is_system_call(node));
        let mut protected = Vec::from_iter(calls.map(|call| call.span()));
        protected.dedup_by(|inner, outer| inner.end <= outer.end);
        let touches = |edit: &Edit| {
            let next = protected.get(protected.partition_point(|call| call.end <= edit.span.start));
            next.is_some_and(|call| call.start < edit.span.end)
        };
        let is_small = |edit: &Edit| edit.span.len().max(edit.text.len()) <= MAX_EDIT_BYTES;
        let is_allowed = |it: &Proposal| {
            it.edits.iter().all(is_small) && (it.is_deletion || !it.edits.iter().any(touches))
        };
        let (mut allowed, mut proposals) = (Vec::new(), Self::default());
        for kind in kinds {
            for &node in &context.reachable {
                if cancel() {
                    return None;
                }
                kind(node, context, &mut proposals);
                allowed.extend(proposals.0.drain(..).filter(is_allowed));
            }
        }
        Some(allowed)
    }

    fn add(&mut self, edits: impl Into<Vec<Edit>>, cost: i32) -> &mut Proposal {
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

    fn replace(&mut self, node: Node, text: impl Into<String>, cost: i32) -> &mut Proposal {
        self.add([Edit::new(node.span(), text)], cost)
    }

    fn insert(&mut self, statement: Edit, cost: i32) -> &mut Proposal {
        let proposal = self.add([statement], cost);
        proposal.is_insertion = true;
        proposal
    }
}

fn is_system_call(node: Node) -> bool {
    let called = match node.role() {
        Role::Call => node.children().take_while(|it| it.field() != "arguments").collect(),
        Role::Declaration => Vec::from_iter(node.child("type").filter(|_| node.text().contains(['(', '{']))),
        _ => return false,
    };
    // In `open(0).read().split()`, only the innermost call opens a file.
    let mut words = called.iter().flat_map(|it| it.descendants()).filter(|it| it.is_leaf());
    let is_outer =
        called.iter().flat_map(|it| it.descendants()).any(|it| it.is(Role::Call)) && node.callee() != "exec";
    let has_path = || node.arguments().first().is_some_and(|it| it.is(Role::String));
    !is_outer
        && words.any(|word| {
            SYSTEM_CALLS.split_whitespace().any(|it| it == word.text())
                || CALLS_WITH_A_PATH.contains(&word.text()) && has_path()
        })
}

/// Whether this is a name where it is declared, or lies in a type.
fn is_declared_here(node: Node) -> bool {
    let parent = node.parent();
    let is_name = node.field() == "declarator" || node.field() == "name" && !parent.is(Role::Call);
    is_name && (declared_name(parent) == Some(node) || parent.is(Role::ForEach))
        || parent.kind().ends_with("parameters")
}
