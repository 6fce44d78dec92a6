//! A variable that keeps its value from the last case, or never had one.

use crate::repair::candidate::Candidates;
use crate::repair::context::Context;
use crate::repair::variables::{Element, Variable};
use crate::source::{Edit, Grammar, Node, Role, has_word};

const CLEARING: &str = "memset clear fill assign reset";
/// A source with one of these can call `memset`.
const MEMSET_SIGNS: &str = "memset <string.h> <cstring> <bits/stdc++.h>";
/// Calls that change the container that they are called on.
const CHANGING: &str = "push push_back emplace emplace_back pb insert add append offer put set update extend";

/// Whether this mention changes the variable, other than by reading the input into it.
fn is_changed(mention: Node) -> bool {
    let is_base =
        |it: &Node| (it.is(Role::Subscript) || it.is(Role::Member)) && it.start() == mention.start();
    let whole = mention.ancestors().take_while(is_base).last().unwrap_or(mention);
    let parent = whole.parent();
    let is_call = whole.field() != "arguments" && has_word(CHANGING, parent.callee());
    parent.is(Role::Increment) || parent.is(Role::Assignment) && whole.field() == "left" || is_call
}

/// Statements that give it the value that it starts with.
fn resets(variable: &Variable, at: Node) -> Vec<String> {
    let Variable { name, type_name, depth, initial, .. } = *variable;
    let is_array = name.parent().kind() == "array_declarator";
    let (name, equals) = (name.text(), at.spaced("="));
    let again = initial.filter(|it| !it.is(Role::Arguments) && (at.is_python() || !it.is(Role::List)));
    let again = again.map(|initial| format!("{name}{equals}{}", initial.text()));
    let is_container = type_name.contains('<') || type_name == "string";
    let statements = match at.tree.grammar {
        // An assignment within another function would make a new variable.
        Grammar::Python if variable.name.function() != at.function() => vec![format!("{name}.clear()")],
        Grammar::Java if is_container && type_name.ends_with(']') => {
            vec![format!("for ({} row : {name}) row.clear()", type_name.trim_end_matches("[]"))]
        }
        Grammar::Java if is_container => vec![format!("{name}.clear()")],
        Grammar::Cpp if is_container => {
            let clear = if type_name.contains("bitset") { "reset" } else { "clear" };
            let rows = format!("for (auto &row : {name}) row.{clear}()");
            match () {
                _ if is_array => vec![rows],
                _ if type_name.contains("queue") || type_name.contains("stack") => {
                    vec![format!("while (!{name}.empty()) {name}.pop()")]
                }
                _ => [format!("{name}.{clear}()")].into_iter().chain((depth > 1).then_some(rows)).collect(),
            }
        }
        Grammar::Cpp if is_array => {
            ["0", "-1"].map(|value| format!("memset({name}, {value}, sizeof({name}))")).into()
        }
        _ if again.is_some() || depth > 0 || at.is_python() => Vec::from_iter(again),
        _ if variable.element == Element::Boolean => {
            ["false", "true"].map(|value| format!("{name}{equals}{value}")).into()
        }
        _ => ["0", "1"].map(|value| format!("{name}{equals}{value}")).into(),
    };
    statements.iter().map(|statement| at.as_statement(statement)).collect()
}

/// Where a case begins, or another round of a loop, or a call.
pub fn reset_added<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let Some(body) =
        node.body().filter(|body| body.is(Role::Block) && (node.is_loop() || node.is(Role::Function)))
    else {
        return;
    };
    let statements = body.parts();
    let is_reset = |it: &&Node| it.is(Role::ExpressionStatement) && it.mentions(CLEARING);
    // A new reset goes beside those that are there.
    let beside = statements.iter().find(is_reset);
    let Some(&first) = beside.or(statements.iter().find(|it| !it.is(Role::Declaration) || node.is_loop()))
    else {
        return;
    };
    let depth = node.ancestors().take_while(|it| !it.is(Role::Function)).filter(|it| it.is_loop()).count();
    let has_header = node.tree.root().mentions(MEMSET_SIGNS);
    let calls = body.descendants().any(|it| it.is(Role::Call));
    for variable in context.variables.in_scope(first).filter(|it| !it.is_constant && !node.contains(it.name))
    {
        let changes = Vec::from_iter(context.variables.uses(variable, first).filter(|&it| is_changed(it)));
        let changes = || changes.iter().copied();
        let is_counter =
            changes().all(|it| it.ancestors().take(3).any(|it| it.has_field("update initializer init")));
        let is_changed_here = changes().any(|it| body.contains(it));
        let is_changed_by_call = depth == 0 && calls && changes().any(|it| it.function() != first.function());
        if is_counter || !is_changed_here && !is_changed_by_call && beside.is_none() {
            continue;
        }
        let is_reset_already =
            changes().any(|it| it.parent().operator() == "=" && it.parent().parent().parent() == body);
        let cost = if beside.is_some() {
            10
        } else {
            14 + 4 * depth as i32 + 3 * i32::from(node.is(Role::Function))
        };
        for (index, statement) in resets(variable, first).iter().enumerate() {
            let (edit, cost) =
                (first.put_before(statement), cost + index as i32 + 16 * i32::from(is_reset_already));
            if statement.starts_with("memset") && !has_header {
                out.add([Edit::insert(0, "#include <string.h>\n"), edit], cost);
            } else {
                out.insert_statement(edit, cost);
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
    let is_plain = !variable.type_name.contains('<')
        && !variable.type_name.contains("string")
        && variable.element != Element::Other;
    let Some(first) = context.variables.uses(variable, node).next().filter(|_| is_plain) else { return };
    let statement = first.ancestors().find(|it| it.is_statement() || it.is_condition()).unwrap_or(first);
    let is_read = statement.mentions("scanf cin memset gets fgets getline");
    let is_in_branch = first.ancestors().take_while(|&it| it != variable.scope).any(|it| it.is(Role::If));
    let is_set = first.parent().operator() == "=" && first.field() == "left" && !is_in_branch;
    if !is_read && !is_set && !first.parent().parent().is(Role::MacroLoop) {
        let values: &[_] = if node.is(Role::Name) { &["0", "1"] } else { &["{0}"] };
        for (index, value) in values.iter().enumerate() {
            let edit = Edit::insert(node.end(), format!("{}{value}", node.spaced("=")));
            out.add([edit], 6 + 10 * index as i32).is_suspected =
                index == 0 && !first.parent().is(Role::Arguments);
        }
    }
}
