//! A condition that lets too much through, or is tested too late.

use std::collections::BTreeSet;

use crate::repair::candidate::Candidates;
use crate::repair::change::MAX_EDIT_BYTES;
use crate::repair::context::Context;
use crate::repair::expression::{LOGICAL, ORDERINGS, near, precedence_of};
use crate::repair::variables::Element;
use crate::source::{Edit, Grammar, Node, Role, edited_within, has_word};

/// The most numbers, bounds or comparisons that a new guard is made from.
const MAX_GUARDED: usize = 4;

fn is_test(node: Node) -> bool {
    node.is_condition()
        && node.span().len() <= MAX_EDIT_BYTES
        && !node.is(Role::Boolean)
        && !node.parent().is(Role::For)
}

fn and(node: Node) -> &'static str {
    if node.is_python() { "and" } else { "&&" }
}

fn or(node: Node) -> &'static str {
    if node.is_python() { "or" } else { "||" }
}

/// An edit that tests the guard first, and then the condition with these edits made.
fn guarded(condition: Node, guard: &str, edits: &[Edit]) -> Edit {
    let rest = edited_within(condition.tree.text, condition.span(), edits);
    let rest = if condition.precedence() < precedence_of("&&") { format!("({rest})") } else { rest };
    Edit::new(condition.span(), format!("{guard}{}{rest}", condition.spaced(and(condition))))
}

/// The bounds that the first name of an index is compared with elsewhere, each with its sign.
fn upper_bounds<'a>(index: Node<'a>, context: &Context<'a>) -> Vec<(&'a str, &'a str)> {
    let name = index.descendants().find(|it| it.is(Role::Name)).unwrap_or(index);
    let is_known =
        |it: Node<'a>| it.integer().is_some() || context.variables.lookup(it.text(), index).is_some();
    let bound = |mention: Node<'a>| {
        let [left, sign, bound] = mention.parent().binary()?;
        (left == mention && sign.has_text("< <=") && is_known(bound)).then(|| (sign.text(), bound.text()))
    };
    near(context.variables.mentions(name.text()), index).filter_map(bound).take(MAX_GUARDED).collect()
}

/// What must hold for this part of a condition to be safe.
fn preconditions<'a>(part: Node<'a>, is_in_while: bool, context: &Context<'a>) -> BTreeSet<String> {
    let compared = |(sign, right): (&str, &str)| format!("{}{}{right}", part.text(), part.spaced(sign));
    let base = |it: Node<'a>| it.child("function").unwrap_or(it).first_part().map_or("", Node::text);
    let is_last = part.is(Role::Subscript) && part.text().ends_with("[-1]");
    let is_varying = part.is(Role::Name) && is_in_while || part.has_operator("+ -");
    if is_last || has_word("top front back peek", part.callee()) {
        BTreeSet::from([match part.tree.grammar {
            Grammar::Cpp => format!("!{}.empty()", base(part)),
            Grammar::Java => format!("!{}.isEmpty()", base(part)),
            Grammar::Python => base(part).into(),
        }])
    } else if part.field() == "right" && part.parent().has_operator("/ // %") && part.integer().is_none() {
        BTreeSet::from([compared(("!=", "0"))])
    } else if part.is_index() && is_varying {
        let length = format!("len({})", base(part.parent()));
        let bounds = upper_bounds(part, context).into_iter().chain([(">=", "0")]);
        bounds.chain(part.is_python().then_some(("<", &*length))).map(compared).collect()
    } else {
        BTreeSet::new()
    }
}

