//! A statement dropped, moved or added.

use crate::repair::candidate::Candidates;
use crate::repair::change::MAX_EDIT_BYTES;
use crate::repair::context::Context;
use crate::repair::expression::swapped;
use crate::repair::purpose;
use crate::repair::side_effects::is_system_call;
use crate::source::{Edit, Grammar, Node, Role, has_word};

const PRINTING: &str = "printf puts putchar cout print println write";
/// These read and throw away, which is often left over from another way of reading.
const SKIPPING: &str = "getchar ignore nextLine readLine input readline";
/// The most lines of a statement that is dropped or moved.
const MAX_MOVED_LINES: usize = 4;
/// The most `if`s that get an `else` at once.
const MAX_ROW: usize = 8;
/// For an array that is declared before its length is known.
const LARGE_LENGTH: &str = "100005";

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
        _ if node.is_loop() && node.body().is_some_and(|it| it.mentions(PRINTING) && !it.is(Role::Block)) => {
            13
        }
        _ => 25,
    };
    out.add([removal(node)], cost).is_deletion = true;
    // The input and the output are redirected together.
    if let Some(next) = node.next_statement().filter(|next| is_redirection(&node) && is_redirection(next)) {
        out.add([removal(node), removal(next)], cost + 1).is_deletion = true;
    }
}

/// Two statements change places. A large one stays where it is, and the other goes round it.
pub fn statements_swapped<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    let is_movable = |it: &Node| {
        (it.is_statement() || it.is(Role::Block)) && !matches!(it.role(), Role::Return | Role::Jump)
    };
    let Some(next) = node.next_statement().filter(|next| is_movable(&node) && is_movable(next)) else {
        return;
    };
    let is_related = |it: Node| it.is(Role::Call) || it.is(Role::Name) && node.mentions(it.text());
    let is_line = |it: Node| it.is(Role::ExpressionStatement) && is_small(it) && !it.is_python();
    let edits = match (is_small(node), is_small(next)) {
        (true, true) if next.descendants().any(is_related) => swapped(node, next),
        (true, false) if is_line(node) => vec![removal(node), next.put_after(node.text())],
        (false, true) if is_line(next) => vec![node.put_before(next.text()), removal(next)],
        _ => return,
    };
    out.add(edits, if is_small(node) && is_small(next) { 28 } else { 34 });
}

