//! A source as tokens, without its comments or what the preprocessor leaves out on a judge.
//!
//! This is no parser. It serves to find a few words, and to change them without moving any line.

use std::ops::Range;

pub struct Syntax {
    /// What opens and closes each kind of comment.
    pub comments: &'static [(&'static str, &'static str)],
    /// The quotes of strings, longest first. Only `"` and `'` must close on the same line.
    pub quotes: &'static [&'static str],
    pub has_escapes: bool,
    pub ignores_case: bool,
    /// What opens and closes a directive such as `ifdef`.
    pub directive: Option<(&'static str, &'static str)>,
}

/// A name, a number, a literal with its quotes, or one other character.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub at: usize,
    pub line: usize,
}

pub struct Tokens<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
    /// What stands between the brackets or quotes of each `include`.
    pub includes: Vec<&'a str>,
    ignores_case: bool,
}

impl<'a> Token<'a> {
    /// What stands between the quotes, if this is a literal.
    pub fn literal(&self) -> Option<&'a str> {
        let quote = self.text.chars().next().filter(|quote| "\"'`".contains(*quote))?;
        (self.text.len() > 1).then(|| self.text.trim_matches(quote))
    }

    pub fn span(&self) -> Range<usize> {
        self.at..self.at + self.text.len()
    }
}

pub fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, syntax: &Syntax) -> Self {
        let mut code = Self { text, tokens: vec![], includes: vec![], ignores_case: syntax.ignores_case };
        let mut conditions = Conditions::default();
        let (mut at, mut line) = (0, 1);
        while let Some(first) = text[at..].chars().next() {
            let rest = &text[at..];
            let starts_line = code.tokens.last().is_none_or(|token| token.line < line);
            // `#` is also an operator in a macro, while Pascal's directives stand anywhere.
            let directive = syntax
                .directive
                .filter(|&(open, close)| rest.starts_with(open) && (starts_line || close != "\n"));
            let inside = directive.map(|(open, close)| rest[open.len()..].split(close).next().unwrap_or(""));
            let header = inside.and_then(|inside| inside.trim_start().strip_prefix("include"));
            inside.into_iter().for_each(|inside| conditions.follow(inside));

            let length = if let Some(header) = header {
                let name = header.split(['<', '>', '"']).nth(1).filter(|_| conditions.hold());
                code.includes.extend(name);
                rest.find(header).unwrap_or(0) + header.split("/*").next().map_or(0, str::len)
            } else if let Some((open, close)) =
                syntax.comments.iter().find(|(open, _)| rest.starts_with(open))
            {
                rest[open.len()..].find(close).map_or(rest.len(), |end| open.len() + end + close.len())
            } else if first.is_ascii_whitespace() {
                1
            } else {
                let name = rest.find(|c| !is_in_name(c)).unwrap_or(rest.len());
                let length = literal_length(rest, syntax).unwrap_or(name.max(first.len_utf8()));
                code.tokens.extend(conditions.hold().then_some(Token { text: &rest[..length], at, line }));
                length
            };
            let length = length.max(first.len_utf8());
            line += rest[..length].matches('\n').count();
            at += length;
        }
        code
    }

    /// The indices of each run of tokens that fits a pattern, such as `class|struct ? {`, where `?` is any token.
    pub fn find(&self, pattern: &str) -> Vec<Range<usize>> {
        let words: Vec<_> = pattern.split(' ').collect();
        let fits = |(word, token): (&&str, &Token)| {
            let is =
                |word: &str| word == token.text || self.ignores_case && word.eq_ignore_ascii_case(token.text);
            *word == "?" || word.split('|').any(is)
        };
        let runs = self.tokens.windows(words.len()).enumerate();
        runs.filter(|(_, run)| words.iter().zip(*run).all(fits)).map(|(at, _)| at..at + words.len()).collect()
    }

    pub fn has(&self, pattern: &str) -> bool {
        !self.find(pattern).is_empty()
    }

    pub fn has_any(&self, patterns: &[&str]) -> bool {
        patterns.iter().any(|pattern| self.has(pattern))
    }

    /// Where a run of tokens lies in the text.
    pub fn span(&self, run: Range<usize>) -> Range<usize> {
        self.tokens[run.start].at..self.tokens[run.end - 1].span().end
    }

    /// The classes and namespaces around a token, outermost first. `None` within a function.
    pub fn owners(&self, index: usize) -> Option<Vec<&'a str>> {
        let (mut blocks, mut name) = (Vec::new(), None);
        for pair in self.tokens[..=index].windows(2) {
            match pair[0].text {
                "class" | "struct" | "namespace" | "interface" | "enum" => name = Some(pair[1].text),
                ";" | ")" => name = None,
                "{" => blocks.push(name.take()),
                "}" => drop(blocks.pop()),
                _ => {}
            }
        }
        blocks.into_iter().collect()
    }

    /// The owners of the method that fits a pattern. Of several, the one in the class named `favourite`.
    pub fn owners_of(&self, pattern: &str, favourite: &str) -> Option<Vec<&'a str>> {
        let all = self.find(pattern).into_iter().filter_map(|run| self.owners(run.start));
        all.min_by_key(|owners| owners.last() != Some(&favourite))
    }

    /// The text with some spans replaced. Of two that overlap, the earlier stands.
    pub fn edited(&self, mut edits: Vec<(Range<usize>, String)>) -> String {
        edits.sort_by_key(|(span, _)| span.start);
        let (mut text, mut done) = (String::new(), 0);
        for (span, new) in edits {
            if span.start >= done {
                let lines = "\n".repeat(self.text[span.clone()].matches('\n').count());
                text.extend([&self.text[done..span.start], &new, &lines]);
                done = span.end;
            }
        }
        text + &self.text[done..]
    }

    /// Edits that put `new` in place of each run that fits a pattern.
    pub fn replace(&self, pattern: &str, new: &str) -> Vec<(Range<usize>, String)> {
        self.find(pattern).into_iter().map(|run| (self.span(run), new.to_owned())).collect()
    }
}

