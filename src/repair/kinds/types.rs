//! A type that is too narrow for its numbers.

use super::specifiers::specifiers;
use crate::repair::candidate::Candidates;
use crate::repair::context::Context;
use crate::repair::expression::{TIGHTEST, declared_name};
use crate::repair::purpose;
use crate::repair::site::Site;
use crate::source::{Edit, Node, Role};

/// The edit of the specifier with which `printf` or `scanf` takes this mention.
fn specifier_changed(mention: Node, new: &str) -> Option<Edit> {
    let argument =
        mention.path().take_while(|it| !it.is_index()).find(|it| it.parent().is(Role::Arguments))?;
    let (span, _) = specifiers(argument.parent().parent())?.into_iter().find(|it| it.1 == Some(argument))?;
    let letters = mention.tree.text[span.clone()].find(char::is_alphabetic)?;
    // A product with a fraction is printed as one, whatever the integer's type.
    let is_changed = new.ends_with('f') || mention.tree.text[span.clone()].ends_with(['d', 'i']);
    is_changed.then(|| Edit::new(span.start + letters..span.end, new))
}

/// Whether the variable counts or indexes, and so needs no wider type.
fn is_counter(uses: &[Node]) -> bool {
    uses.iter().any(|it| it.is_index() || it.parent().parent().is(Role::For) && it.parent().field() != "body")
}

/// The type of a declaration, with the specifiers of its variables. Its counters keep theirs, if it has others.
pub fn wider_type<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let (declaration, variables) = (node.parent(), &context.variables);
    if node.field() != "type" || !declaration.is(Role::Declaration) || declaration.parent().is(Role::For) {
        return;
    }
    let uses_of = |declarator: &Node<'a>| {
        let variable = declared_name(*declarator).and_then(|it| variables.named(it));
        Vec::from_iter(variable.into_iter().flat_map(|it| variables.uses(it, node)))
    };
    let all = Vec::from_iter(declaration.children().filter(|it| it.field() == "declarator"));
    let can_split = node.start() == declaration.start() && !all.iter().all(|it| is_counter(&uses_of(it)));
    let (kept, changed): (Vec<Node>, Vec<Node>) =
        all.iter().partition(|it| can_split && is_counter(&uses_of(it)));
    let joined = |part: &[Node]| {
        Vec::from_iter(part.iter().map(|it| it.text())).join(if node.tree.is_spaced { ", " } else { "," })
    };
    let retyped = |new: &str| match (all.last(), kept.is_empty()) {
        (Some(last), false) => {
            Edit::new(all[0].start()..last.end(), format!("{}; {new} {}", joined(&kept), joined(&changed)))
        }
        _ => Edit::new(node.span(), new),
    };
    let uses = Vec::from_iter(changed.iter().flat_map(uses_of));
    let is_sum = uses.iter().any(|it| it.parent().has_operator("+= *= *"));
    let is_whole = uses.iter().any(|it| it.is_index() || it.parent().has_operator("% %= & >> <<"));
    let long = if node.is_java() { "long" } else { "long long" };
    let rows = [
        ("bool short byte", "int", "d", Some(30)),
        ("char", "int", "", (is_sum || node.tree.root().mentions("EOF")).then_some(20)),
        ("float", "double", "lf", Some(30)),
        // The right outputs may have the rounding of a `float`.
        ("double", "float", "f", (context.has_fractions && node.is_cpp()).then_some(36)),
        (
            "int",
            long,
            "lld",
            if context.overflows { Some(if is_sum { 0 } else { 10 }) } else { is_sum.then_some(44) },
        ),
        ("int", "double", "lf", (context.has_fractions && !is_whole).then_some(24)),
    ];
    for (old, new, specifier, cost) in rows {
        let Some(cost) = cost.filter(|_| node.has_text(old)) else { continue };
        let specifiers = uses
            .iter()
            .filter(|_| node.is_cpp() && !specifier.is_empty())
            .filter_map(|&it| specifier_changed(it, specifier));
        let mut edits = Vec::from_iter(specifiers.chain([retyped(new)]));
        edits.sort_by_key(|edit| edit.span.start);
        edits.dedup();
        let candidate = out.add(edits, cost);
        candidate.site = Site::block_of(declaration);
        candidate.purpose = (new == long).then_some(purpose::OVERFLOW);
        candidate.is_suspected = new == long && context.overflows;
    }
}

/// `1LL * a * b`, `1LL << k` and `(double) a / b`.
pub fn wider_operand<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let Some([left, sign, _]) = node.binary().filter(|_| !node.is_python()) else { return };
    let one = if node.is_java() { "1L" } else { "1LL" };
    let is_overflow = |cost: i32| (if context.overflows { 2 } else { cost }, purpose::OVERFLOW);
    let (text, (cost, purpose)) = match sign.text() {
        "<<" if left.text() == "1" => (one.into(), is_overflow(12)),
        "*" if left.operator() != "*"
            && !node.ancestors().take(3).any(Node::is_index)
            && (context.overflows || node.parent().operator() == "%")
            && context.variables.type_of(node) == Some("int") =>
        {
            (format!("{one}{}{}", node.spaced("*"), left.text()), is_overflow(24))
        }
        "/" if (context.has_fractions || node.tree.root().mentions("double float"))
            && context.variables.type_of(node).is_some_and(|it| it == "int" || it.starts_with("long")) =>
        {
            let text = if left.is(Role::Number) {
                format!("{}.0", left.text())
            } else {
                format!("(double) {}", left.operand(TIGHTEST))
            };
            (text, (if context.has_fractions { 4 } else { 16 }, purpose::INTEGER_DIVISION))
        }
        _ => return,
    };
    out.add([Edit::new(left.span(), text)], cost).purpose = Some(purpose);
}
