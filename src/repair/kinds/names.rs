//! Another name that is in scope.

use std::collections::BTreeSet;

use crate::repair::candidate::Candidates;
use crate::repair::change::MAX_EDIT_BYTES;
use crate::repair::context::Context;
use crate::repair::expression::{COMPARISONS, near, precedence_of};
use crate::repair::variables::{Variable, is_declared_here, is_plain_name};
use crate::source::{Edit, Node, Role};

/// The most variables of one statement that are swapped with each other.
const MAX_SWAPPED: usize = 12;

/// The variable that this node uses, if it is a plain name.
fn used_variable<'a, 'b>(node: Node<'a>, context: &'b Context<'a>) -> Option<&'b Variable<'a>> {
    let is_use = node.is_leaf() && is_plain_name(node) && !is_declared_here(node);
    is_use.then(|| context.variables.named(node)).flatten().filter(|it| it.name != node)
}

pub fn another_name<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let Some(own) = used_variable(node, context) else {
        unknown_name(node, context, out);
        return another_function(node, context, out);
    };
    let variables = &context.variables;
    let is_measured = node.ancestors().take(2).any(|it| it.kind() == "sizeof_expression");
    let cleared = node
        .ancestors()
        .find(|it| is_measured && it.is(Role::Call))
        .and_then(|it| it.child("arguments")?.first_part());
    let statement = node.ancestors().find(|it| it.is_statement());
    let (function, operands) = (node.function(), node.parent().binary());
    let argument = if node.parent().text().starts_with('&') { node.parent() } else { node };
    let is_formatted =
        argument.parent().is(Role::Arguments) && argument.parent().parent().callee() == "scanf";
    let is_last_use = variables.uses(own, node).all(|it| it == node);
    for other in variables.in_scope(node).filter(|other| other.name.text() != own.name.text()) {
        let name = other.name.text();
        let is_other_operand =
            operands.is_some_and(|[left, _, right]| [left.text(), right.text()].contains(&name));
        // Java does not let a variable change if a lambda uses it.
        let is_outside = |it: Node| other.name.function().is_some_and(|owner| it.function() != Some(owner));
        let is_fixed = || other.is_constant || node.is_java() && variables.uses(other, node).any(is_outside);
        if is_formatted && own.type_name != other.type_name {
            continue;
        } else if cleared.is_some_and(|it| it.text() == name) {
            out.replace(node, [name], 0);
        } else if own.is_like(other) && !is_other_operand && !(node.is_assigned() && is_fixed()) {
            let is_counter = Some(other.scope) == statement && other.scope.is(Role::For);
            let is_own_counter = is_counter && (node.is_assigned() || node.field() == "left");
            let body = other.scope.body().unwrap_or(other.scope);
            let is_unused = !variables.uses(other, other.name).any(|it| body.contains(it));
            let is_far = other.scope != own.scope && other.name.function() != function;
            let bonus = 6 * i32::from(is_own_counter) + 6 * i32::from(is_unused);
            let is_other_type = own.element != other.element;
            let penalty = 10 * i32::from(is_last_use) + 3 * i32::from(is_far) + 4 * i32::from(is_other_type);
            out.replace(node, [name], 14 - bonus + penalty);
        }
    }
}

/// Python finds a misspelt name only when it runs.
fn unknown_name<'a>(node: Node<'a>, Context { variables, .. }: &Context<'a>, out: &mut Candidates) {
    let is_value = is_plain_name(node) && !node.has_field("function object name") && !node.has_text("_ self");
    let is_run =
        || node.ancestors().any(Node::is_statement) && !node.ancestors().any(|it| it.kind() == "type");
    if node.is_python() && is_value && is_run() && variables.named(node).is_none() {
        let cost = if variables.mentions(node.text()).len() == 1 { 16 } else { 26 };
        out.replace(node, variables.in_scope(node).map(|it| it.name.text()), cost);
    }
}