/// `i + 1 < n && a[i + 1]`, or `&& n > 1` for a case that is special.
pub fn guard_added<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    if !is_test(node) {
        return;
    }
    let is_in_while = node.ancestors().take(2).any(|it| it.is(Role::While));
    for guard in node.descendants().flat_map(|it| preconditions(it, is_in_while, context)) {
        out.add([guarded(node, &guard, &[])], if context.has_crashed { 10 } else { 26 });
    }
    let variables = &context.variables;
    let numbers = variables
        .in_scope(node)
        .filter(|it| it.depth == 0 && !it.is_constant && variables.may_be_number(it.name));
    for name in numbers.take(MAX_GUARDED).map(|it| it.name.text()) {
        for (operator, sign, number) in
            [(and(node), ">", 1), (and(node), ">", 0), (or(node), "==", 0), (or(node), "==", 1)]
        {
            out.add([node.followed_by(operator, &format!("{name}{}{number}", node.spaced(sign)))], 40);
        }
    }
}

/// A comparison that another condition nearby makes, or its opposite.
pub fn comparison_borrowed<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    const OPPOSITES: [[&str; 2]; 3] = [["==", "!="], ["<", ">="], [">", "<="]];
    let is_known = |it: Node<'a>| !it.is(Role::Name) || context.variables.lookup(it.text(), node).is_some();
    let is_plain = |it: &Node<'a>| {
        it.descendants().all(|it| is_known(it) && !it.is_assigned() && !it.is(Role::Subscript))
    };
    let is_in_if = |it: &Node| it.ancestors().find(|it| it.is_statement()).is_some_and(|it| it.is(Role::If));
    let others = near(&context.comparisons, node).take_while(|_| is_test(node));
    let mut others = Vec::from_iter(others.filter(|it| !node.contains(*it) && is_in_if(it) && is_plain(it)));
    others.sort_by_key(|it| it.index.abs_diff(node.index));
    for [left, sign, right] in others.into_iter().take(MAX_GUARDED).filter_map(Node::binary) {
        for sign in OPPOSITES.iter().filter(|it| it.contains(&sign.text())).flatten() {
            let test = format!("{}{}{}", left.text(), node.spaced(sign), right.text());
            [and(node), or(node)]
                .into_iter()
                .for_each(|join| _ = out.add([node.followed_by(join, &test)], 42));
        }
    }
}

/// `i < n && (a[i] || b[i])` for `a[i] || (i < n && b[i])`.
pub fn bound_first<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    for both in node.descendants().take_while(|_| is_test(node)).filter(|it| it.has_operator("&& and")) {
        let Some([left, _, right]) = both.binary() else { continue };
        for (bound, rest) in
            [(left, right), (right, left)].into_iter().filter(|it| it.0.inner().has_operator(ORDERINGS))
        {
            let is_guarded = |it: Node| {
                it.is_index()
                    && it.end() < bound.start()
                    && it.descendants().any(|it| it.is(Role::Name) && bound.mentions(it.text()))
            };
            if node.descendants().any(is_guarded) {
                let whole =
                    if both.parent().is(Role::Parenthesized) && both != node { both.parent() } else { both };
                out.add([guarded(node, bound.text(), &[whole.reduced_to(rest)])], 10);
            }
        }
    }
}

/// The same change to each operator of a condition, or to each comparison of a function's `if`s.
pub fn all_operators<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    const CHANGES: [(&str, &str, i32); 5] = [
        ("< >", "<= >=", 14),
        ("<= >=", "< >", 24),
        ("|| or", "&& and", 14),
        ("&& and", "|| or", 14),
        ("< <= > >=", "> >= < <=", 18),
    ];
    let is_whole = node.has_operator(LOGICAL)
        && node.parent().operator() != node.operator()
        && node.span().len() <= MAX_EDIT_BYTES;
    let is_function = node.is(Role::Function) || node.index == 0 && node.is_python();
    let is_in_if = |it: &Node| it.ancestors().find(|it| it.is_statement()).is_some_and(|it| it.is(Role::If));
    for (old, new, cost) in
        CHANGES.into_iter().take(if is_whole { CHANGES.len() } else { 2 * usize::from(is_function) })
    {
        let signs =
            node.descendants().filter(|it| it.parent().is(Role::Binary) && (is_whole || is_in_if(it)));
        let changed = |sign: Node| {
            old.split(' ')
                .zip(new.split(' '))
                .find(|it| it.0 == sign.text())
                .map(|it| Edit::new(sign.span(), it.1))
        };
        let edits = Vec::from_iter(signs.filter_map(changed));
        // A condition that has one comparison three times or more was meant to treat them alike.
        let is_uniform = is_whole && edits.len() > 2;
        if edits.len() > 1 {
            out.add(edits, if is_uniform { cost - 14 } else { cost });
        }
    }
}

