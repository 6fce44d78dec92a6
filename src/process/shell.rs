//! Commands as the user's shell writes them.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::{Context, Result};

#[derive(Clone, Copy, PartialEq)]
enum Shell {
    Posix,
    Cmd,
    /// Either PowerShell.
    Pwsh,
}

impl Shell {
    /// On Windows, Git Bash and MSYS2 set `MSYSTEM`, and cmd sets `PROMPT`.
    fn users() -> Self {
        let is_set = |name| env::var_os(name).is_some();
        match (cfg!(windows) && !is_set("MSYSTEM"), is_set("PROMPT")) {
            (false, _) => Self::Posix,
            (true, true) => Self::Cmd,
            (true, false) => Self::Pwsh,
        }
    }

    fn quote(self, word: &str) -> String {
        let marks = if self == Self::Posix { "-_=+.,/" } else { "-_=+./\\:" };
        if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || marks.contains(c)) {
            return word.to_owned();
        }
        match self {
            Self::Posix => shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default().into_owned(),
            // PowerShell takes curly quotes for straight ones.
            Self::Pwsh if word.contains(['$', '`', '"', '“', '”', '„']) => {
                let doubled = |c: char| c.to_string().repeat(1 + usize::from("'‘’‚‛".contains(c)));
                format!("'{}'", word.chars().map(doubled).collect::<String>())
            }
            Self::Pwsh => format!("\"{word}\""),
            // cmd expands `%` even within quotes, and a backslash before a quote would escape it.
            Self::Cmd => {
                let quoted = |part: &str| {
                    let backslashes = &part[part.trim_end_matches('\\').len()..];
                    format!("\"{}{backslashes}\"", part.replace('"', "\"\""))
                };
                word.split('%').map(quoted).collect::<Vec<_>>().join("^%")
            }
        }
    }
}

/// Words as they would be typed in the user's shell, so that each stays one word and stays text.
pub fn command_line(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    let shell = Shell::users();
    words.into_iter().map(|word| shell.quote(&word.as_ref().to_string_lossy())).collect::<Vec<_>>().join(" ")
}

/// The words of a variable such as `CXX`.
pub fn words_of(variable: &str) -> Result<Vec<OsString>> {
    let value = env::var(variable).unwrap_or_default();
    split(&value, cfg!(windows)).with_context(|| format!("{variable} has an unclosed quote"))
}

fn split(value: &str, is_windows: bool) -> Option<Vec<OsString>> {
    if Path::new(value).is_file() {
        return Some(vec![value.into()]);
    }
    // On Windows a backslash parts folders, and escapes nothing.
    let value = if is_windows { value.replace('\\', "\\\\") } else { value.to_owned() };
    Some(shlex::split(&value)?.into_iter().map(Into::into).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shell_gets_its_own_quotes() {
        for (word, posix, cmd, power) in [
            ("张三.cpp", "张三.cpp", "张三.cpp", "张三.cpp"),
            (r"test\a.in", r#""test\\a.in""#, r"test\a.in", r"test\a.in"),
            ("a b&c", "'a b&c'", r#""a b&c""#, r#""a b&c""#),
            ("$x", "'$x'", r#""$x""#, "'$x'"),
            ("%x%", "'%x%'", r#"""^%"x"^%"""#, r#""%x%""#),
            (r"a b\", r#""a b\\""#, r#""a b\\""#, r#""a b\""#),
        ] {
            let quoted = [Shell::Posix, Shell::Cmd, Shell::Pwsh].map(|shell| shell.quote(word));
            assert_eq!(quoted, [posix, cmd, power]);
        }
        assert_eq!(Shell::Pwsh.quote("it's $5"), "'it''s $5'");
    }

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let value = r#"C:\mingw64\bin\g++.exe -I"C:\my headers""#;
        assert_eq!(split(value, true).unwrap(), [r"C:\mingw64\bin\g++.exe", r"-IC:\my headers"]);
        assert_eq!(split(r"c++ -Ia\ b", false).unwrap(), ["c++", "-Ia b"]);
    }
}
