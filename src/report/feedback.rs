//! A report's sentences for a student who has no pecking.

use super::layout::Part;

/// How a sentence names an option or a command. A program's own output is quoted after other words.
const COMMANDS: [&str; 5] = ["add `--", "after `--`", "`-- COMMAND`", "; `--", "`pecking "];

/// Without the sentences that name an option or a command.
pub fn for_student(text: &str) -> String {
    let kept = text.split_inclusive(". ").filter(|it| !COMMANDS.iter().any(|sign| it.contains(sign)));
    let named = kept.map(|sentence| match sentence.strip_prefix("pecking ") {
        Some(rest) => format!("The grader {rest}"),
        None => sentence.replace(" pecking ", " the grader "),
    });
    String::from_iter(named).trim_end().into()
}

impl Part {
    pub fn for_student(self) -> Self {
        let Self::Paragraphs(texts) = self else { return self };
        Self::Paragraphs(texts.iter().map(|text| for_student(text)).filter(|it| !it.is_empty()).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sentence_that_names_an_option_is_known() {
        let folders = ["judge", "report", "task", "toolchain"]
            .map(|it| format!("{}/src/{it}", env!("CARGO_MANIFEST_DIR")));
        let files = folders.iter().flat_map(walkdir::WalkDir::new).map(|entry| entry.unwrap().into_path());
        for path in files.filter(|it| it.is_file() && !it.ends_with("feedback.rs")) {
            let text = std::fs::read_to_string(&path).unwrap();
            for line in text.lines().filter(|line| line.contains("`--") && !line.trim().starts_with("//")) {
                assert!(COMMANDS.iter().any(|sign| line.contains(sign)), "{}: {line}", path.display());
            }
        }
    }

    #[test]
    fn advice_on_options_goes_and_the_students_own_words_stay() {
        for (text, kept) in [
            ("Only digits differ. If that is allowed, add `--tolerance 1e-6`.", "Only digits differ."),
            ("It is slow. `pecking explain musket --method FILE` shows the usual one.", "It is slow."),
            ("Write `int main`. pecking accepted it.", "Write `int main`. The grader accepted it."),
            ("Line 1 is `--x`, but should be `1`.", "Line 1 is `--x`, but should be `1`."),
        ] {
            assert_eq!(for_student(text), kept);
        }
    }
}
