//! A statement dropped, moved or added.

use crate::repair::candidate::Candidates;
use crate::repair::change::MAX_EDIT_BYTES;
use crate::repair::context::Context;
use crate::repair::expression::swapped;
use crate::repair::side_effects::is_system_call;
use crate::source::{Edit, Grammar, Node, Role, has_word};

const PRINTING: &str = "printf puts putchar cout print println write";
/// These read and throw away, which is often left over from another way of reading.
const SKIPPING: &str = "getchar ignore nextLine readLine input readline";
/// The most lines of a statement that is dropped or moved.
const MAX_MOVED_LINES: usize = 4;

fn is_small(node: Node) -> bool {
    let is_short = || node.span().len() <= MAX_EDIT_BYTES && node.text().lines().count() <= MAX_MOVED_LINES;
    node.is_statement() && node.parent().is(Role::Block) && is_short()
}

/// An edit that takes a statement out, with the space or the semicolon that parts it from its neighbour.
pub fn removal(node: Node) -> Edit {
    let (text, span) = (node.tree.text, node.span());
    if node.is_python() && node.parent().first_part() == Some(node) && node.next_part().is_none() {
        return Edit::new(span, "pass");
    }
    let after = text[span.end..].trim_start_matches(if node.is_python() { &[' ', ';'][..] } else { &[' '] });
    Edit::new(span.start..text.len() - after.len(), "")
}

fn ends_function(statement: Node) -> bool {
    statement.next_statement().is_none() && Some(statement.parent().parent()) == statement.function()
}

pub fn statement_dropped<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    if !is_small(node) || node.is(Role::Return) && ends_function(node) {
        return;
    }
    let is_redirection = |it: &Node| it.is(Role::ExpressionStatement) && it.descendants().any(is_system_call);
    let is_litter = node.mentions(PRINTING) || node.children().any(|it| has_word(SKIPPING, it.callee()));
    let cost = match node.role() {
        Role::ExpressionStatement if is_litter || is_redirection(&node) => 12,
        Role::Jump => 18,
        _ => 25,
    };
    out.add([removal(node)], cost).is_deletion = true;
    // The input and the output are redirected together.
    if let Some(next) = node.next_statement().filter(|next| is_redirection(&node) && is_redirection(next)) {
        out.add([removal(node), removal(next)], cost + 1).is_deletion = true;
    }
}

pub fn statements_swapped<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    let Some(next) = node.next_statement().filter(|&next| is_small(node) && is_small(next)) else { return };
    let is_related = |it: Node| it.is(Role::Call) || it.is(Role::Name) && node.mentions(it.text());
    if !matches!(next.role(), Role::Return | Role::Jump) && next.descendants().any(is_related) {
        out.add(swapped(node, next), 28);
    }
}

