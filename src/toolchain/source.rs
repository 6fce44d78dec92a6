//! Someone's source, and what can be known from its text.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytes;

use super::BuildError;
use super::languages::{LANGUAGES, Language};
use crate::source::tokens::{Token, Tokens};
use crate::words::list;

/// Judges take far less.
const MOST_BYTES: u64 = 8 << 20;
/// What a web page or an old editor leaves between tokens, and what it stands for.
const STRAYS: [(&str, &str); 5] =
    [("\u{a0}", " "), ("\u{3000}", " "), ("\u{200b}", ""), ("\u{feff}", ""), ("\u{1a}", "")];
/// Where a driver leaves its answers. LeetCode's has this name, and some solutions write it themselves.
pub const ANSWERS: &str = "user.out";
/// A program that takes a line of JSON apart has one of these names, or a bracket in a literal.
const PARSERS: &str = "json|JSON|loads|eval|literal_eval|findall|isdigit|isDigit|is_ascii_digit";

/// The extension of a language, the name that the judge's function has in it, and the code that calls that.
pub type Driver<'a> = (&'a str, &'a str, &'a str);

pub struct Source {
    pub path: PathBuf,
    pub language: &'static Language,
    pub text: String,
    /// Whether the file holds the very bytes of `text`, so that a compiler can be given the file.
    pub is_as_saved: bool,
    pub warning: Option<String>,
}

/// A file that a source opens by name.
#[derive(Debug, PartialEq)]
pub struct Opened {
    pub name: String,
    pub line: usize,
}

impl Source {
    pub fn read(path: &Path, drivers: &[Driver]) -> Result<Self> {
        let (mut saved, mut decoded) = (Vec::new(), Vec::new());
        let read = File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut saved));
        let Some(language) = Language::of(path) else {
            let text = String::from_utf8_lossy(&saved).to_lowercase();
            let is_text = !text.contains('\0');
            ensure!(
                !(is_text && drivers.iter().any(|(_, function, _)| text.contains(&function.to_lowercase()))),
                no_driver(path, drivers)
            );
            anyhow::bail!(
                "{} is not a {} source; to run a program, put its command after `--`",
                path.display(),
                list(LANGUAGES.iter().map(|language| language.name.to_owned()), "or")
            );
        };
        read.and_then(|_| DecodeReaderBytes::new(&saved[..]).read_to_end(&mut decoded))
            .with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(
            saved.len() as u64 <= MOST_BYTES,
            BuildError::refused(format!("{} is larger than any judge takes", path.display()))
        );
        // In GBK and Shift JIS a character can end in the byte of a backslash, which would swallow the next line.
        let text = String::from_utf8_lossy(&decoded).replace("\u{fffd}\\", "\u{fffd}");

        let code = Tokens::new(&text, &language.syntax);
        let strays: Vec<_> = STRAYS.iter().flat_map(|(stray, plain)| code.replace(stray, plain)).collect();
        let warning = strays.iter().map(|(span, _)| span.start).min().map(|at| {
            let line = text[..at].matches('\n').count() + 1;
            format!(
                "The source has invisible characters, the first on line {line}, as if it came from a web page. \
                 They were passed over, but the judge may refuse them."
            )
        });
        let text = code.edited(strays);
        // A compiler would take such a name for an option, or for a file of options.
        let is_option = path.to_string_lossy().starts_with(['-', '@']);
        let path = if is_option { Path::new(".").join(path) } else { path.into() };
        Ok(Self { path, language, is_as_saved: saved == text.as_bytes(), text, warning })
    }

    pub fn code(&self) -> Tokens<'_> {
        Tokens::new(&self.text, &self.language.syntax)
    }

    /// The driver, if this is a bare function. A `main` that tests the function does not make a program of
    /// it, unless it reads the judge's input.
    pub fn driver<'a>(&self, drivers: &[Driver<'a>]) -> Result<Option<Driver<'a>>> {
        let code = self.code();
        let literals = || code.tokens.iter().filter_map(Token::literal);
        let reads = code.has_any(self.language.reads) && !literals().any(|literal| literal == ANSWERS);
        let parses = code.has(PARSERS) || literals().any(|literal| literal.contains(['[', ']']));
        let has_function = drivers.iter().any(|(_, function, _)| code.has(function));
        let Some(&driver) = drivers.iter().find(|(extension, ..)| self.language.extensions[0] == *extension)
        else {
            ensure!(!has_function || reads, no_driver(&self.path, drivers));
            return Ok(None);
        };
        let is_bare = if reads { has_function && !parses } else { has_function || code.has("Solution") };
        Ok(is_bare.then_some(driver))
    }

    /// The files that it opens whatever happens, in order.
    pub fn opened(&self) -> Vec<Opened> {
        let (code, lines) = (self.code(), self.text.lines().collect::<Vec<_>>());
        let is_sure = |token: &Token| !is_conditional(&lines[..token.line]);
        let opened = |argument: usize| {
            // As in `freopen((name + ".in").c_str(), ...)`.
            let start = argument + usize::from(code.tokens.get(argument)?.text == "(");
            let [token, rest @ ..] = &code.tokens[start..] else { return None };
            let (ending, next) = match rest {
                [plus, ending, next, ..] if plus.text == "+" => (ending.literal()?, next),
                _ => ("", rest.first()?),
            };
            let passed = || passed(&code, start).filter(is_sure)?.literal();
            let stem = token.literal().or_else(passed).or_else(|| constant(&code, token.text));
            let name = stem.filter(|stem| !stem.is_empty() && ",)}".contains(next.text))?.to_owned() + ending;
            let is_device = name.starts_with("/dev/") || ["con", "conin$"].contains(&&*name.to_lowercase());
            (!is_device && is_sure(token))
                .then(|| Opened { name: name.replace("\\\\", "\\"), line: token.line })
        };
        let mut arguments: Vec<_> =
            self.language.opens.iter().flat_map(|pattern| code.find(pattern)).map(|run| run.end).collect();
        arguments.sort_unstable();
        arguments.into_iter().filter_map(opened).collect()
    }
}

