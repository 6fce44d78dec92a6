//! The functions of a source in C or C++, from its tokens alone.

use std::ops::{Range, RangeInclusive};

use super::{Tokens, is_in_name};

/// What can stand before a statement.
const STATEMENT_STARTS: [&str; 6] = [";", "{", "}", ")", "else", "do"];
/// The most tokens between a function's parameters and its body, as in `const -> long long`.
const MAX_TRAILING_TOKENS: usize = 8;

pub struct Function<'a> {
    /// For a lambda, that of its variable. It is empty if there is none.
    pub name: &'a str,
    pub is_void: bool,
    /// From the index of its opening brace to that of its closing one.
    pub body: Range<usize>,
    /// The lines of those braces, and all between.
    pub lines: RangeInclusive<usize>,
}

impl<'a> Tokens<'a> {
    /// In the order in which they start.
    pub fn functions(&self) -> Vec<Function<'a>> {
        let (mut functions, mut open) = (Vec::new(), Vec::new());
        for (index, token) in self.tokens.iter().enumerate() {
            match token.text {
                "{" => open.push(index),
                "}" => functions
                    .extend(open.pop().and_then(|start| self.function(start..index, open.is_empty()))),
                _ => {}
            }
        }
        functions.sort_by_key(|function| function.body.start);
        functions
    }

    fn function(&self, body: Range<usize>, is_top_level: bool) -> Option<Function<'a>> {
        let before = |index: usize, steps: usize| index.checked_sub(steps).map_or("", |at| self.text_at(at));
        let mut trailing = (0..body.start).rev().take(MAX_TRAILING_TOKENS);
        let close = trailing.find(|&at| [")", ";", "{", "}", "="].contains(&self.text_at(at)))?;
        let follows =
            ["{", "const", "noexcept", "mutable", "override", "-"].contains(&self.text_at(close + 1));
        let open = self.partner(close).filter(|_| follows && self.text_at(close) == ")")?;
        let lines = self.tokens[body.start].line..=self.tokens[body.end].line;
        if before(open, 1) == "]" {
            let capture = self.partner(open - 1)?;
            let name = if before(capture, 1) == "=" { before(capture, 2) } else { "" };
            return Some(Function { name, is_void: false, body, lines });
        }
        // Without a type before it, it is a statement such as `if`, or a macro for a loop.
        let has_type = !STATEMENT_STARTS.contains(&before(open, 2)) && before(open, 1) != "constexpr";
        let is_keyword = ["if", "for", "while", "switch", "catch"].contains(&before(open, 1));
        let function = Function { name: before(open, 1), is_void: before(open, 2) == "void", body, lines };
        (!is_keyword && (has_type || is_top_level)).then_some(function)
    }

    /// Whether every call of this function is a statement of its own, so that no caller uses its value.
    pub fn is_procedure(&self, function: &Function) -> bool {
        let is_harmless = |name: usize| {
            let mut start = name;
            // `a.b->f()` starts at `a`.
            while let Some(link) = [&["."][..], &["-", ">"], &[":", ":"]].into_iter().find(|link| {
                start > link.len()
                    && self.tokens[start - link.len()..start].iter().map(|it| &it.text).eq(*link)
            }) {
                start -= link.len() + 1;
            }
            let before = start.checked_sub(1).map_or(";", |at| self.text_at(at));
            if self.text_at(name + 1) != "(" {
                return self.text_at(name + 1) == "=";
            }
            let Some(close) = self.partner(name + 1) else { return false };
            let is_declaration = before.ends_with(|c| is_in_name(c) || "*&>".contains(c))
                && (name < function.body.start && function.body.start <= close + MAX_TRAILING_TOKENS
                    || self.owners(name).is_some());
            let is_own_result = before == "return" && function.body.contains(&name);
            let is_statement = STATEMENT_STARTS.contains(&before) || before == "," || is_own_result;
            is_declaration || is_statement && self.ends_statement(close + 1)
        };
        !function.name.is_empty() && self.find(function.name).into_iter().all(|run| is_harmless(run.start))
    }

    /// Whether a statement ends here, or goes on with a comma and ends in no bracket that was open.
    fn ends_statement(&self, mut index: usize) -> bool {
        if self.text_at(index) == "," {
            while !["", ";", ")", "]", "}"].contains(&self.text_at(index)) {
                index = self.partner(index).unwrap_or(index) + 1;
            }
        }
        self.text_at(index) == ";"
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Syntax;

    const SYNTAX: Syntax =
        Syntax { comments: &[], quotes: &["\""], has_escapes: true, ignores_case: false, has_includes: true };

    #[test]
    fn functions_are_told_from_other_blocks() {
        let text = "#include <a>\nmain() { if (x) { rep(i, n) { } } } struct S { int m() const { } };\n\
                    void v(int a[]) { auto l = [&](int) -> long long { }; int t[] = {1}; }";
        let names: Vec<_> = Tokens::new(text, &SYNTAX).functions().iter().map(|it| it.name).collect();
        assert_eq!(names, ["main", "m", "v", "l"]);
    }

    #[test]
    fn a_value_is_used_unless_each_call_is_a_statement() {
        let is_procedure = |calls: &str| {
            let text = format!("int f(int); int f(int x) {{ if (x) return f(0); }} int main() {{ {calls} }}");
            let code = Tokens::new(&text, &SYNTAX);
            code.is_procedure(&code.functions()[0])
        };
        for calls in ["f(1);", "if (g()) f(g()); else f(2);", "a = 1, f(1), g(2);", "a.b->f(1); s::f(2);"] {
            assert!(is_procedure(calls), "{calls}");
        }
        for calls in
            ["x = f(1);", "if (f(1));", "return f(1);", "g(1, f(1), 2);", "sort(a, b, f);", "f(1) && g();"]
        {
            assert!(!is_procedure(calls), "{calls}");
        }
    }
}
