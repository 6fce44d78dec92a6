//! An expression that prints, read alike in every grammar: runs of fixed text, with a hole for each value.

use std::ops::Range;

use super::alignment::{Alignment, token, value};
use super::change::MAX_EDIT_BYTES;
use super::expression::precedence_of;
use crate::source::{Edit, Node, Role, has_word};

/// How a character is written in a literal. Those without a backslash hold only in a format.
const ESCAPES: [(&str, char); 9] = [
    ("\\n", '\n'),
    ("\\t", '\t'),
    ("\\\\", '\\'),
    ("\\\"", '"'),
    ("\\'", '\''),
    ("%%", '%'),
    ("%n", '\n'),
    ("{{", '{'),
    ("}}", '}'),
];
const MANIPULATORS: &str = "fixed flush left right showpoint setprecision setw setfill";
/// The most places in one output at which a print is looked at.
const MAX_OCCURRENCES: usize = 6;

pub struct Print<'a> {
    pub node: Node<'a>,
    /// One more than there are holes. A run may be empty.
    runs: Vec<Vec<Piece<'a>>>,
    pub holes: Vec<Hole<'a>>,
}

pub enum Hole<'a> {
    Value(Node<'a>),
    /// As `%d` or `{x}` within a literal.
    Specifier(Range<usize>),
}

/// A literal, or what is printed without one, such as the line break of `println`.
struct Piece<'a> {
    text: String,
    is_literal: bool,
    write: Box<Writer<'a>>,
}

/// The edits that make a piece print another text, if it can.
type Writer<'a> = dyn Fn(&str) -> Option<Vec<Edit>> + 'a;

/// `marks` are the characters that the literal must double.
fn escaped(text: &str, quote: char, marks: &str) -> String {
    let is_special = |c: char| matches!(c, '\n' | '\t' | '\\') || c == quote || marks.contains(c);
    let written =
        |c: char| ESCAPES.iter().find(|it| it.1 == c && is_special(c)).map_or(c.into(), |it| it.0.to_owned());
    text.chars().map(written).collect()
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", escaped(text, '"', ""))
}

fn is_text(node: Node) -> bool {
    node.is(Role::String) || node.operator() == "+" && node.parts().into_iter().any(is_text)
}

impl<'a> Print<'a> {
    fn empty(node: Node<'a>) -> Self {
        Self { node, runs: vec![Vec::new()], holes: Vec::new() }
    }

    /// A literal that is the format of `printf` or `scanf`.
    pub fn format(literal: Node<'a>) -> Self {
        let mut print = Self::empty(literal);
        print.literal(literal, "%");
        print
    }

    /// `None` unless it prints to standard output. Python's `input` does so with its argument.
    pub fn of(node: Node<'a>) -> Option<Self> {
        let is_stream = node.operator() == "<<" && node.parent().is(Role::ExpressionStatement);
        if !is_stream && !node.is(Role::Call)
            || node.span().len() > MAX_EDIT_BYTES
            || node.mentions("err stderr")
        {
            return None;
        }
        let (mut print, arguments) = (Self::empty(node), node.arguments());
        match (node.callee(), &arguments[..]) {
            _ if is_stream && node.mentions("cout") => print.stream(node),
            ("print", _) if node.is_python() => print.python(&arguments),
            ("printf", &[format, ..]) => print.literal(format, "%"),
            ("input" | "write", &[text]) if !node.is_cpp() => print.value(text),
            ("putchar", &[character]) => print.character(character),
            ("puts", &[text]) => {
                print.value(text);
                print.ending(node.child("function")?, ["printf", "puts"]);
            }
            ("print" | "println", _) if node.is_java() => {
                arguments.iter().for_each(|&it| print.value(it));
                print.room_after();
                print.ending(node.child("name")?, ["print", "println"]);
            }
            _ => return None,
        }
        if is_stream {
            print.room_after();
        }
        Some(print)
    }

    fn piece(&mut self, text: &str, is_literal: bool, write: impl Fn(&str) -> Option<Vec<Edit>> + 'a) {
        self.runs[self.holes.len()].push(Piece { text: text.into(), is_literal, write: Box::new(write) });
    }

    fn hole(&mut self, hole: Hole<'a>) {
        self.holes.push(hole);
        self.runs.push(Vec::new());
    }

    fn value(&mut self, node: Node<'a>) {
        let format = if node.is_python() { node.child("function") } else { node.child("arguments") };
        let format = format.filter(|_| node.callee() == "format").and_then(Node::first_part);
        match node.binary() {
            Some([left, _, right]) if is_text(node) => {
                [left, right].into_iter().for_each(|it| self.value(it))
            }
            Some([left, sign, _]) if sign.text() == "%" && left.is(Role::String) => self.literal(left, "%"),
            _ => match format.filter(|it| it.is(Role::String)) {
                Some(format) => self.literal(format, if node.is_python() { "{}" } else { "%" }),
                None => self.literal(node, if node.text().starts_with('f') { "{}" } else { "" }),
            },
        }
    }

