//! Macros that stand for the head of a loop, such as `rep(i, n)`, which no grammar can read.

use std::collections::HashMap;

use crate::source::{Edit, Tokens, is_in_name};

/// Edits that put `while` in place of the name, wherever such a macro is used.
pub fn loops_as_while(code: &Tokens) -> Vec<Edit> {
    let definitions = code.find("# define ? (").into_iter().rev();
    let definitions: HashMap<_, _> = definitions.map(|run| (code.text_at(run.start + 2), run)).collect();
    let after_parentheses = |open: usize| code.partner(open).map_or("", |close| code.text_at(close + 1));
    let is_in_directive = |index: usize| {
        let line = code.tokens[index].line;
        let first = code.tokens.partition_point(|token| token.line < line);
        let is_continued = |last: usize| code.text_at(last) == "\\" && code.tokens[last].line + 1 == line;
        code.text_at(first) == "#" || first.checked_sub(1).is_some_and(is_continued)
    };
    let is_loop = |&index: &usize| {
        let Some(definition) = definitions.get(code.text_at(index)) else { return false };
        let next = after_parentheses(index + 1);
        let starts_statement = next == "{" || next.starts_with(is_in_name);
        let follows_statement = index > 0 && [";", "{", "}", ")", "else"].contains(&code.text_at(index - 1));
        let is_defined_as_loop =
            ["for", "while"].contains(&after_parentheses(definition.end - 1)) && next != ";";
        (is_defined_as_loop || starts_statement && follows_statement) && !is_in_directive(index)
    };
    let calls = code.find("? (").into_iter().map(|run| run.start);
    calls.filter(is_loop).map(|index| Edit::new(code.tokens[index].span(), "while")).collect()
}
