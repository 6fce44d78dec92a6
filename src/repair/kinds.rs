//! The table of the kinds of edit. Each is a function that is shown every node that can run, and proposes edits of it.

mod calls;
mod constants;
mod formats;
mod guards;
mod loops;
mod names;
mod operands;
mod operators;
mod output;
mod resets;
mod spacing;
mod specifiers;
mod statements;
mod strings;
mod templates;
mod traps;
mod types;

use super::candidate::{Candidate, Candidates};
use super::change::MAX_EDIT_BYTES;
use super::context::Context;
use super::side_effects::is_system_call;
use crate::source::{Edit, Node};

pub type Mutator = for<'a> fn(Node<'a>, &Context<'a>, &mut Candidates);

pub const KINDS: &[Mutator] = &[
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
    constants::far_start,
    constants::known_number,
    types::wider_type,
    types::wider_operand,
    strings::words_of_the_answer,
    strings::another_separator,
    strings::string_ended,
    strings::line_break_dropped,
    statements::statement_dropped,
    statements::statements_swapped,
    statements::statement_moved,
    statements::return_added,
    statements::jump_added,
    statements::else_added,
    statements::read_moved_up,
    resets::reset_added,
    resets::initial_value,
    resets::whole_array_set,
    resets::mark_undone,
    loops::loop_reversed,
    loops::loops_swapped,
    loops::range_shifted,
    loops::step_added,
    traps::shared_rows,
    traps::string_identity,
    traps::digit_for_number,
    traps::stray_semicolon,
    traps::digits_read_apart,
    traps::chained_comparison,
    traps::bare_alternative,
    traps::square,
    traps::exit_status,
    guards::guard_added,
    guards::bound_first,
    guards::all_operators,
    guards::character_skipped,
    guards::character_added,
    guards::comparison_borrowed,
    calls::sign_dropped,
    calls::text_converted,
    calls::line_stripped,
    calls::rest_of_line,
    calls::whole_line,
    calls::real_absolute,
    output::print_dropped,
    output::print_reworded,
    output::list_unpacked,
    output::value_dropped,
    spacing::another_ending,
    spacing::line_ended,
    spacing::last_separator,
    formats::another_format,
    templates::print_retemplated,
    templates::print_added,
    specifiers::address_taken,
    specifiers::specifier_of_the_type,
    specifiers::argument_added,
    specifiers::format_of_the_input,
    specifiers::argument_moved,
    specifiers::read_counted,
    specifiers::read_added,
];

/// All that these kinds propose. `None` if it was cancelled.
pub fn proposals(kinds: &[Mutator], context: &Context, cancel: &dyn Fn() -> bool) -> Option<Vec<Candidate>> {
    let calls = context.reachable.iter().filter(|&&node| is_system_call(node));
    let mut protected = Vec::from_iter(calls.map(|call| call.span()));
    protected.dedup_by(|inner, outer| inner.end <= outer.end);
    let touches = |edit: &Edit| {
        let next = protected.get(protected.partition_point(|call| call.end <= edit.span.start));
        next.is_some_and(|call| call.start < edit.span.end)
    };
    let is_small = |edit: &Edit| edit.span.len().max(edit.text.len()) <= MAX_EDIT_BYTES;
    let is_allowed = |it: &Candidate| {
        !it.edits.is_empty()
            && it.edits.iter().all(is_small)
            && (it.is_deletion || !it.edits.iter().any(touches))
    };
    let (mut allowed, mut proposed) = (Vec::new(), Candidates::default());
    for (kind, &node) in kinds.iter().flat_map(|kind| context.reachable.iter().map(move |node| (kind, node)))
    {
        if cancel() {
            return None;
        }
        kind(node, context, &mut proposed);
        allowed.extend(proposed.0.drain(..).filter(is_allowed));
    }
    Some(allowed)
}
