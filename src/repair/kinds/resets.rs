//! A variable that keeps its value from the last case, or never had one.

use crate::repair::candidate::Candidates;
use crate::repair::context::Context;
use crate::repair::expression::ORDERINGS;
use crate::repair::purpose;
use crate::repair::site::Site;
use crate::repair::variables::{Element, Variable};
use crate::source::{Edit, Grammar, Node, Role, has_word};

const CLEARING: &str = "memset clear fill assign reset";
/// Calls that change the container that they are called on.
const CHANGING: &str = "push push_back emplace emplace_back pb insert add append offer put set update extend";
/// How a mark is set, and how it is taken away.
const UNDOING: [(&str, &str); 5] = [
    (".add(", ".remove("),
    (".insert(", ".erase("),
    ("= true", "= false"),
    ("= True", "= False"),
    ("] = 1", "] = 0"),
];

/// Whether this mention changes the variable, other than by reading the input into it.
fn is_changed(mention: Node) -> bool {
    let is_base =
        |it: &Node| matches!(it.role(), Role::Subscript | Role::Member) && it.start() == mention.start();
    let whole = mention.ancestors().take_while(is_base).last().unwrap_or(mention);
    whole.is_assigned() || whole.field() != "arguments" && has_word(CHANGING, whole.parent().callee())
}

/// Statements that give it the value that it starts with.
fn resets(variable: &Variable, at: Node) -> Vec<String> {
    let Variable { name, type_name, depth, initial, .. } = *variable;
    let is_array = name.parent().kind() == "array_declarator";
    let (name, equals) = (name.text(), at.spaced("="));
    let again = initial.filter(|it| !it.is(Role::Arguments) && (at.is_python() || !it.is(Role::List)));
    let again = again.map(|initial| format!("{name}{equals}{}", initial.text()));
    let is_container = type_name.contains('<') || type_name == "string";
    let clear = if type_name.contains("bitset") { "reset" } else { "clear" };
    let (cleared, rows) = (format!("{name}.{clear}()"), format!("for (auto &row : {name}) row.{clear}()"));
    let is_adapter = is_container && (type_name.contains("queue") || type_name.contains("stack"));
    let values = if variable.element == Element::Boolean { ["false", "true"] } else { ["0", "1"] };
    let statements = match at.tree.grammar {
        // An assignment within another function would make a new variable.
        Grammar::Python if variable.name.function() != at.function() => vec![cleared],
        Grammar::Java if is_container && type_name.ends_with(']') => {
            vec![format!("for ({} row : {name}) row.clear()", type_name.trim_end_matches("[]"))]
        }
        Grammar::Cpp if is_container && is_array => vec![rows],
        Grammar::Cpp if is_array => {
            ["0", "-1"].map(|it| format!("memset({name}, {it}, sizeof({name}))")).into()
        }
        Grammar::Cpp if is_adapter => vec![format!("while (!{name}.empty()) {name}.pop()")],
        Grammar::Cpp if is_container && depth > 1 => vec![cleared, rows],
        _ if is_container => vec![cleared],
        _ if again.is_some() || depth > 0 || at.is_python() => Vec::from_iter(again),
        _ => values.map(|value| format!("{name}{equals}{value}")).into(),
    };
    statements.iter().map(|statement| at.as_statement(statement)).collect()
}

/// Where a case begins, or another round of a loop, or a call.
pub fn reset_added<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let (variables, is_function) = (&context.variables, node.is(Role::Function));
    let Some(body) = node.body().filter(|it| it.is(Role::Block) && (node.is_loop() || is_function)) else {
        return;
    };
    let statements = body.parts();
    // A new reset goes beside those that are there.
    let beside = statements.iter().find(|it| it.is(Role::ExpressionStatement) && it.mentions(CLEARING));
    let start = statements.iter().find(|it| !it.is(Role::Declaration) || node.is_loop());
    let Some(&first) = beside.or(start) else { return };
    let depth = node.ancestors().take_while(|it| !it.is(Role::Function)).filter(|it| it.is_loop()).count();
    let cost = if beside.is_some() { 10 } else { 14 + 4 * depth as i32 + 3 * i32::from(is_function) };
    let calls = depth == 0 && body.descendants().any(|it| it.is(Role::Call));
    let is_in_head =
        |change: &Node| change.ancestors().take(3).any(|it| it.has_field("update initializer init"));
    let is_reached =
        |it: &Node| beside.is_some() || body.contains(*it) || calls && it.function() != first.function();
    let is_reset = |it: &Node| it.parent().operator() == "=" && it.parent().parent().parent() == body;
    for variable in variables.in_scope(first).filter(|it| !it.is_constant && !node.contains(it.name)) {
        let changes = Vec::from_iter(variables.uses(variable, first).filter(|&it| is_changed(it)));
        if changes.iter().all(is_in_head) || !changes.iter().any(is_reached) {
            continue;
        }
        // A reset that is there, and is faulty, is better changed.
        let is_cleared = |it: Node| {
            let call = it.parent().parent();
            call.parent().parent() == body
                && call.arguments().first() == Some(&it)
                && call.arguments().get(1).is_some_and(|it| it.integer().is_some())
        };
        let cost = cost
            + 16 * i32::from(changes.iter().any(is_reset))
            + 40 * i32::from(variables.uses(variable, first).any(is_cleared));
        // A table that no case clears is the likeliest.
        let cost =
            cost - 10 * i32::from(depth == 0 && !is_function && beside.is_none() && variable.depth > 1);
        for (statement, cost) in resets(variable, first).iter().zip(cost..) {
            let candidate = out.insert_statement(first.put_before(statement), cost);
            if statement.starts_with("memset") && !node.tree.root().mentions("memset") {
                candidate.edits.extend(node.header("string"));
            }
        }
    }
}

