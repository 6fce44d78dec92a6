//! The files that a program may use in place of the standard streams.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

/// What many judges, and many authors at home, call them.
pub const USUAL_FILES: [&str; 2] = ["input.txt", "output.txt"];
/// In place of a name, it stands for the standard stream.
const STREAM: &str = "-";

/// `None` is the standard stream.
#[derive(Clone, Debug, PartialEq)]
pub struct Files {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl Files {
    pub fn new(input: Option<&str>, output: Option<&str>) -> Result<Self, &'static str> {
        let is_plain = |name: &str| Path::new(name).file_name().is_some_and(|plain| plain == name);
        if !input.into_iter().chain(output).all(is_plain) {
            return Err("expected names without a folder, such as `art` or `in.txt,out.txt`");
        } else if input == output {
            return Err("expected two different names");
        }
        Ok(Self { input: input.map(Into::into), output: output.map(Into::into) })
    }
}

/// `NAME` for `NAME.in` and `NAME.out`, or `IN,OUT`.
impl FromStr for Files {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let file = |name| Some(name).filter(|&name| name != STREAM);
        match text.split_once(',') {
            Some((input, output)) => Self::new(file(input.trim()), file(output.trim())),
            None => {
                Self::new(Some(text), None)?;
                Self::new(Some(&format!("{text}.in")), Some(&format!("{text}.out")))
            }
        }
    }
}

impl fmt::Display for Files {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [input, output] = [&self.input, &self.output].map(|name| name.as_deref().unwrap_or(STREAM));
        match input.strip_suffix(".in").filter(|&name| Some(name) == output.strip_suffix(".out")) {
            Some(name) => write!(out, "{name}"),
            None => write!(out, "{input},{output}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_and_written_alike_and_stay_in_the_folder() {
        for (text, names) in [
            ("art", [Some("art.in"), Some("art.out")]),
            ("a.txt,b", [Some("a.txt"), Some("b")]),
            ("a,-", [Some("a"), None]),
        ] {
            let files: Files = text.parse().unwrap();
            assert_eq!(
                ([files.input.as_deref(), files.output.as_deref()], &*files.to_string()),
                (names, text)
            );
        }
        for text in ["", "..", "../art", "a,/b", "a,", "a,a", "-,-"] {
            assert!(text.parse::<Files>().is_err(), "{text}");
        }
    }
}
