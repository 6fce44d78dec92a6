//! The little that must be known of a source's text to build it.

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    C,
    Cpp,
    Rust,
    Python,
    Java,
}

/// Java wants a file named for its public class, and is started by the name of the class with `main`.
pub struct Classes {
    pub file: String,
    pub package: Option<String>,
    pub main: Option<String>,
}

impl Language {
    pub fn named(extension: &str) -> Option<Self> {
        Some(match extension {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" | "C" | "CPP" => Self::Cpp,
            "rs" => Self::Rust,
            "py" => Self::Python,
            "java" => Self::Java,
            _ => return None,
        })
    }

    /// Whether this is a class `Solution` with no way of its own to read the input.
    pub fn is_bare_class(self, text: &str) -> bool {
        let tokens = self.tokens(text);
        let reads = |pair: &[&str]| match self {
            Self::Java => pair[0] == "System.in",
            Self::Python => {
                matches!(pair, ["input" | "open", "("]) || pair[0].split('.').any(|name| name == "stdin")
            }
            _ => pair == ["main", "("],
        };
        tokens.windows(2).any(|pair| matches!(pair, ["class" | "struct", "Solution"]))
            && !tokens.windows(2).any(reads)
    }

    /// The names, braces and opening parentheses, without comments and literals.
    fn tokens(self, mut rest: &str) -> Vec<&str> {
        let comments: &[_] =
            if self == Self::Python { &[("#", "\n")] } else { &[("//", "\n"), ("/*", "*/")] };
        let literals = ["\"\"\"", "'''", "\"", "'"].map(|quote| (quote, quote));
        let mut tokens = Vec::new();
        while let Some(first) = rest.chars().next() {
            if let Some(skipped @ (open, close)) =
                comments.iter().chain(&literals).find(|(open, _)| rest.starts_with(open))
            {
                let mut chars = rest[open.len()..].chars();
                while !chars.as_str().starts_with(close)
                    && let Some(c) = chars.next()
                {
                    if c == '\\' && literals.contains(skipped) {
                        chars.next();
                    }
                }
                rest = chars.as_str().get(close.len()..).unwrap_or_default();
            } else {
                // An apostrophe within a number separates its digits.
                let in_name =
                    |c: char| c.is_alphanumeric() || "_$.".contains(c) || c == '\'' && first.is_ascii_digit();
                let length = if in_name(first) {
                    rest.find(|c| !in_name(c)).unwrap_or(rest.len())
                } else {
                    first.len_utf8()
                };
                tokens.extend((in_name(first) || "{}(".contains(first)).then_some(&rest[..length]));
                rest = &rest[length..];
            }
        }
        tokens
    }
}

pub fn java_classes(text: &str) -> Classes {
    let (mut file, mut main, mut package) = ("Solution", None, None);
    let (mut depth, mut public, mut class) = (0, false, "");
    for pair in Language::Java.tokens(text).windows(2) {
        match (pair[0], pair[1], depth) {
            ("{", ..) => depth += 1,
            ("}", ..) => depth -= 1,
            ("package", name, 0) => package = Some(name.to_owned()),
            ("public", _, 0) => public = true,
            ("class" | "interface" | "enum" | "record", name, 0) => {
                class = name;
                file = if std::mem::take(&mut public) { name } else { file };
            }
            ("void", "main", 1) if main.is_none() || class == file => main = Some(class.to_owned()),
            _ => {}
        }
    }
    Classes { file: format!("{file}.java"), package, main }
}