/// The first or the last statement of a block goes out of it, the first goes to its end, or the next one goes into it.
pub fn statement_moved<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    let is_simple = node.is_loop() && node.kind() != "do_statement" || node.is(Role::If);
    let is_movable = is_simple && node.child("alternative").is_none() && node.parent().is(Role::Block);
    let Some(body) = node.body().filter(|_| is_movable) else { return };
    let statements = body.statements();
    let Some(&last) = statements.last() else { return };
    let indents = node.indent().zip(last.indent());
    let Some((outer, inner)) = indents.or((!node.is_python()).then_some(("", ""))) else { return };
    let reindented = |statement: Node, old: &str, new: &str| {
        let text = format!("\n{old}{}", statement.text()).replace(&format!("\n{old}"), &format!("\n{new}"));
        Edit::new(statement.start() - old.len()..statement.end(), &text[1..])
    };
    let next = node
        .next_statement()
        .filter(|&next| is_small(next) && (next.indent().is_some() || !node.is_python()));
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
        // The braces were forgotten. The indentation may show it.
        if let Some(next) = next.filter(|it| !it.is(Role::Return)) {
            let cost = if next.indent() == Some(inner) && inner != outer { 0 } else { 30 };
            let head = node.tree.text[..body.start()].trim_end().len();
            out.add([Edit::insert(head, " {"), Edit::insert(next.end(), format!("\n{outer}}}"))], cost);
        }
    } else {
        let moved =
            |it: Node, old: &str, new: &str| it.text().replace(&format!("\n{old}"), &format!("\n{new}"));
        if statements.len() > 1 && is_small(last) && !last.is(Role::Jump) {
            out.add([removal(last), node.put_after(&moved(last, inner, outer))], 30);
        }
        if node.is_loop() && statements.len() > 1 && first.is(Role::ExpressionStatement) && is_small(first) {
            out.add([removal(first), last.put_after(first.text())], 32);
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

/// `break`, `continue` or `return` at the end of what an `if` guards, and `break` at the end of a `case`.
pub fn jump_added<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    let (parent, function) = (node.parent(), node.function());
    let is_last =
        node.is(Role::ExpressionStatement) && (!parent.is(Role::Block) || node.next_part().is_none());
    if is_last && parent.kind() == "case_statement" && node.next_part().is_none() {
        out.append_statement(node, "break;", 6);
    }
    let guarded = if parent.is(Role::Block) { parent } else { node };
    if !is_last || guarded.field() != "consequence" && guarded.parent().kind() != "else_clause" {
        return;
    }
    let is_in_loop = node.ancestors().find(|it| it.is_loop()).is_some_and(|it| it.function() == function);
    let end = match function.and_then(|it| it.child("type")).map(Node::text) {
        Some("void") => Some("return"),
        _ => function.filter(|it| it.name() == "main" && it.is_cpp()).map(|_| "return 0"),
    };
    let jumps = [("break", 24), ("continue", 28)].into_iter().filter(|_| is_in_loop);
    for (jump, cost) in jumps.chain(end.filter(|_| node.mentions(PRINTING)).map(|it| (it, 26))) {
        out.append_statement(node, &node.as_statement(jump), cost);
    }
}

/// `else` before the statement that follows an `if`, or before each `if` of a row of them.
pub fn else_added<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    let next = |it: &Node<'a>| {
        it.next_statement()
            .filter(|next| it.lacks_else() && (next.is(Role::If) || is_small(*next) && !it.is_python()))
    };
    let added = |it: &Node| Edit::insert(it.start(), if it.is_python() { "el" } else { "else " });
    let row = Vec::from_iter(std::iter::successors(next(&node), next).take(MAX_ROW));
    let ifs = row.iter().take_while(|it| it.is(Role::If)).count();
    for length in
        [1, ifs].into_iter().filter(|&it| it > 0 && row.first().is_some_and(|it| !it.is(Role::Return)))
    {
        // The edit reaches back to the first `if`, since the switch must hold that too.
        let edits = [Edit::insert(node.start(), "")].into_iter().chain(row[..length].iter().map(added));
        out.add(Vec::from_iter(edits), if ifs > 0 { 16 } else { 24 });
    }
}

/// A value is used above the `scanf` or `cin` that reads it, for instance as the length of an array.
pub fn read_moved_up<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    if !node.is(Role::ExpressionStatement) || !is_small(node) || !node.mentions("scanf cin") {
        return;
    }
    let variables = &context.variables;
    let read = node
        .descendants()
        .filter_map(|it| variables.named(it))
        .filter(|it| it.depth == 0 && it.initial.is_none());
    let is_early = |it: &Node| {
        it.end() < node.start()
            && !it.is_assigned()
            && it.parent().operator() != ">>"
            && !it.parent().text().starts_with('&')
    };
    for (variable, first) in
        read.filter_map(|it| Some((it, variables.uses(it, node).next().filter(is_early)?)))
    {
        let Some(user) = first.ancestors().find(|it| it.parent() == node.parent()) else { continue };
        let edits = match user.contains(variable.name) {
            false => vec![user.put_before(node.text()), removal(node)],
            true if variables.is_size(first) => vec![Edit::new(first.span(), LARGE_LENGTH)],
            true => continue,
        };
        let candidate = out.add(edits, -4);
        candidate.is_suspected = true;
        candidate.is_for_trap(purpose::USED_TOO_EARLY);
    }
}
