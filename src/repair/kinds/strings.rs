//! Another string, or another end for one.

use crate::repair::alignment::{is_number, tokens};
use crate::repair::candidate::Candidates;
use crate::repair::context::Context;
use crate::repair::hints::MAX_PHRASE_BYTES;
use crate::repair::print::Print;
use crate::repair::purpose;
use crate::repair::variables::Element;
use crate::source::{Edit, Node, Role};

/// Each with what may have been meant, within a string.
const SEPARATORS: [(&str, &str); 8] = [
    (" ", "\\n"),
    ("\\n", " "),
    ("\\n", ""),
    (" ", ""),
    ("% ", "%"),
    ("%c", " %c"),
    ("%d", "%1d"),
    ("%d", "%lld"),
];

fn content<'a>(node: Node<'a>) -> Option<(usize, &'a str)> {
    node.content().filter(|(_, text)| text.len() <= MAX_PHRASE_BYTES)
}

/// How many letters are added, left out, changed or swapped. Capitals make no difference.
pub fn distance(one: &str, other: &str) -> usize {
    strsim::osa_distance(&one.to_ascii_lowercase(), &other.to_ascii_lowercase())
}

/// Whether at most a third of the letters differ.
pub fn is_respelling(one: &str, other: &str) -> bool {
    3 * distance(one, other) <= one.len().max(other.len())
}

/// The nearest run of words in a line of a right output, or of an input.
pub fn words_of_the_answer<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let Some((start, text)) = content(node).filter(|_| node.is(Role::String)) else { return };
    let (own, phrases) = (text.trim_end_matches("\\n").trim_end_matches("%s").trim_end(), &context.phrases);
    let penalty = if phrases.contains(own) { 12 } else { 0 };
    let has_letters = own.contains(char::is_alphabetic) && !own.contains('%');
    let is_printed = node
        .ancestors()
        .take_while(|it| !it.is_statement() && !it.is_condition())
        .any(|it| Print::of(it).is_some());
    // A number is an answer, and so is a word that varies between the right outputs.
    let is_answer = |word: &str| {
        let is_own = tokens(own).any(|it| it.1 == word || !is_number(word) && is_respelling(it.1, word));
        !is_own && (is_number(word) || context.outputs.iter().any(|it| !it.right.contains(word)))
    };
    let is_typo = |(old, new): (&str, &str)| {
        old.eq_ignore_ascii_case(new)
            || is_respelling(old, new) && !context.words.contains(&new.to_lowercase())
    };
    for phrase in phrases.iter().filter(|&phrase| has_letters && phrase != own) {
        let (distance, are_words) = (distance(own, phrase), !own.contains(' ') && !phrase.contains(' '));
        let is_near = 2 * distance <= own.len().max(phrase.len()) || are_words && own.len() > 1;
        if is_near && !(is_printed && tokens(phrase).any(|it| is_answer(it.1))) {
            let candidate =
                out.add([Edit::new(start..start + own.len(), phrase)], distance.min(12) as i32 + penalty);
            let is_as_long = own.split(' ').count() == phrase.split(' ').count();
            if is_printed && penalty == 0 && is_as_long && own.split(' ').zip(phrase.split(' ')).all(is_typo)
            {
                candidate.is_for_output(purpose::WORDING);
            }
        }
    }
}

/// A line break or a space in what is printed, or another format for what is read.
pub fn another_separator<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    let Some((start, text)) = content(node) else { return };
    for (old, new) in
        SEPARATORS.into_iter().filter(|(_, new)| node.is(Role::String) || matches!(*new, " " | "\\n"))
    {
        let is_at_an_end = |&(at, _): &(usize, &str)| old != " " || at == 0 || at + 1 == text.len();
        for (at, _) in text.match_indices(old).filter(is_at_an_end) {
            out.add([Edit::new(start + at..start + at + old.len(), new)], 16);
        }
    }
    if node.is(Role::String) && !text.ends_with("\\n") {
        out.add([Edit::insert(start + text.len(), "\\n")], 16);
        out.add([Edit::insert(start + text.len(), " ")], 20);
    }
}

/// `s[i] = '\0';` after a loop that fills `s`.
pub fn string_ended<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let is_character = node.is(Role::Subscript) && context.variables.element_of(node) == Element::Character;
    if node.is_cpp()
        && is_character
        && node.is_assigned()
        && let (text, [index]) = (node.indexing().0, &node.indexing().1[..])
        && let Some(index) = index.descendants().find(|it| it.is(Role::Name))
        && let Some(filling) = node.ancestors().find(|it| it.is_loop())
        && context.variables.named(index).is_some_and(|it| !filling.contains(it.name))
        && context.variables.named(text).is_some_and(|it| !it.is_container())
    {
        let end = format!("{}[{}]{}'\\0';", text.text(), index.text(), node.spaced("="));
        out.append_statement(filling, &end, 8).purpose = Some(purpose::END_OF_STRING);
    }
}

/// After `fgets`.
pub fn line_break_dropped<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    if let ("fgets", [line, _, _]) = (node.callee(), &node.arguments()[..])
        && node.parent().is(Role::ExpressionStatement)
    {
        let cut = format!("{0}[strcspn({0}, \"\\n\")]{1}'\\0';", line.text(), node.spaced("="));
        let candidate = out.append_statement(node.parent(), &cut, 6);
        if let Some(header) = node.header("string") {
            candidate.edits.insert(0, header);
            (candidate.site, candidate.is_suspected) = (None, true);
        }
        candidate.purpose = Some(purpose::KEPT_LINE_BREAK);
    }
}