/// `int count = 0;` for `int count;`, where the first use needs a value.
pub fn initial_value<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let is_local =
        node.field() == "declarator" && node.parent().is(Role::Declaration) && node.function().is_some();
    let is_bare = node.is(Role::Name) || node.kind() == "array_declarator";
    let name = node.descendants().find(|it| it.is(Role::Name)).filter(|_| is_local && is_bare);
    let Some(variable) = name.and_then(|name| context.variables.named(name)) else { return };
    let Some(first) = context.variables.uses(variable, node).next().filter(|_| variable.is_plain()) else {
        return;
    };
    let statement = first.ancestors().find(|it| it.is_statement() || it.is_condition()).unwrap_or(first);
    let is_read = statement.mentions("scanf cin memset gets fgets getline");
    let is_in_branch = first.ancestors().take_while(|&it| it != variable.scope).any(|it| it.is(Role::If));
    let is_own_start = first.next_part().is_some_and(|it| it.mentions(first.text()));
    let is_set =
        first.parent().operator() == "=" && first.field() == "left" && !is_in_branch && !is_own_start;
    if !is_read && !is_set && !first.parent().parent().is(Role::MacroLoop) {
        let value = |text: &str| [Edit::insert(node.end(), node.spaced("=") + text)];
        let purpose =
            node.is_cpp().then_some(purpose::NO_START_VALUE).filter(|_| !node.parent().mentions("static"));
        let is_sum =
            first.parent().is(Role::Increment) || first.parent().has_operator("+= -=") || is_own_start;
        let is_compared = first.parent().has_operator(ORDERINGS);
        let others = [("1", 16), ("1000000000", 12), ("-1000000000", 12)].into_iter().take(if is_compared {
            3
        } else {
            1
        });
        let values = if node.is(Role::Name) {
            [("0", 6)].into_iter().chain(others).collect()
        } else {
            vec![("{0}", 6)]
        };
        for (text, cost) in values {
            let candidate = out.add(value(text), cost);
            (candidate.site, candidate.purpose) = (Site::block_of(node.parent()), purpose);
            candidate.is_evident = purpose.is_some() && text == "0" && is_sum;
        }
    }
}

/// `memset` counts bytes, and takes their value first.
pub fn whole_array_set<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    if node.callee() == "memset"
        && let [array, value, size] = node.arguments()[..]
        && array.is(Role::Name)
    {
        let value = if value.mentions("sizeof") { size } else { value };
        let edit =
            Edit::new(array.end()..size.end(), format!(", {}, sizeof({})", value.text(), array.text()));
        let is_whole = size.kind() == "sizeof_expression" && size.mentions(array.text());
        (!is_whole).then(|| out.add([edit], 2));
    }
}

/// A search that marks where it is, and does not take the mark away when it goes back.
pub fn mark_undone<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    let Some(body) = node.body().filter(|it| node.is(Role::Function) && it.mentions(node.name())) else {
        return;
    };
    let statements = body.parts();
    let Some((&last, earlier)) = statements.split_last() else { return };
    for mark in earlier.iter().filter(|it| it.is(Role::ExpressionStatement)) {
        let Some((old, new)) = UNDOING.iter().find(|(old, _)| mark.text().contains(old)) else { continue };
        let undoing = mark.text().replacen(old, new, 1);
        out.insert_statement(
            if last.is(Role::Return) { last.put_before(&undoing) } else { last.put_after(&undoing) },
            2,
        );
    }
}