/// The literal that a name is set to.
fn constant<'a>(code: &Tokens<'a>, name: &str) -> Option<&'a str> {
    let run = ["NAME = ?", "NAME : = ?", "define NAME ?"]
        .iter()
        .find_map(|pattern| code.find(&pattern.replace("NAME", name)).pop())?;
    // Before `)`, it is only a parameter's default.
    let is_whole = code.tokens.get(run.end).is_none_or(|next| !"+.)".contains(next.text));
    code.tokens[run.end - 1].literal().filter(|_| is_whole)
}

/// If the token at this index is a function's one parameter, what its one call passes, as in `setIO("art")`.
fn passed<'a>(code: &Tokens<'a>, index: usize) -> Option<Token<'a>> {
    let heads = ["? ( string|String NAME )|=", "? ( const string & NAME )|="].iter();
    let heads = heads.flat_map(|pattern| code.find(&pattern.replace("NAME", code.tokens[index].text)));
    let head = heads.map(|run| run.start).filter(|&start| start < index).max()?;
    let [call] = &code.find(&format!("{} ( ? )", code.tokens[head].text))[..] else { return None };
    Some(code.tokens[call.start + 2])
}

/// Whether the last of these lines may well not run: it is in a macro, or under a condition, as its
/// indentation shows.
fn is_conditional(lines: &[&str]) -> bool {
    let mut least = usize::MAX;
    let mut heads = lines.iter().rev().filter(|line| {
        let text = line.trim_start();
        let is_aside = ["", "{", "begin"].contains(&text.trim_end()) || text.starts_with(['#', '/']);
        let is_head = least == usize::MAX || !is_aside && line.len() - text.len() < least;
        least = if is_head { line.len() - text.len() } else { least };
        is_head
    });
    heads.any(|line| {
        let line = line.split("//").next().unwrap_or("").to_lowercase();
        let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        let is_guard = words.any(|word| ["if", "elif", "else", "define", "exists", "except"].contains(&word))
            || line.contains(" ? ")
            || line.contains("try:")
            || line.trim_end().ends_with('\\');
        is_guard && !line.contains("__name__")
    })
}

