//! Another string.

use crate::repair::candidate::Candidates;
use crate::repair::context::{Context, MAX_PHRASE_BYTES};
use crate::source::{Edit, Node, Role};

/// Each with what may have been meant, within a string.
const SEPARATORS: [(&str, &str); 7] =
    [(" ", "\\n"), ("\\n", " "), ("\\n", ""), (" ", ""), ("%c", " %c"), ("%d", "%1d"), ("%d", "%lld")];

/// What stands between the quotes, and where that starts.
fn content<'a>(node: Node<'a>) -> Option<(usize, &'a str)> {
    let text = Some(node.text()).filter(|_| node.is(Role::String) || node.is(Role::Character))?;
    let open = text.find(['"', '\''])? + 1;
    Some((node.start() + open, text.get(open..text.len() - 1).filter(|it| it.len() <= MAX_PHRASE_BYTES)?))
}

/// The Levenshtein distance, where capitals make no difference.
fn distance(one: &str, other: &str) -> usize {
    let [one, other] = [one, other].map(|text| text.as_bytes().to_ascii_lowercase());
    strsim::generic_levenshtein(&one, &other)
}

/// The nearest run of words in a line of a right output, or of an input.
pub fn words_of_the_answer<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let Some((start, text)) = content(node).filter(|_| node.is(Role::String)) else { return };
    let (own, phrases) = (text.trim_end_matches("\\n").trim_end_matches("%s").trim_end(), &context.phrases);
    let penalty = if phrases.contains(own) { 12 } else { 0 };
    let has_letters = own.contains(char::is_alphabetic) && !own.contains('%');
    for phrase in phrases.iter().filter(|&phrase| has_letters && phrase != own) {
        let (distance, are_words) = (distance(own, phrase), !own.contains(' ') && !phrase.contains(' '));
        if 2 * distance <= own.len().max(phrase.len()) || are_words && own.len() > 1 {
            out.add([Edit::new(start..start + own.len(), phrase)], distance.min(12) as i32 + penalty);
        }
    }
}

/// A line break or a space in what is printed, or another format for what is read.
pub fn another_separator<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    if node.is(Role::ExpressionStatement) && node.mentions("cout") && !node.mentions("endl") {
        out.add(
            [Edit::insert(node.first_part().unwrap_or(node).end(), format!("{}\"\\n\"", node.spaced("<<")))],
            18,
        );
    }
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
