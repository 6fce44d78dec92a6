//! The part of a program's output that is worth showing, as lines that are safe on a terminal.

use crate::words::{count, lines, printable};

/// Of an input or an output.
pub const LINES_SHOWN: usize = 24;
const CHARACTERS_A_LINE: usize = 110;
/// Of a longer log, the lines shown at each end, and from the first and the last line that names an error.
const LINES_AT_EACH_END: usize = 6;
const LINES_FROM_AN_ERROR: usize = 5;
/// Of a long line of a log.
const CHARACTERS_AT_EACH_END: usize = 200;
/// In lower case, words by which runtimes name an error.
const ERROR_WORDS: [&str; 7] =
    ["error", "exception", "panic", "terminate called", "what():", "assertion", "fatal"];

fn left_out(lines: usize) -> String {
    format!("... {}", count(lines as u64, "more line"))
}

/// The first lines of a text whose every character counts.
pub fn head(bytes: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(bytes);
    let lines = lines(&text);
    let shown = lines.iter().take(LINES_SHOWN).map(|line| printable(line, CHARACTERS_A_LINE));
    shown.chain((lines.len() > LINES_SHOWN).then(|| left_out(lines.len() - LINES_SHOWN))).collect()
}

/// Whether [`head`] leaves something out.
pub fn is_cut(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let lines = lines(&text);
    lines.len() > LINES_SHOWN || lines.iter().any(|line| line.chars().nth(CHARACTERS_A_LINE).is_some())
}

/// Both ends of a log, and the lines that name an error, wherever they are. Python names it last, and
/// Java first, with a thousand lines of its stack behind.
pub fn log(bytes: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(bytes);
    let lines = lines(&text);
    let mut errors = (0..lines.len()).filter(|&at| names_an_error(lines[at]));
    let errors = [errors.next(), errors.next_back()];
    let is_shown = |at: usize| {
        let follows = |error: &usize| (*error..error + LINES_FROM_AN_ERROR).contains(&at);
        lines.len() <= LINES_SHOWN
            || at < LINES_AT_EACH_END
            || at + LINES_AT_EACH_END >= lines.len()
            || errors.iter().flatten().any(follows)
    };
    let numbers: Vec<usize> = (0..lines.len()).collect();
    let stretches = numbers.chunk_by(|&a, &b| !is_shown(a) && !is_shown(b));
    stretches
        .map(|stretch| if let [at] = stretch { log_line(lines[*at]) } else { left_out(stretch.len()) })
        .collect()
}

/// The last line of a log that names an error.
pub fn error_line(bytes: &[u8]) -> Option<String> {
    String::from_utf8_lossy(bytes)
        .lines()
        .rfind(|line| names_an_error(line))
        .map(|line| log_line(line.trim()))
}

/// The line of the innermost frame of a Java stack trace whose file, without `.java`, `is_own` accepts.
pub fn java_line(bytes: &[u8], is_own: impl Fn(&str) -> bool) -> Option<usize> {
    String::from_utf8_lossy(bytes).lines().find_map(|line| {
        let (method, place) = line.trim().strip_prefix("at ")?.strip_suffix(')')?.split_once('(')?;
        let (file, number) = place.split_once(".java:")?;
        // The library's methods begin with their module, as in `java.base/`.
        number.parse().ok().filter(|_| !method.contains('/') && is_own(file))
    })
}

fn names_an_error(line: &str) -> bool {
    let (is_frame, line) = (line.trim_start().starts_with("at "), line.to_ascii_lowercase());
    !is_frame && ERROR_WORDS.iter().any(|word| line.contains(word))
}

/// An error may follow prints that never ended their line, so the end is kept too.
fn log_line(line: &str) -> String {
    let line = line.replace('\t', "    ");
    match line
        .char_indices()
        .nth_back(CHARACTERS_AT_EACH_END)
        .filter(|_| line.chars().nth(2 * CHARACTERS_AT_EACH_END).is_some())
    {
        Some((end, _)) => printable(&line, CHARACTERS_AT_EACH_END) + &printable(&line[end..], usize::MAX),
        None => printable(&line, usize::MAX),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_that_names_the_error_survives_wherever_it_is() {
        let (noise, error) =
            ("debug\n".repeat(500), "Exception in thread \"main\" java.lang.StackOverflowError");
        let stack = "\tat Main.throwError(Main.java:3)\n".repeat(1024);
        for text in
            [format!("{noise}{error}\n{stack}"), format!("{error}\n{noise}"), "1 ".repeat(9999) + error]
        {
            let shown = log(text.as_bytes()).join("\n");
            assert!(shown.contains(error) && shown.len() < 1000 && !shown.contains('\\'), "{shown}");
            assert!(error_line(text.as_bytes()).unwrap().ends_with(error));
        }
        assert_eq!(
            log(noise.as_bytes())[LINES_AT_EACH_END - 1..=LINES_AT_EACH_END + 1],
            ["debug", "... 488 more lines", "debug"]
        );
    }

    #[test]
    fn a_java_trace_gives_the_innermost_line_of_the_users_own_file() {
        let trace = b"Exception\n\tat java.base/java.util.Main.next(Main.java:937)\n\tat Helper.read(Helper.java:2)\n\
                      \tat Main.solve(Main.java:19)\n\tat Main.main(Main.java:5)\n";
        assert_eq!(java_line(trace, |file| file == "Main"), Some(19));
        assert_eq!(java_line(trace, |file| file == "Solution"), None);
    }

    #[test]
    fn what_cannot_be_seen_is_spelled_out() {
        let shown = head("1\u{a0}2\u{200b}\t\x1b[2J 张三 \"é\" नमस्ते\\".as_bytes());
        assert_eq!(shown, ["1\\u{a0}2\\u{200b}\\t\\u{1b}[2J 张三 \"é\" नमस्ते\\"]);
    }
}