fn another_function<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let is_called = node.is(Role::Name) && node.parent().callee() == node.text() && node.field() != "object";
    let functions = near(&context.functions, node).take_while(|_| is_called);
    let Some(own) = functions.clone().find(|it| it.name() == node.text()) else { return };
    let arity = |it: Node| it.descendants().find(|it| it.field() == "parameters").map(|it| it.parts().len());
    let declared = functions.filter(|it| !node.is_cpp() || it.start() < node.start());
    let others = declared.filter(|&it| it != own && it.parent() == own.parent() && arity(it) == arity(own));
    out.replace(node, others.map(Node::name).filter(|name| !["main", ""].contains(name)), 30);
}

/// `p.x` for `p.y`, where the source has both for one object or in one class.
pub fn another_member<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let parts = if node.is(Role::Member) && node.field() != "function" { node.parts() } else { return };
    let [object, member] = parts[..] else { return };
    let base = |it: Node<'a>| it.indexing().0.text();
    let beside = near(&context.members, node).map(Node::parts).filter(|it| base(it[0]) == base(object));
    let mut names = BTreeSet::from_iter(beside.filter_map(|mut it| it.pop()).map(Node::text));
    let first_mentions = near(context.variables.mentions(member.text()), node.tree.root());
    if let Some(own) =
        first_mentions.filter_map(|it| context.variables.named(it)).find(|it| it.scope.is(Role::Class))
    {
        let fields = context.variables.declared_in(own.scope, own.name).iter();
        names.extend(fields.filter(|it| own.is_like(it)).map(|it| it.name.text()));
    }
    out.replace(member, names.into_iter().filter(|&name| name != member.text()), 14);
}

/// Two variables in each other's places, all through one statement: `g[y].add(x)` for `g[x].add(y)`.
pub fn names_swapped<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    if !node.is(Role::ExpressionStatement) && !node.is_condition() || node.span().len() > MAX_EDIT_BYTES {
        return;
    }
    let uses: Vec<_> = node.descendants().filter_map(|it| Some((it, used_variable(it, context)?))).collect();
    let mut seen = BTreeSet::new();
    let firsts = Vec::from_iter(uses.iter().filter(|(it, _)| seen.insert(it.text())).take(MAX_SWAPPED));
    let renamed = |old: Node<'a>, new: Node<'a>| {
        uses.iter()
            .filter(move |it| it.0.text() == old.text())
            .map(move |it| Edit::new(it.0.span(), new.text()))
    };
    for (index, (one, variable)) in firsts.iter().enumerate() {
        for (other, _) in firsts[index + 1..].iter().filter(|it| variable.is_like(it.1)) {
            out.add(Vec::from_iter(renamed(*one, *other).chain(renamed(*other, *one))), 21);
        }
    }
}

/// A variable for a number, which may have been that of the example, and a small number for a variable.
pub fn name_for_number<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let (variables, parent, call) = (&context.variables, node.parent(), node.parent().parent());
    let is_start =
        node.has_field("value right") && node.ancestors().take(3).any(|it| it.has_field("initializer init"));
    let is_bound = node.field() != "left" && (parent.has_operator(COMPARISONS) || parent.operator() == "%")
        || parent.is(Role::Arguments) && (call.is(Role::MacroLoop) || call.callee() == "range");
    let is_place = is_start || is_bound || node.is_index();
    let is_size =
        node.integer().is_some_and(|it| it > 2) && node.function().is_some() && !variables.is_size(node);
    if is_size || is_place && node.integer().is_some() {
        let same = Vec::from_iter(
            near(&context.integers, node)
                .filter(|it| is_size && it.text() == node.text() && !variables.is_size(*it)),
        );
        for variable in
            variables.in_scope(node).filter(|it| it.depth == 0 && variables.may_be_number(it.name))
        {
            let name = variable.name.text();
            out.replace(node, [name], 30);
            for sign in ["+", "-"].into_iter().filter(|_| is_size && is_bound) {
                out.add([node.replaced(format!("{name}{}1", node.spaced(sign)), precedence_of(sign))], 38);
            }
            if same.len() > 1 && same[0] == node && same.iter().all(|&it| variable.is_visible_at(it)) {
                out.add(Vec::from_iter(same.iter().map(|it| Edit::new(it.span(), name))), 34);
            }
        }
    } else if is_place && used_variable(node, context).is_some() && variables.may_be_number(node) {
        out.replace(node, ["0", "1"], 34);
    }
}
