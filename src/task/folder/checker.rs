//! Decides whether an output is right: by a comparison, by a checker, or by a package's validators.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;

use super::comparison::Words;
use super::part::{Call, Part, mishap};
use crate::judge::{Cancel, Check, Compare, Test};
use crate::process::{Ending, Run, Status, scratch_folder};
use crate::words::printable;

const TIME_LIMIT: Duration = Duration::from_secs(20);
const MAX_CHARACTERS: usize = 400;
/// What Python, Java, Go, Rust, Node.js and Pascal print when they crash, with a status that could also be a verdict.
const CRASHES: [&str; 6] = [
    "Traceback (most recent call last)",
    "Exception in thread",
    "\ngoroutine ",
    "panicked at",
    "\nNode.js v",
    "Runtime error ",
];
/// Where a package's validator writes its words.
const MESSAGE_FILE: &str = "judgemessage.txt";

pub enum Rule {
    Compare(Compare),
    /// Word by word, as the test's flags say, but with the user's tolerance if there is one.
    Words(Option<f64>),
    /// In testlib's convention.
    Checker(Box<Part>),
    /// A package's. All must accept.
    Validators(Vec<Part>),
}

pub struct Checker {
    pub rule: Rule,
    /// A package's flags for each test, by its name. Generated inputs have the empty name.
    flags: HashMap<String, Vec<String>>,
    /// The words of each rejection, or `None` for a pass. Most edits print what another has printed.
    known: Mutex<HashMap<u64, Option<String>>>,
    hasher: RandomState,
}

impl Checker {
    pub fn new(rule: Rule, flags: HashMap<String, Vec<String>>) -> Result<Self> {
        if let Rule::Words(_) = rule {
            flags.values().try_for_each(|flags| Words::of_flags(flags).map(drop))?;
        }
        Ok(Self { rule, flags, known: Mutex::default(), hasher: RandomState::new() })
    }

    fn flags(&self, test: &Test) -> Option<&[String]> {
        test.name.as_ref().and_then(|name| self.flags.get(name)).or(self.flags.get("")).map(Vec::as_slice)
    }

    /// How single words are compared. `None` if a program decides.
    pub fn words(&self, test: &Test) -> Option<Words> {
        let of_package =
            || self.flags(test).and_then(|flags| Words::of_flags(flags).ok()).unwrap_or_default();
        match self.rule {
            Rule::Compare(_) => Some(Words::default()),
            Rule::Words(tolerance) => Some(tolerance.into_iter().fold(of_package(), Words::within)),
            Rule::Checker(_) | Rule::Validators(_) => None,
        }
    }

    pub fn check(&self, test: &Test, output: &[u8], cancel: Cancel) -> Result<Check> {
        let rejection = match &self.rule {
            Rule::Compare(rule) => return Ok(Check::of(rule.accepts(&test.expected, output))),
            Rule::Words(_) => {
                return Ok(Check::of(self.words(test).is_some_and(|it| it.accepts(&test.expected, output))));
            }
            Rule::Checker(checker) => self.ask(checker, test, output, cancel)?,
            Rule::Validators(all) => {
                all.iter().find_map(|it| self.ask(it, test, output, cancel).transpose()).transpose()?
            }
        };
        rejection.map_or(Ok(Check::Right), |words| {
            self.check_itself(test, cancel)
                .map(|()| Check::Wrong(Some(words).filter(|words| !words.is_empty())))
        })
    }

    /// Fails if a checker rejects the right answer. A package's answer file need not be an output at all.
    pub fn check_itself(&self, test: &Test, cancel: Cancel) -> Result<()> {
        let Rule::Checker(checker) = &self.rule else { return Ok(()) };
        let Some(words) = self.ask(checker, test, &test.expected, cancel)? else { return Ok(()) };
        let what =
            format!("rejects the right answer to {}", test.name.as_deref().unwrap_or("a generated input"));
        Err(checker.fault(
            &what,
            &[("The input", &test.input), ("The answer", &test.expected)],
            words.as_bytes(),
        ))
    }

    /// Its words, if it rejects the output.
    fn ask(&self, part: &Part, test: &Test, output: &[u8], cancel: Cancel) -> Result<Option<String>> {
        let key = self.hasher.hash_one((&part.name, &test.name, &test.input, &test.expected, output));
        if let Some(known) = self.known.lock().expect("no job panics").get(&key) {
            return Ok(known.clone());
        }
        let (folder, is_validator) = (scratch_folder()?, matches!(self.rule, Rule::Validators(_)));
        let file = |name, text| {
            fs::write(folder.path().join(name), text).map(|()| OsString::from(folder.path().join(name)))
        };
        let (input, answer) = (file("input", &*test.input)?, file("answer", &*test.expected)?);
        let call = if is_validator {
            let flags = self.flags(test).unwrap_or_default().iter().map(Into::into);
            let arguments = &Vec::from_iter([input, answer, "./".into()].into_iter().chain(flags));
            part.run(
                &Call { arguments, input: output, time_limit: TIME_LIMIT, answer_file: Some(MESSAGE_FILE) },
                cancel,
            )
        } else {
            part.run(
                &Call {
                    arguments: &[input, file("output", output)?, answer],
                    time_limit: TIME_LIMIT,
                    ..Call::default()
                },
                cancel,
            )
        };
        let run @ Run { ending, errors, .. } = &call?;
        let said = [errors, &run.output].map(|text| String::from_utf8_lossy(text));
        let has_crashed = CRASHES.iter().any(|sign| said.iter().any(|text| text.contains(sign)));
        let words = || Vec::from_iter(said.iter().flat_map(|text| text.split_whitespace())).join(" ");
        let rejection = match (is_validator, ending) {
            (false, Ending::Exited(Status::Code(0))) | (true, Ending::Exited(Status::Code(42))) => None,
            (false, Ending::Exited(Status::Code(1 | 2))) if !has_crashed => {
                Some(printable(&words(), MAX_CHARACTERS))
            }
            (true, Ending::Exited(Status::Code(43))) => Some(printable(&words(), MAX_CHARACTERS)),
            _ => {
                let what = match ending {
                    Ending::Exited(status @ Status::Code(_)) if !has_crashed => {
                        format!("ends with {status}, which is no verdict")
                    }
                    _ => mishap(run, TIME_LIMIT),
                };
                return Err(part.fault(
                    &what,
                    &[("The input", &test.input), ("The output that it was to check", output)],
                    errors,
                ));
            }
        };
        self.known.lock().expect("no job panics").insert(key, rejection.clone());
        Ok(rejection)
    }
}