    /// Anything but a literal is a hole, and so is one in triple quotes.
    fn literal(&mut self, node: Node<'a>, marks: &'static str) {
        let quote = if node.text().ends_with('"') { '"' } else { '\'' };
        let Some((start, content)) = node.content().filter(|(_, it)| !it.starts_with(quote)) else {
            self.room(node, true);
            return self.hole(Hole::Value(node));
        };

        let (mut from, mut at, mut text) = (0, 0, String::new());
        loop {
            let rest = &content[at..];
            let is_escape = |it: &&(&str, char)| {
                rest.starts_with(it.0) && (rest.starts_with('\\') || marks.contains(&it.0[..1]))
            };
            let (escape, first) = (ESCAPES.iter().find(is_escape), rest.chars().next());
            let is_last = |c: char| {
                if marks == "%" { c.is_ascii_alphabetic() && !"lhzL".contains(c) } else { c == '}' }
            };
            let specifier =
                first.filter(|&c| escape.is_none() && marks.starts_with(c)).and_then(|_| rest.find(is_last));
            if let (Some(first), None) = (first, specifier) {
                text.push(escape.map_or(first, |it| it.1));
                at += escape.map_or(first.len_utf8(), |it| it.0.len());
                continue;
            }
            let span = start + from..start + at;
            self.piece(&std::mem::take(&mut text), true, move |new| {
                let is_own = node.is(Role::String) || new.len() == 1;
                Some(vec![if is_own {
                    Edit::new(span.clone(), escaped(new, quote, marks))
                } else {
                    Edit::new(node.span(), quoted(new))
                }])
            });
            let Some(last) = specifier else { return };
            self.hole(Hole::Specifier(start + at..start + at + last + 1));
            at += last + 1;
            from = at;
        }
    }

    /// `putchar` becomes `printf` if it has more to print.
    fn character(&mut self, node: Node<'a>) {
        self.literal(node, "");
        let call = self.node;
        if let Some(Piece { text, write, .. }) = self.runs[0].pop().filter(|it| it.is_literal) {
            let longer = move |new: &str| {
                vec![Edit::new(call.span(), format!("printf(\"{}\")", escaped(new, '"', "%")))]
            };
            self.piece(&text, true, move |new| if new.len() == 1 { write(new) } else { Some(longer(new)) });
        }
    }

    /// A place for a new literal beside a value that has none there.
    fn room(&mut self, node: Node<'a>, is_before: bool) {
        if !self.runs[self.holes.len()].is_empty() {
            return;
        }
        let is_stream = self.node.is(Role::Binary);
        let has_comma = node.is_python() && node.parent().parent().callee() == "print";
        let sign = if has_comma { ", ".into() } else { node.spaced(if is_stream { "<<" } else { "+" }) };
        let is_loose = node.is_java() && node.precedence() <= precedence_of("+");
        let [open, close] = if is_loose { ["(", ")"] } else { ["", ""] };
        self.piece("", false, move |new| {
            let new = match has_comma {
                true if is_before => quoted(new.strip_suffix(' ')?),
                true => quoted(new.strip_prefix(' ')?),
                _ if is_stream && new == "\n" && node.tree.root().mentions("endl") => node.in_std("endl"),
                _ => (is_stream || node.is_java()).then(|| quoted(new))?,
            };
            let ends = if is_before {
                [format!("{new}{sign}{open}"), close.into()]
            } else {
                [open.into(), format!("{close}{sign}{new}")]
            };
            let edits = [node.start(), node.end()].into_iter().zip(ends).filter(|it| !it.1.is_empty());
            Some(edits.map(|(at, text)| Edit::insert(at, text)).collect())
        });
    }

    fn room_after(&mut self) {
        if let Some(&Hole::Value(last)) = self.holes.last() {
            self.room(last, false);
        }
    }