/// The length of the literal that `text` starts with, if it does.
fn literal_length(text: &str, syntax: &Syntax) -> Option<usize> {
    let string = syntax.quotes.iter().find(|quote| text.starts_with(**quote));
    let quote = string.or(text.starts_with('\'').then_some(&"'"))?;
    let mut chars = text[quote.len()..].chars();
    // An apostrophe that does not enclose one character marks a lifetime, or separates digits.
    let most = if string.is_some() || chars.as_str().starts_with('\\') { usize::MAX } else { 1 };
    for _ in 0..=most {
        if chars.as_str().starts_with(quote) {
            return Some(text.len() - chars.as_str().len() + quote.len());
        }
        match chars.next()? {
            '\\' if syntax.has_escapes => drop(chars.next()),
            '\n' if matches!(*quote, "\"" | "'") => return None,
            _ => {}
        }
    }
    None
}

/// Follows `if`, `else` and `endif` as a judge's preprocessor would.
#[derive(Default)]
struct Conditions<'a> {
    defined: Vec<&'a str>,
    /// For each open `if`, whether this branch is taken, and whether any has been.
    open: Vec<(bool, bool)>,
}

impl<'a> Conditions<'a> {
    const PREDEFINED: [&'static str; 4] =
        ["ONLINE_JUDGE", "__cplusplus", "__GNUC__", if cfg!(windows) { "_WIN32" } else { "__linux__" }];

    fn hold(&self) -> bool {
        self.open.iter().all(|&(taken, _)| taken)
    }

    fn follow(&mut self, directive: &'a str) {
        let directive = directive.split('/').next().unwrap_or("").trim();
        let (word, rest) = directive.split_at(directive.find(|c| !is_in_name(c)).unwrap_or(directive.len()));
        let name = rest.split(|c| !is_in_name(c)).find(|name| !name.is_empty()).unwrap_or("");
        match &*word.to_lowercase() {
            word @ ("if" | "ifdef" | "ifndef") => {
                let taken = self.is_true(rest) != (word == "ifndef");
                self.open.push((taken, taken));
            }
            word @ ("else" | "elif" | "elseif") => {
                let holds = word == "else" || self.is_true(rest);
                if let Some((taken, any)) = self.open.last_mut() {
                    (*taken, *any) = (holds && !*any, holds || *any);
                }
            }
            "endif" | "ifend" => drop(self.open.pop()),
            "define" if self.hold() && !rest.ends_with(" 0") => self.defined.push(name),
            "undef" if self.hold() => self.defined.retain(|defined| *defined != name),
            _ => {}
        }
    }

    /// Knows `||`, `&&` and `!`. A term is as true as its first name or number.
    fn is_true(&self, condition: &str) -> bool {
        let term = |term: &str| {
            let mut names = term.split(|c| !is_in_name(c)).filter(|name| !["", "defined"].contains(name));
            let name = names.next().unwrap_or("");
            let is_defined =
                Self::PREDEFINED.iter().chain(&self.defined).any(|it| it.eq_ignore_ascii_case(name));
            (is_defined || name == "1") != term.trim_start_matches([' ', '\t', '(']).starts_with('!')
        };
        condition.split("||").any(|all| all.split("&&").all(term))
    }
}