fn no_driver(path: &Path, drivers: &[Driver]) -> BuildError {
    let driven = LANGUAGES.iter().filter(|it| drivers.iter().any(|driver| driver.0 == it.extensions[0]));
    BuildError::refused(format!(
        "{} is a function for the judge to call, and pecking has a driver that calls it only in {}; write \
         a program around it that reads the input, and put its command after `--`",
        path.display(),
        list(driven.map(|language| language.name.to_owned()), "and")
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn opened(extension: &str, text: &str) -> Vec<(String, usize)> {
        let path = PathBuf::from(format!("a.{extension}"));
        let language = Language::of(&path).unwrap();
        let source = Source { path, language, text: text.into(), is_as_saved: true, warning: None };
        source.opened().into_iter().map(|Opened { name, line }| (name, line)).collect()
    }

    #[test]
    fn a_file_is_found_with_its_line() {
        for (extension, text) in [
            ("c", "int main() {\n  freopen(\"mine\", \"r\", stdin);\n}"),
            ("c", "#define IN \"mine\"\nFILE *in = fopen(IN, \"r\");"),
            ("c", "#ifndef LOCAL\nfreopen(\"mine\", \"r\", stdin);\n#endif"),
            ("cpp", "/* fopen(\"old\", \"r\"); */ char quote = '\"';\nifstream in(\"mine\");"),
            (
                "cpp",
                "void io(string s = \"\") {\nfreopen((s + \"ne\").c_str(), \"r\", stdin); }\nint main() { io(\"mi\"); }",
            ),
            ("java", "String TASK = \"mi\";\nin = new FileReader(TASK + \"ne\");"),
            ("py", "if __name__ == '__main__':\n    sys.stdin = open(r'mine')"),
            ("java", "try {\n  in = new Scanner(new File(\"mine\"));"),
            ("rs", "fn f<'a>(x: &'a str) {\nFile::open(\"mine\")"),
            ("go", "name := `mine`\nos.Open(name)"),
            ("pas", "BEGIN { assign(f, 'old'); } write('\\');\nAssign(input, 'mine');"),
            ("js", "fs.readFileSync('/dev/stdin');\nfs.readFileSync('mine');"),
        ] {
            assert_eq!(opened(extension, text), [("mine".into(), 2)], "{text}");
        }
        let local = "#define LOCAL\n#if defined(LOCAL) || X\nfreopen(\"D:\\\\in\", \"r\", stdin);\n#endif";
        assert_eq!(opened("c", local), [("D:\\in".into(), 3)]);
    }

    #[test]
    fn a_file_that_may_not_be_opened_is_passed_over() {
        for (extension, text) in [
            ("c", "// freopen(\"mine\", \"r\", stdin);"),
            ("c", "#ifndef ONLINE_JUDGE\n#if 1\nfreopen(\"mine\", \"r\", stdin);\n#endif\n#endif"),
            ("c", "# ifdef ONLINE_JUDGE\n# else\nfreopen(\"mine\", \"r\", stdin);\n# endif"),
            ("c", "//#define LOCAL\n#if !defined(ONLINE_JUDGE) || LOCAL\nfopen(\"mine\", \"r\");\n#endif"),
            ("c", "#define READ freopen(\"mine\", \"r\", stdin)"),
            ("c", "if (fopen(\"mine\", \"r\"))\n{\n  freopen(\"mine\", \"r\", stdin);\n}"),
            ("c", "freopen(\"art\" \".in\", \"r\", stdin);"),
            ("cpp", "void io(string s) { freopen((s + \".in\").c_str(), \"r\", stdin); }\n// io(\"mine\");"),
            (
                "cpp",
                "void io(string s) { freopen((s + \".in\").c_str(), \"r\", stdin); }\nif (x) io(\"mine\");",
            ),
            ("cpp", "void io(string s = \"a\") { freopen((s + \".in\").c_str(), \"r\", stdin); }\n// io();"),
            ("py", "if os.path.exists('mine'):\n    x = 1\n\n    sys.stdin = open('mine')\nopen(0)"),
            ("java", "in = isJudge ? System.in : new FileInputStream(\"mine\");"),
            ("pas", "{$IFNDEF online_judge} assign(input, 'mine'); {$ENDIF} assign(input, '');"),
        ] {
            assert_eq!(opened(extension, text), [], "{text}");
        }
    }

    #[test]
    fn any_piece_of_a_source_can_be_read() {
        let text = "#include\n#include <é\n#else\n{$if\n'\\é' \"\"\" é\\\n/* open( #endif\r\nopen(x)x=";
        for (at, _) in text.char_indices() {
            for extension in LANGUAGES.map(|language| language.extensions[0]) {
                assert_eq!([opened(extension, &text[..at]), opened(extension, &text[at..])], [[], []]);
            }
        }
    }
}
