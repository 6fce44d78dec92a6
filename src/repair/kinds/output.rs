//! What is printed, made more like the right output. Nothing is proposed that the outputs do not support.

use super::statements::removal;
use super::strings::{distance, is_respelling};
use crate::repair::alignment::{Alignment, is_number, tokens};
use crate::repair::candidate::{Candidates, SURE};
use crate::repair::context::Context;
use crate::repair::print::{Hole, Print};
use crate::repair::purpose;
use crate::repair::variables::Element;
use crate::source::{Edit, Node, Role};

const READING: &str = "scanf scanf_s cin getchar gets fgets getline input readline readLine next \
                       nextInt nextLong nextDouble nextLine";
/// The most statements between a prompt and what reads the answer to it.
const MAX_PROMPT_DISTANCE: usize = 3;

fn has_letters(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

pub fn without_spaces(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_whitespace())
}

/// Whether it asks for what is read next.
pub fn is_prompt(print: &Print) -> bool {
    let texts = print.texts();
    let asks = match &texts[..] {
        [text] => !text.trim().is_empty(),
        _ => texts[print.holes.len()].trim_end().ends_with([':', '?', '>', '=']),
    };
    let is_passed = |it: &Node| {
        !it.mentions(READING)
            && (it.is(Role::Declaration)
                || it.mentions("fflush flush printf cout print println puts")
                    && it.is(Role::ExpressionStatement))
    };
    let later = std::iter::successors(print.node.parent().next_statement(), |it| it.next_statement());
    let next = later.take(MAX_PROMPT_DISTANCE + 1).find(|it| !is_passed(it));
    print.node.callee() == "input" || asks && next.is_some_and(|it| it.mentions(READING))
}

/// Whether the right output has nearly these words in their place.
fn is_misspelt(words: &str, output: &Alignment) -> bool {
    let ends =
        output.printed.find(words).map(|at| [at, at + words.len()].map(|it| output.between_prints(it)));
    let Some([Some(start), Some(end)]) = ends else { return false };
    output.right.get(start..end).is_some_and(|right| right != words && is_respelling(words, right))
}

/// A prompt, or a print that was left from debugging.
pub fn print_dropped<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let Some(print) = Print::of(node) else { return };
    let (texts, is_prompt, statement) = (print.texts(), is_prompt(&print), node.parent());
    let words =
        texts.iter().map(|it| it.trim()).filter(|it| is_prompt || has_letters(it)).max_by_key(|it| it.len());
    let is_extra = |it: &Alignment| match words {
        Some(words) => {
            it.printed.matches(words).count() > it.right.matches(words).count() && !is_misspelt(words, it)
        }
        None => it.printed.lines().count() > it.right.lines().count() && !print.occurrences(it).is_empty(),
    };
    let is_longer = |it: &Alignment| {
        is_prompt || it.printed.split_whitespace().count() > it.right.split_whitespace().count()
    };
    let has_effect = || node.mentions(READING) || node.descendants().any(|it| it.is_assigned());
    let edit = match node.arguments()[..] {
        _ if !context.outputs.iter().any(|it| is_longer(it) && is_extra(it)) => return,
        [text] if node.callee() == "input" => Edit::new(text.span(), ""),
        _ if statement.parent().is(Role::Block) && statement.is_statement() && !has_effect() => {
            removal(statement)
        }
        _ => return,
    };
    match words {
        _ if is_prompt => out.output([edit], SURE - 4, purpose::PROMPT),
        Some(_) => out.output([edit], SURE + 8, purpose::EXTRA_OUTPUT),
        // The program may as well have found too many answers.
        None => out.output([edit], 4, purpose::EXTRA_OUTPUT),
    }
}

/// Whether a run can take this text without an answer being written into it.
fn is_wording(new: &str, print: &Print, context: &Context) -> bool {
    let old = print.texts().join(" ");
    let rights = || context.outputs.iter().map(|it| it.right);
    let is_guarded = print.node.ancestors().any(|it| it.is(Role::If));
    // One output alone does not show what varies.
    let may_be_label =
        rights().any(|it| it != context.outputs[0].right) || !print.holes.is_empty() || is_guarded;
    let is_fixed = |word: &str| may_be_label && rights().all(|right| tokens(right).any(|it| it.1 == word));
    // A word of another string may be another of the program's answers, unless this one only has a typo.
    let is_answer = |word: &str| {
        let is_typo = word.len() > 1 && tokens(&old).any(|it| has_letters(it.1) && distance(it.1, word) == 1);
        let answers = &context.hints.answers;
        let count = |answer: &str| tokens(answer).filter(|it| it.1 == word).count();
        let is_in_all = answers.iter().any(|it| *it != answers[0])
            && answers.iter().all(|it| count(it) == count(answers[0]).max(1));
        is_guarded && !is_typo && !is_in_all && context.words.contains(&word.to_lowercase())
    };
    tokens(new).all(|(_, word)| match word {
        _ if tokens(&old).any(|it| it.1.eq_ignore_ascii_case(word)) => true,
        // What is asked before the input is read cannot be an answer.
        _ if !has_letters(word) => {
            !is_number(word) || is_prompt(print) && is_fixed(word) && print.holes.is_empty()
        }
        _ => !is_answer(word) && (is_fixed(word) || tokens(&old).any(|it| is_respelling(it.1, word))),
    })
}

