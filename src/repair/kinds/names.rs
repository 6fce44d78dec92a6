//! Another name that is in scope.

use crate::repair::candidate::{Candidates, MAX_EDIT_BYTES};
use crate::repair::context::Context;
use crate::repair::expression::{COMPARISONS, declared_name, near, swapped};
use crate::repair::variables::{Variable, is_declared_here, is_plain_name};
use crate::source::{Edit, Grammar, Node, Role};

/// The most variables of one statement that are swapped with each other.
const MAX_SWAPPED: usize = 12;

/// The variable that this node uses, if it is a plain name.
fn used_variable<'a, 'b>(node: Node<'a>, context: &'b Context<'a>) -> Option<&'b Variable<'a>> {
    let is_use = node.is_leaf() && is_plain_name(node) && !is_declared_here(node);
    is_use.then(|| context.variables.named(node)).flatten().filter(|it| it.name != node)
}

fn is_assigned(node: Node) -> bool {
    node.parent().is(Role::Increment) || node.parent().is(Role::Assignment) && node.field() == "left"
}

pub fn another_name<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let Some(own) = used_variable(node, context) else {
        unknown_name(node, context, out);
        return another_function(node, context, out);
    };
    let variables = &context.variables;
    let is_measured = node.ancestors().take(2).any(|it| it.kind() == "sizeof_expression");
    let call = node.ancestors().find(|it| it.is(Role::Call));
    let head =
        node.ancestors().take_while(|it| !it.is_statement()).last().map_or(node.parent(), Node::parent);
    let (function, operands) = (node.function(), node.parent().binary());
    let is_last_use = variables.uses(own, node).all(|it| it == node);
    for other in variables.in_scope(node).filter(|other| other.name.text() != own.name.text()) {
        let name = other.name.text();
        let is_cleared =
            is_measured && call.is_some_and(|it| it.arguments().first().is_some_and(|it| it.text() == name));
        let is_other_operand =
            operands.is_some_and(|[left, _, right]| [left.text(), right.text()].contains(&name));
        // Java does not let a variable change if a lambda uses it.
        let is_captured = || {
            let owner = other.name.function();
            owner.is_some() && variables.uses(other, node).any(|it| it.function() != owner)
        };
        let is_fixed = || other.is_constant || node.is_java() && is_captured();
        if is_cleared {
            out.replace(node, [name], 0);
        } else if own.is_like(other) && !is_other_operand && !(is_assigned(node) && is_fixed()) {
            let is_own_counter =
                other.scope == head && head.is(Role::For) && (is_assigned(node) || node.field() == "left");
            let body = other.scope.body().unwrap_or(other.scope);
            let is_unused = !variables.uses(other, other.name).any(|it| body.contains(it));
            let is_far = other.scope != own.scope && other.name.function() != function;
            let bonus = 6 * i32::from(is_own_counter) + 6 * i32::from(is_unused);
            let penalty = 10 * i32::from(is_last_use)
                + 3 * i32::from(is_far)
                + 4 * i32::from(own.element != other.element);
            out.replace(node, [name], 14 - bonus + penalty);
        }
    }
}

/// Python finds a misspelt name only when it runs.
fn unknown_name<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let is_value = node.is_python() && is_plain_name(node) && !node.has_field("function object name");
    let is_in_statement =
        node.ancestors().any(Node::is_statement) && !node.ancestors().any(|it| it.kind() == "type");
    if is_value && is_in_statement && context.variables.named(node).is_none() && !node.has_text("_ self") {
        let is_once = context.variables.mentions(node.text()).len() == 1;
        context
            .variables
            .in_scope(node)
            .for_each(|it| out.replace(node, [it.name.text()], if is_once { 16 } else { 26 }));
    }
}

