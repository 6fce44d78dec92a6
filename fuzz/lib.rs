//! What the fuzz targets share. The first byte of an input chooses the problem, and the rest is its file.

use std::io::Read;
use std::sync::LazyLock;

static PROBLEMS: LazyLock<String> = LazyLock::new(|| run(&["problems"], &[][..]).1);

pub fn split(data: &[u8]) -> Option<(&'static str, &[u8])> {
    let (choice, file) = data.split_first()?;
    let problem = PROBLEMS.lines().cycle().nth(usize::from(*choice))?.split(' ').next()?;
    Some((problem, file))
}

/// The exit status and standard output.
pub fn run(args: &[&str], input: impl Read + Send) -> (u8, String) {
    let mut out = Vec::new();
    let status = pecking::cli::run(["pecking"].iter().chain(args), input, &mut out, Vec::new());
    (status, String::from_utf8(out).expect("the output is text"))
}

/// The command that answers a problem in bounded time. Frames can have too many orders to list.
pub fn answer(problem: &str) -> [&str; 2] {
    [if problem.starts_with("frame") { "explain" } else { "solve" }, problem]
}