/// The first or the last statement of a block goes out of it, or the statement after a block goes into it.
pub fn statement_moved<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    let is_simple = node.is_loop() && node.kind() != "do_statement" || node.is(Role::If);
    let is_movable = is_simple && node.child("alternative").is_none() && node.parent().is(Role::Block);
    let Some(body) = node.body().filter(|_| is_movable) else { return };
    let statements = body.statements();
    let Some(&last) = statements.last() else { return };
    let Some((outer, inner)) = node.indent().zip(last.indent()) else { return };
    let reindented = |statement: Node, old: &str, new: &str| {
        let text = format!("\n{old}{}", statement.text()).replace(&format!("\n{old}"), &format!("\n{new}"));
        Edit::new(statement.start() - old.len()..statement.end(), &text[1..])
    };
    let next = node.next_statement().filter(|&next| is_small(next) && next.indent().is_some());
    let first = statements[0];
    let is_start = first.is(Role::Declaration) || first.first_part().is_some_and(|it| it.operator() == "=");
    let is_constant = || first.descendants().filter(|it| it.is(Role::Name)).count() == 1;
    if node.is_loop() && statements.len() > 1 && is_start && is_constant() {
        out.add([node.put_before(first.text()), removal(first)], 24);
    }
    if node.is_python() {
        next.into_iter().for_each(|next| _ = out.add([reindented(next, outer, inner)], 22));
        if statements.len() > 1 && is_small(last) {
            out.add([reindented(last, inner, outer)], 20);
        }
    } else if !body.is(Role::Block) {
        // The braces were forgotten, and the indentation shows it.
        if let Some(next) = next.filter(|it| it.indent() == Some(inner) && inner != outer) {
            let head = node.tree.text[..body.start()].trim_end().len();
            out.add([Edit::insert(head, " {"), Edit::insert(next.end(), format!("\n{outer}}}"))], 0);
        }
    } else {
        let moved = |it: Node, old, new| reindented(it, old, new).text.trim_start().to_owned();
        if statements.len() > 1 && is_small(last) && !last.is(Role::Jump) {
            out.add([removal(last), node.put_after(&moved(last, inner, outer))], 30);
        }
        if let Some(next) = next.filter(|it| {
            !it.is_loop() && !it.is(Role::Return) && !matches!(last.role(), Role::Jump | Role::Return)
        }) {
            out.add([last.put_after(&moved(next, outer, inner)), removal(next)], 34);
        }
    }
}

/// `return` before a call whose value is lost, or a value at the end of a function.
pub fn return_added<'a>(function: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    if !function.is(Role::Function) && !function.is(Role::Lambda) {
        return;
    }
    let statements = function.descendants().filter(|it| it.is_statement() && it.function() == Some(function));
    let has_value = statements.clone().any(|it| it.is(Role::Return) && it.first_part().is_some())
        || function.child("type").is_some_and(|it| it.text() != "void") && function.is_cpp();
    let name = function.name();
    if name == "main" || !has_value && !function.is_python() {
        return;
    }
    for node in statements.filter(|it| it.parent().is(Role::Block)) {
        let is_result = node.next_statement().is_none() || node.children().any(|it| it.callee() == name);
        if node.is(Role::ExpressionStatement) && is_result {
            out.add([Edit::insert(node.start(), "return ")], 20);
        }
        if ends_function(node) && !node.is(Role::Return) {
            for (value, cost) in results(node, context) {
                let cost = if has_value { cost } else { cost + 14 };
                out.insert_statement(node.put_after(&node.as_statement(&format!("return {value}"))), cost);
            }
        }
    }
}

/// What a function might return after its last statement, each with a cost.
fn results<'a>(last: Node<'a>, context: &Context<'a>) -> Vec<(&'a str, i32)> {
    let (body, root) = (last.parent(), last.tree.root());
    let constants = match last.tree.grammar {
        Grammar::Python => ["True", "False"],
        _ if root.mentions("true false") => ["true", "false"],
        _ => ["1", "0"],
    };
    let locals = [body.parent(), body].into_iter().flat_map(|it| context.variables.declared_in(it, last));
    let stored = body
        .descendants()
        .filter(|it| it.is(Role::Subscript) && it.is_assigned() && it.parent().operator() == "=");
    let others = locals.map(|it| it.name).chain(stored).map(Node::text);
    constants.map(|it| (it, 4)).into_iter().chain(others.map(|it| (it, 16))).collect()
}

/// `break` or `continue` at the end of an `if` within a loop.
pub fn jump_added<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    let is_last =
        node.is(Role::ExpressionStatement) && node.parent().is(Role::Block) && node.next_part().is_none();
    let is_guarded = node.parent().field() == "consequence" && node.parent().parent().is(Role::If);
    let nearest_loop = || node.ancestors().find(|it| it.is_loop());
    if is_last && is_guarded && nearest_loop().is_some_and(|it| it.function() == node.function()) {
        out.insert_statement(node.put_after(&node.as_statement("break")), 24);
        out.insert_statement(node.put_after(&node.as_statement("continue")), 28);
    }
}