fn another_function<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let functions = || near(&context.functions, node);
    let arity = |function: Node| {
        function.descendants().find(|it| it.field() == "parameters").map(|it| it.parts().len())
    };
    let is_called = node.is(Role::Name) && node.parent().callee() == node.text() && node.field() != "object";
    let own = is_called
        .then(|| functions().find(|&it| declared_name(it).is_some_and(|name| name.text() == node.text())));
    let Some(own) = own.flatten() else { return };
    let is_declared = |it: &Node| node.tree.grammar != Grammar::Cpp || it.start() < node.start();
    let others = functions()
        .filter(is_declared)
        .filter(|&it| it != own && it.parent() == own.parent() && arity(it) == arity(own));
    for name in others.filter_map(declared_name).filter(|name| name.text() != "main") {
        out.replace(node, [name.text()], 30);
    }
}

/// `p.x` for `p.y`, where the source has both for one object or in one class.
pub fn another_member<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let is_data = |it: &Node| it.is(Role::Member) && it.field() != "function";
    let Some([object, member]) =
        Some(node).filter(is_data).and_then(|it| <[Node; 2]>::try_from(it.parts()).ok())
    else {
        return;
    };
    let base = |it: Node<'a>| it.indexing().0.text();
    let beside = near(&context.members, node).map(Node::parts).filter(|it| base(it[0]) == base(object));
    let in_class = context.variables.field(member.text()).into_iter().flat_map(|own| {
        context.variables.declared_in(own.scope, own.name).iter().filter(|it| own.is_like(it))
    });
    let mut names: Vec<_> =
        beside.filter_map(|mut it| it.pop()).chain(in_class.map(|it| it.name)).map(Node::text).collect();
    names.sort_unstable();
    names.dedup();
    names.into_iter().filter(|&name| name != member.text()).for_each(|name| out.replace(member, [name], 14));
}

/// Two variables in each other's places, all through one statement: `g[y].add(x)` for `g[x].add(y)`.
pub fn names_swapped<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    if !node.is(Role::ExpressionStatement) && !node.is_condition() || node.span().len() > MAX_EDIT_BYTES {
        return;
    }
    let uses: Vec<_> = node.descendants().filter_map(|it| Some((it, used_variable(it, context)?))).collect();
    let is_first = |index: usize| uses[..index].iter().all(|(old, _)| old.text() != uses[index].0.text());
    let firsts =
        Vec::from_iter((0..uses.len()).filter(|&it| is_first(it)).take(MAX_SWAPPED).map(|it| uses[it]));
    for (index, &(a, of_a)) in firsts.iter().enumerate() {
        for &(b, _) in firsts[index + 1..].iter().filter(|(_, of_b)| of_a.is_like(of_b)) {
            let mut edits = swapped(a, b);
            let rest = uses.iter().map(|(it, _)| *it).filter(|&it| it != a && it != b);
            edits.extend(rest.filter_map(|it| {
                [(a, b), (b, a)]
                    .iter()
                    .find(|(old, _)| old.text() == it.text())
                    .map(|(_, new)| Edit::new(it.span(), new.text()))
            }));
            out.add(edits, 21);
        }
    }
}

/// A variable for a number in a bound or a loop's start, and a small number for a variable.
pub fn name_for_number<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let parent = node.parent();
    let is_start =
        node.ancestors().take(3).any(|it| it.has_field("initializer init")) && node.has_field("value right");
    let is_bound = node.field() != "left" && (parent.has_operator(COMPARISONS) || parent.operator() == "%")
        || parent.is(Role::Arguments)
            && (parent.parent().is(Role::MacroLoop) || parent.parent().callee() == "range");
    if node.integer().is_some() && (is_start || is_bound || node.is_index()) {
        let numbers = context
            .variables
            .in_scope(node)
            .filter(|it| it.depth == 0 && context.variables.may_be_number(it.name));
        numbers.for_each(|it| out.replace(node, [it.name.text()], 30));
    } else if used_variable(node, context).is_some()
        && (is_start || is_bound || node.is_index())
        && context.variables.may_be_number(node)
    {
        ["0", "1"].into_iter().for_each(|number| out.replace(node, [number], 34));
    }
}