/// `|| c == 'y'` after the last of some characters that are tested for, or `&& c != EOF` after those that are not.
pub fn character_added<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let is_character = |it: Node| {
        it.is(Role::Character)
            || it.text() == "EOF"
            || it.is(Role::String) && it.is_python() && it.text().len() == 3
    };
    let is_comparison =
        |it: &Node| it.operator() == node.operator() && it.binary().is_some_and(|it| is_character(it[2]));
    let Some([left, sign, own]) =
        node.binary().filter(|_| node.has_operator("== !=") && is_comparison(&node))
    else {
        return;
    };
    let join = if sign.text() == "==" { or(node) } else { and(node) };
    let whole = node
        .ancestors()
        .take_while(|it| it.operator() == join || it.is(Role::Parenthesized))
        .last()
        .unwrap_or(node);
    let subject = left.inner().child("left").filter(|_| left.inner().is(Role::Assignment)).unwrap_or(left);
    if whole.descendants().rfind(is_comparison) != Some(node) || subject.mentions("getchar ++") {
        return;
    }
    let ends = ["'\\n'", "' '", "'\\0'", "EOF"]
        .into_iter()
        .take(if node.is_cpp() { 4 } else { 2 })
        .map(|it| (it.to_owned(), 14));
    // Only a list of characters can have left one out. Anywhere else, one from the input would single out a test.
    let is_list = whole.descendants().filter(is_comparison).count() > 2;
    let letters =
        context.hints.input.chars().filter(|c| is_list && c.is_ascii_graphic() && !"'\\".contains(*c));
    let other_case = own
        .text()
        .chars()
        .nth(1)
        .filter(|c| own.text().len() == 3 && c.is_ascii_alphabetic())
        .map(|c| char::from(c as u8 ^ b' '));
    let others = BTreeSet::from_iter(letters.chain(other_case)).into_iter().map(|c| (format!("'{c}'"), 20));
    for (character, cost) in ends.chain(others).filter(|it| !whole.text().contains(&it.0)) {
        let test = format!("{}{}{character}", subject.text(), node.spaced(sign.text()));
        let last =
            if node.parent().is(Role::Parenthesized) && !node.is_condition() { node.parent() } else { node };
        out.add([last.followed_by(join, &test)], cost);
    }
}

/// `if (c == '.') continue;` before the first statement of a loop that uses a character.
pub fn character_skipped<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let Some(body) =
        node.body().filter(|it| node.is_loop() && it.is(Role::Block) && it.span().len() <= MAX_EDIT_BYTES)
    else {
        return;
    };
    let item = node
        .child("left")
        .filter(|it| it.is_leaf() && node.child("right").is_some_and(|it| !it.is(Role::Call)));
    let is_character = |it: &Node| match item {
        Some(item) => it.text() == item.text(),
        None => !it.is(Role::Character) && context.variables.element_of(*it) == Element::Character,
    };
    let uses = |it: &Node| !it.is(Role::Declaration) && !it.is_loop() && !it.mentions("scanf cin getchar");
    let first =
        body.parts().into_iter().filter(uses).find_map(|it| Some((it, it.descendants().find(is_character)?)));
    let Some((statement, character)) = first else { return };
    for skipped in &context.signs {
        let test = format!("{}{}'{skipped}'", character.text(), node.spaced("=="));
        let guard =
            if node.is_python() { format!("if {test}: continue") } else { format!("if ({test}) continue;") };
        out.insert_statement(statement.put_before(&guard), 34);
    }
}