    /// Of the two names, the second ends the line.
    fn ending(&mut self, name: Node<'a>, names: [&'static str; 2]) {
        self.piece(if name.text() == names[1] { "\n" } else { "" }, false, move |new| {
            Some(vec![Edit::new(name.span(), names[["", "\n"].iter().position(|&it| it == new)?])])
        });
    }

    fn stream(&mut self, node: Node<'a>) {
        let Some([left, _, right]) = node.binary() else { return };
        self.stream(left);
        let name =
            if right.is(Role::Call) { right.callee() } else { right.text().trim_start_matches("std::") };
        if name == "endl" {
            self.piece("\n", false, move |new| Some(vec![Edit::new(right.span(), quoted(new))]));
        } else if has_word(MANIPULATORS, name) {
            return;
        } else {
            self.literal(right, "");
        }
        // An operand goes when it has nothing left to print.
        if let Some(Piece { text, is_literal, write }) = self.runs[self.holes.len()].pop() {
            let removal = Edit::new(left.end()..right.end(), "");
            self.piece(&text, is_literal, move |new| {
                if new.is_empty() { Some(vec![removal.clone()]) } else { write(new) }
            });
        }
    }

    fn python(&mut self, arguments: &[Node<'a>]) {
        let (keywords, values): (Vec<Node>, Vec<Node>) =
            arguments.iter().partition(|it| it.kind() == "keyword_argument");
        let Some(open) = self.node.child("arguments").and_then(|it| it.children().next()) else { return };
        let (end, comma) = arguments.last().map_or((open.end(), ""), |last| (last.end(), ", "));
        let keyword = |print: &mut Self, name: &'static str, default: &str| match keywords
            .iter()
            .find(|it| it.name() == name)
            .and_then(|it| it.child("value"))
        {
            Some(given) => print.literal(given, ""),
            None => print.piece(default, false, move |new| {
                Some(vec![Edit::insert(end, format!("{comma}{name}={}", quoted(new)))])
            }),
        };
        for (index, &value) in values.iter().enumerate() {
            if index > 0 {
                keyword(self, "sep", " ");
            }
            self.value(value);
        }
        self.room_after();
        keyword(self, "end", "\n");
    }

    /// A statement that prints this text in the same way.
    pub fn statement(&self, text: &str) -> String {
        let (node, line) = (self.node, text.strip_suffix('\n'));
        let argument = Some(line.unwrap_or(text)).filter(|it| !it.is_empty()).map_or(String::new(), quoted);
        node.as_statement(&match node.callee() {
            "" if text == "\n" => format!("{} << {}", node.in_std("cout"), node.in_std("endl")),
            "" => format!("{} << {}", node.in_std("cout"), quoted(text)),
            _ if node.is_cpp() => format!("printf(\"{}\")", escaped(text, '"', "%")),
            _ if node.is_python() => {
                format!("print({argument}{})", if line.is_some() { "" } else { ", end=\"\"" })
            }
            _ => format!(
                "{}.print{}({argument})",
                node.first_part().map_or("", Node::text),
                if line.is_some() { "ln" } else { "" }
            ),
        })
    }

    /// What each run prints.
    pub fn texts(&self) -> Vec<String> {
        self.runs.iter().map(|run| run.iter().map(|piece| &*piece.text).collect()).collect()
    }

    /// The edits that make a run print this. They change only one of its pieces if that is enough.
    pub fn rewritten(&self, run: usize, new: &str) -> Option<Vec<Edit>> {
        let pieces = &self.runs[run];
        let joined = |part: &[Piece]| String::from_iter(part.iter().map(|piece| &*piece.text));
        let alone = |at: usize| {
            let own = new.strip_prefix(&joined(&pieces[..at]))?.strip_suffix(&joined(&pieces[at + 1..]))?;
            let ends_line = own == "\n" && at + 1 == pieces.len();
            Some(((!ends_line, !pieces[at].is_literal), (pieces[at].write)(own)?))
        };
        (0..pieces.len()).filter_map(alone).min_by_key(|it| it.0).map(|it| it.1).or_else(|| {
            let literal = pieces.iter().position(|piece| piece.is_literal)?;
            let changed =
                pieces.iter().enumerate().filter(|(at, piece)| *at == literal || !piece.text.is_empty());
            let edits = changed.map(|(at, piece)| (piece.write)(if at == literal { new } else { "" }));
            Some(edits.collect::<Option<Vec<_>>>()?.concat())
        })
    }

    /// Where its runs lie, at each place of the output that it may have made. A hole is one value there.
    pub fn occurrences(&self, output: &Alignment) -> Vec<Vec<Range<usize>>> {
        let (texts, printed) = (self.texts(), output.printed);
        let from = |mut at: usize| {
            let mut runs = Vec::new();
            for text in &texts {
                if !runs.is_empty() {
                    let rest = if runs.len() == 1 && texts[0].is_empty() {
                        &printed[at..]
                    } else {
                        printed[at..].trim_start_matches(' ')
                    };
                    let hole = if text == "." { token(rest) } else { value(rest) };
                    at = Some(printed.len() - rest.len() + hole.len()).filter(|_| !hole.trim().is_empty())?;
                }
                runs.push(printed[at..].starts_with(&**text).then(|| at..at + text.len())?);
                at += text.len();
            }
            Some(runs)
        };
        output.starts.iter().filter_map(|&at| from(at)).take(MAX_OCCURRENCES).collect()
    }
}
