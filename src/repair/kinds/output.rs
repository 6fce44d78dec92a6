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

fn without_spaces(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_whitespace())
}

/// Whether it asks for what is read next.
fn is_prompt(print: &Print) -> bool {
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
        is_guarded && !is_typo && context.words.contains(&word.to_lowercase())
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
            let (old, new) = (&texts[index], new.replace('\r', ""));
            let is_dropped = runs.len() == 1 && (new.is_empty() || has_letters(old) && !has_letters(&new));
            if new != *old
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

/// The cost of printing `new` for `old`, if that brings the count of lines or words nearer to the right one.
/// Values that run together cannot be aligned, so this only counts.
fn cost_of_spacing(old: &str, new: &str, context: &Context) -> Option<i32> {
    let lines = new.matches('\n').count().cmp(&old.matches('\n').count());
    let change = lines.then(new.len().cmp(&old.len()));
    let count =
        |text: &str| if lines.is_ne() { text.lines().count() } else { text.split_whitespace().count() };
    let cost = |it: &Alignment| match without_spaces(it.printed).eq(without_spaces(it.right)) {
        _ if change.is_eq() || count(it.right).cmp(&count(it.printed)) != change => None,
        true => Some(SURE + 4),
        false => (change.is_gt() && !it.printed.is_empty()).then_some(12),
    };
    context.outputs.iter().filter_map(cost).min()
}

/// A line break, a space or neither at the end of a print, or a space between two of its values.
pub fn another_ending<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let Some(print) = Print::of(node).filter(|it| !is_prompt(it)) else { return };
    let (texts, last) = (print.texts(), print.holes.len());
    let endings = ["\n", " ", ""].map(|ending| (last, texts[last].trim_end().to_owned() + ending));
    let between = (1..last)
        .filter(|&run| texts[run].trim().is_empty())
        .flat_map(|run| [" ", "\n"].map(|it| (run, it.into())));
    for (run, new) in endings.into_iter().chain(between).filter(|(_, new)| last > 0 || !new.is_empty()) {
        if let Some((cost, edits)) =
            cost_of_spacing(&texts[run], &new, context).zip(print.rewritten(run, &new))
        {
            out.output(edits, cost, purpose::SPACING);
        }
    }
}

/// After a loop that prints the items of one line.
pub fn line_ended<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let is_open = |it: &Print| !is_prompt(it) && !it.texts()[it.holes.len()].ends_with('\n');
    if Print::of(node).is_some_and(|it| is_open(&it))
        && let Some(cost) = cost_of_spacing("", "\n", context)
        && let Some(items) = node.ancestors().find(|it| it.is_loop()).filter(|it| it.parent().is(Role::Block))
    {
        let statement = match node.callee() {
            "" => format!("{} << {}", node.in_std("cout"), node.in_std("endl")),
            _ if node.is_cpp() => "printf(\"\\n\")".into(),
            _ if node.is_python() => "print()".into(),
            _ => format!("{}.println()", node.first_part().map_or("", Node::text)),
        };
        out.insert_statement(items.put_after(&node.as_statement(&statement)), cost + 2)
            .is_for_output(purpose::SPACING);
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
