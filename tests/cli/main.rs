//! The tool, tested through its entry point. Tests that need more than Rust are `#[ignore]`d, and CI runs them.

mod answers;
#[cfg(unix)]
mod docs;
mod draw;
mod explain;
mod faults;
mod generate;
mod grade;
#[cfg(unix)]
mod languages;
mod method;
mod mistakes;
mod own;
#[cfg(target_os = "linux")]
mod process;
mod reading;
mod stress;
mod suite;

use std::io::Read;
use std::path::Path;
use std::process::Command;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const PECKING: &str = env!("CARGO_BIN_EXE_pecking");
const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const MUSKET: &str = include_str!("../../examples/musket.in");
const WINDOW_PAINS: &str = include_str!("../../examples/window-pains.in");
const PROBLEMS: [&str; 10] = [
    "musket",
    "window-pains",
    "musket-poi",
    "random-tournament",
    "desktop",
    "frame-stacking",
    "frame-up",
    "strange-printer",
    "modern-art",
    "modern-art-bronze",
];

#[derive(Debug, PartialEq)]
struct Outcome {
    status: i32,
    out: String,
    err: String,
}

impl Outcome {
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.status, 0, "{self:#?}");
        self.out
    }

    /// Asserts the status, and that standard output or error holds each of `parts`.
    #[track_caller]
    fn ends(self, status: i32, parts: &[&str]) -> Self {
        let all = format!("{}{}", self.out, self.err);
        assert_eq!(self.status, status, "{all}");
        parts.iter().for_each(|part| assert!(all.contains(part), "no `{part}` in:\n{all}"));
        self
    }

    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:#?}"))
    }
}

/// Runs the tool within this process. `args` are split at spaces.
fn pecking(args: &str, input: impl AsRef<[u8]>) -> Outcome {
    pecking_from(args, input.as_ref())
}

fn pecking_from(args: &str, input: impl Read + Send) -> Outcome {
    let (mut out, mut err) = (Vec::new(), Vec::new());
    let status =
        pecking::cli::run(["pecking"].into_iter().chain(args.split_whitespace()), input, &mut out, &mut err);
    Outcome {
        status: status.into(),
        out: String::from_utf8(out).unwrap(),
        err: String::from_utf8(err).unwrap(),
    }
}

/// The tool as a process of its own, in a folder.
fn pecking_in(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(PECKING);
    command.current_dir(folder).args(args.split_whitespace());
    command
}

fn finish(command: &mut Command) -> Outcome {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    Outcome { status: output.status.code().unwrap_or(-1), out, err }
}

/// The lines under a heading of `pecking problems PROBLEM`.
fn section(problem: &str, heading: &str) -> String {
    let page = pecking(&format!("problems {problem}"), "").ok();
    let lines =
        page.lines().skip_while(|line| *line != heading).skip(1).map_while(|line| line.strip_prefix("  "));
    lines.flat_map(|line| [line, "\n"]).collect()
}

fn shapes(problem: &str) -> Vec<String> {
    let shapes: Vec<_> = section(problem, "Kinds of input, for --shape")
        .lines()
        .map(|line| line.split(' ').next().unwrap().to_owned())
        .collect();
    assert!(shapes.len() >= 5, "{problem}");
    shapes
}

/// Seeded numbers below a bound.
fn rng(seed: u64) -> impl FnMut(usize) -> usize {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    move |bound| rng.next_u32() as usize % bound
}