/// Each run of a print becomes what the right output has in its place.
pub fn print_reworded<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let Some(print) = Print::of(node) else { return };
    let texts = print.texts();
    for (output, runs) in context.occurrences(&print) {
        let (mut edits, mut is_spacing) = (Vec::new(), true);
        for (index, run) in runs.iter().enumerate() {
            let start =
                if index == 0 { output.between_prints(run.start) } else { output.after_value(run.start) };
            let end = if index + 1 == runs.len() {
                output.between_prints(run.end)
            } else {
                output.before_value(run.end)
            };
            let Some(new) = start.zip(end).and_then(|(start, end)| output.right.get(start..end)) else {
                continue;
            };
            let (old, mut new) = (&texts[index], new.replace('\r', ""));
            if !context.hints.is_exact && !old.trim_end_matches('\n').ends_with(' ') {
                let is_last = end == Some(output.right.len());
                new = if is_last { new.trim_end_matches(' ') } else { &new }.replace(" \n", "\n");
            }
            let is_dropped = runs.len() == 1 && (new.is_empty() || has_letters(old) && !has_letters(&new));
            // Words that the right output has elsewhere are right, and are printed at the wrong time.
            let is_misplaced =
                has_letters(old) && output.right.contains(old.trim()) && !new.contains(old.trim());
            if new != *old
                && !is_misplaced
                && !is_dropped
                && is_wording(&new, &print, context)
                && let Some(more) = print.rewritten(index, &new)
            {
                is_spacing &= without_spaces(old).eq(without_spaces(&new));
                edits.extend(more);
            }
        }
        // Each separator of Python's `print` asks for the same `sep`.
        edits.dedup();
        if !edits.is_empty() {
            out.output(edits, SURE, if is_spacing { purpose::SPACING } else { purpose::WORDING });
        }
    }
}

/// `print(*a)` for `print(a)`.
pub fn list_unpacked<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let Some(print) = Print::of(node).filter(|_| node.is_python() && node.callee() == "print") else {
        return;
    };
    if !context.outputs.iter().any(|it| it.printed.contains('[') && !it.right.contains('[')) {
        return;
    }
    for hole in &print.holes {
        if let &Hole::Value(list) = hole
            && list.parent().is(Role::Arguments)
            && !list.text().starts_with('*')
            && context.variables.element_of(list) != Element::Number
        {
            let star = Edit::insert(list.start(), "*");
            out.output([star.clone()], SURE, purpose::PRINTED_LIST);
            for separator in ["\\n", ""].into_iter().filter(|_| node.arguments().len() == 1) {
                out.output(
                    [star.clone(), Edit::insert(list.end(), format!(", sep=\"{separator}\""))],
                    SURE + 6,
                    purpose::PRINTED_LIST,
                );
            }
        }
    }
}

/// A print has a value more than the right output, such as the input again.
pub fn value_dropped<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let count = |text: &str| tokens(text).filter(|it| is_number(it.1)).count();
    let is_extra = |it: &Alignment| count(it.printed) > count(it.right);
    let Some(print) =
        Print::of(node).filter(|it| context.occurrences(it).any(|(output, _)| is_extra(output)))
    else {
        return;
    };
    let (arguments, has_words) = (node.arguments(), print.texts().iter().any(|it| has_letters(it)));
    for (index, hole) in print.holes.iter().enumerate().filter(|_| has_words || print.holes.len() > 1) {
        let (specifier, at) = match hole {
            Hole::Specifier(span) if node.callee() == "printf" => {
                (Some(Edit::new(span.clone(), "")), Some(index + 1))
            }
            Hole::Specifier(_) => continue,
            Hole::Value(value) => (None, arguments.iter().position(|it| it == value)),
        };
        let span = match at.filter(|&at| at < arguments.len() && arguments.len() > 1) {
            Some(0) => arguments[0].start()..arguments[1].start(),
            Some(at) => arguments[at - 1].end()..arguments[at].end(),
            None => continue,
        };
        out.output(
            Vec::from_iter(specifier.into_iter().chain([Edit::new(span, "")])),
            2,
            purpose::EXTRA_VALUE,
        );
    }
}
