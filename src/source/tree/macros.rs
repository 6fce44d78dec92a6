//! Macros that stand for the head of a loop, such as `rep(i, n)`, which no grammar can read.

use crate::source::{Edit, Tokens, is_in_name};

/// Edits that put `while` in place of the name, wherever such a macro is used.
pub fn loops_as_while(code: &Tokens) -> Vec<Edit> {
    let definitions = code.find("# define ? (");
    let name_of = |start: usize| code.text_at(start + 2);
    let after_parentheses = |open: usize| code.partner(open).map_or("", |close| code.text_at(close + 1));
    let is_in_directive = |index: usize| {
        let before = &code.text[..code.tokens[index].at];
        let mut lines = before.rsplit('\n');
        let own = lines.next().unwrap_or("");
        own.trim_start().starts_with('#') || lines.next().is_some_and(|line| line.trim_end().ends_with('\\'))
    };
    let is_loop = |&index: &usize| {
        let Some(definition) = definitions.iter().find(|run| name_of(run.start) == code.text_at(index))
        else {
            return false;
        };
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
