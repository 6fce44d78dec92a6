//! Java wants a file named for its public class, and is started by the name of the class with `main`.

pub struct Classes {
    pub file: String,
    /// With its package.
    pub main: Option<String>,
}

pub fn classes(source: &str) -> Classes {
    let tokens = tokens(source);
    let (mut file, mut main, mut package) = ("Solution", None, String::new());
    let (mut depth, mut public, mut class) = (0, false, "");
    for pair in tokens.windows(2) {
        match (pair[0], pair[1], depth) {
            ("{", ..) => depth += 1,
            ("}", ..) => depth -= 1,
            ("package", name, 0) => package = format!("{name}."),
            ("public", _, 0) => public = true,
            ("class" | "interface" | "enum" | "record", name, 0) => {
                class = name;
                file = if std::mem::take(&mut public) { name } else { file };
            }
            ("void", "main", 1) if main.is_none() || class == file => main = Some(class),
            _ => {}
        }
    }
    Classes { file: format!("{file}.java"), main: main.map(|class| package + class) }
}

/// The names and braces, without comments and literals.
fn tokens(mut rest: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let in_name = |c: char| c.is_alphanumeric() || "_$.".contains(c);
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some((open, close)) = SKIPPED.into_iter().find(|(open, _)| rest.starts_with(open)) {
            let mut chars = rest[open.len()..].chars();
            while !chars.as_str().starts_with(close)
                && let Some(c) = chars.next()
            {
                if c == '\\' && !open.starts_with('/') {
                    chars.next();
                }
            }
            rest = chars.as_str().get(close.len()..).unwrap_or_default();
        } else {
            let length = if in_name(first) {
                rest.find(|c| !in_name(c)).unwrap_or(rest.len())
            } else {
                first.len_utf8()
            };
            tokens.extend((in_name(first) || "{}".contains(first)).then_some(&rest[..length]));
            rest = &rest[length..];
        }
    }
    tokens
}
