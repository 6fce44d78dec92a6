//! A statement dropped, moved or added.

use crate::repair::candidate::{Candidates, MAX_EDIT_BYTES};
use crate::repair::context::Context;
use crate::repair::expression::{declared_name, swapped};
use crate::repair::side_effects::is_system_call;
use crate::source::{Edit, Grammar, Node, Role, has_word};

const PRINTING: &str = "printf puts putchar cout print println write";
/// These read and throw away, which is often left over from another way of reading.
const SKIPPING: &str = "getchar ignore nextLine readLine input readline";
/// A statement with more lines is no small edit.
const MAX_MOVED_LINES: usize = 4;

fn is_small(node: Node) -> bool {
    node.is_statement()
        && node.parent().is(Role::Block)
        && node.span().len() <= MAX_EDIT_BYTES
        && node.text().lines().count() <= MAX_MOVED_LINES
}

/// An edit that takes a statement out, with the space or the semicolon that parts it from its neighbour.
fn removal(node: Node) -> Edit {
    let (text, span) = (node.tree.text, node.span());
    if node.is_python() && node.parent().first_part() == Some(node) && node.next_part().is_none() {
        return Edit::new(span, "pass");
    }
    let after = text[span.end..].trim_start_matches(if node.is_python() { &[' ', ';'][..] } else { &[' '] });
    Edit::new(span.start..text.len() - after.len(), "")
}

pub fn statement_dropped<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    let is_result = node.is(Role::Return)
        && node.next_statement().is_none()
        && Some(node.parent().parent()) == node.function();
    if !is_small(node) || is_result {
        return;
    }
    let is_redirection = |it: &Node| it.is(Role::ExpressionStatement) && it.descendants().any(is_system_call);
    let is_litter = node.is(Role::ExpressionStatement)
        && (node.mentions(PRINTING) || node.parts().iter().any(|it| has_word(SKIPPING, it.callee())));
    let cost = if is_litter || is_redirection(&node) {
        12
    } else if node.is(Role::Jump) {
        18
    } else {
        25
    };
    out.add([removal(node)], cost).is_deletion = true;
    // The input and the output are redirected together.
    if let Some(next) = node.next_statement().filter(|next| is_redirection(&node) && is_redirection(next)) {
        out.add([removal(node), removal(next)], cost + 1).is_deletion = true;
    }
}

pub fn statements_swapped<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    let Some(next) = node.next_statement().filter(|&next| is_small(node) && is_small(next)) else { return };
    let mut names = node.descendants().filter(|it| it.is(Role::Name));
    let is_last = matches!(next.role(), Role::Return | Role::Jump);
    if !is_last
        && (names.any(|name| next.mentions(name.text())) || next.descendants().any(|it| it.is(Role::Call)))
    {
        out.add(swapped(node, next), 28);
    }
}

/// The last statement of a block goes after it, or the statement after a block goes into it.
pub fn statement_moved<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    let is_simple = (node.is_loop() || node.is(Role::If))
        && node.child("alternative").is_none()
        && node.kind() != "do_statement";
    let Some((body, outer)) =
        node.body().zip(node.indent()).filter(|_| is_simple && node.parent().is(Role::Block))
    else {
        return;
    };
    let statements = body.statements();
    let Some((&last, inner)) = statements.last().and_then(|last| Some((last, last.indent()?))) else {
        return;
    };
    let reindented = |statement: Node, old: &str, new: &str| {
        let text = format!("\n{old}{}", statement.text()).replace(&format!("\n{old}"), &format!("\n{new}"));
        Edit::new(statement.start() - old.len()..statement.end(), &text[1..])
    };
    let next =
        node.next_statement().filter(|&next| is_small(next)).and_then(|next| Some((next, next.indent()?)));
    if node.is_python() {
        next.into_iter().for_each(|(next, _)| _ = out.add([reindented(next, outer, inner)], 22));
        if statements.len() > 1 && is_small(last) {
            out.add([reindented(last, inner, outer)], 20);
        }
    } else if !body.is(Role::Block) {
        // The braces were forgotten, and the indentation shows it.
        if let Some((next, _)) = next.filter(|&(_, indent)| indent == inner && inner != outer) {
            let head = node.tree.text[..body.start()].trim_end().len();
            out.add([Edit::insert(head, " {"), Edit::insert(next.end(), format!("\n{outer}}}"))], 0);
        }
    } else if statements.len() > 1 && last.is(Role::ExpressionStatement) {
        out.add([removal(last), node.put_after(last.text())], 30);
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
    let name = declared_name(function).map_or("", Node::text);
    if name == "main" || !has_value && !function.is_python() {
        return;
    }
    for node in statements.filter(|it| it.parent().is(Role::Block)) {
        let is_last = node.next_statement().is_none();
        if node.is(Role::ExpressionStatement)
            && (is_last || node.parts().iter().any(|it| it.callee() == name))
        {
            out.add([Edit::insert(node.start(), "return ")], 20);
        }
        if is_last && node.parent().parent() == function && !node.is(Role::Return) {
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
        .filter_map(Node::binary)
        .filter(|[left, sign, _]| sign.text() == "=" && left.is(Role::Subscript));
    let others = locals.map(|it| it.name.text()).chain(stored.map(|[left, ..]| left.text()));
    constants.map(|it| (it, 4)).into_iter().chain(others.map(|it| (it, 16))).collect()
}

/// `break` or `continue` at the end of an `if` within a loop.
pub fn jump_added<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    let is_in_loop =
        node.ancestors().take_while(|it| !it.is(Role::Function) && !it.is(Role::Lambda)).any(Node::is_loop);
    let last = node
        .body()
        .filter(|body| node.is(Role::If) && is_in_loop && body.is(Role::Block))
        .and_then(|it| it.parts().pop());
    if let Some(last) = last.filter(|last| last.is(Role::ExpressionStatement)) {
        out.insert_statement(last.put_after(&node.as_statement("break")), 24);
        out.insert_statement(last.put_after(&node.as_statement("continue")), 28);
    }
}
