//! The diagnoses that both kinds of task give.

use crate::judge::{Diagnosis, FailedProgram, in_plain_words};
use crate::mistakes::general::{CONSTANT_OUTPUT, UNDEFINED_BEHAVIOUR};
use crate::words::printable;

/// `tried` is such as "5 cases". `causes` are what is known to give this answer, or `None` if its wording is wrong.
pub fn constant_output(answer: &str, tried: &str, causes: Option<Vec<String>>) -> Diagnosis {
    let (does, checks) = if answer.is_empty() {
        let checks = [
            "Do you call the function that does the work, and print its result?",
            "Does a `return`, a `break` or a failed read end the program before it prints?",
            "If you collect the output in a buffer, do you flush it at the end?",
        ];
        ("printed nothing on".into(), checks.map(Into::into).into())
    } else {
        let last = match causes {
            Some(_) => "Do you read the input correctly? Print what you have read, and compare.",
            None => "Do you print the same words as the right output, letter for letter, and nothing else?",
        };
        let causes = causes.into_iter().flatten().chain([last.into()]).collect();
        (format!("gave the same answer, `{}`, to", printable(answer, 60)), causes)
    };
    let text = format!("Your program {does} all {tried} that were tried. Many bugs can cause this. Check:");
    Diagnosis { id: CONSTANT_OUTPUT.id, text, checks }
}

pub fn undefined_behaviour(program: &FailedProgram) -> Option<Diagnosis> {
    // How much stack there is depends on the machine, so a right program can run out of it.
    let found = (program.sanitizer)().filter(|found| !found.contains("stack-overflow"))?;
    let text =
        format!("On this input your program {}. {}", in_plain_words(&found), UNDEFINED_BEHAVIOUR.advice);
    Some(Diagnosis { id: UNDEFINED_BEHAVIOUR.id, text, checks: Vec::new() })
}

pub fn without_spaces(text: &[u8]) -> Vec<u8> {
    text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect()
}
