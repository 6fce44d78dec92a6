//! Picks the one line that matters out of a sanitizer's report.

use std::path::Path;

/// Where the sanitizers' own sources lie, in GCC and in Clang.
const OWN_FOLDERS: [&str; 2] = ["/libsanitizer/", "compiler-rt/lib/"];

/// The first diagnostic in `errors`, as `line 97: index 10 out of bounds …` where it lies in `source`.
pub fn first_diagnostic(errors: &str, source: &Path) -> Option<String> {
    let file = format!("{}:", source.file_name()?.display());
    let line_in_source = |text: &str| {
        let (before, after) = text.rsplit_once(&file)?;
        let is_whole_name = before.is_empty() || before.ends_with([' ', '/', '\\']);
        if !is_whole_name || OWN_FOLDERS.iter().any(|folder| before.contains(folder)) {
            return None;
        }
        after[..after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len())].parse::<u32>().ok()
    };
    let mut lines = errors.lines();
    let (line, what) = loop {
        let text = lines.next()?;
        if let Some((place, what)) = text.split_once(": runtime error: ") {
            break (line_in_source(place), what);
        }
        if let Some((_, what)) = text.split_once("ERROR: AddressSanitizer: ") {
            break (lines.find_map(line_in_source), what.split(" on ").next()?);
        }
    };
    Some(line.map_or(what.to_owned(), |line| format!("line {line}: {what}")))
}
