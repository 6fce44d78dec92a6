//! The modules keep the order that ARCHITECTURE.md draws.

use std::fs;
use std::path::Path;

/// Each may import only those before it.
const ORDER: [&str; 28] = [
    "error",
    "memory",
    "threads",
    "bits",
    "duel",
    "stack",
    "driver",
    "words",
    "terms",
    "input",
    "generate",
    "problems",
    "explain",
    "mistakes",
    "render",
    "suite",
    "playground",
    "process",
    "excerpt",
    "files",
    "source",
    "toolchain",
    "repair",
    "judge",
    "task",
    "report",
    "class",
    "cli",
];
/// The first that need not build for wasm32.
const FIRST_NATIVE: &str = "process";
/// These build for wasm32, but fail or panic there.
const NATIVE_ONLY: [&str; 6] = ["fs", "process", "env", "Instant", "SystemTime", "tempfile"];
const CLI_ONLY: [&str; 3] = ["clap", "indicatif", "anstream"];
const KNOW_NO_PROBLEM: [&str; 5] = ["process", "source", "toolchain", "repair", "judge"];

fn rank(module: &str) -> Option<usize> {
    ORDER.iter().position(|&other| other == module)
}

/// The first name of each path that starts at `root`, also within braces.
fn named_after<'a>(root: &str, code: &'a str) -> Vec<&'a str> {
    let name = |path: &'a str| path.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next();
    let paths = code.split(root).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(name).collect()
}

/// What a file of `module`, so many levels below the crate's root, uses and must not.
fn trespasses<'a>(module: &str, depth: usize, code: &'a str) -> Vec<&'a str> {
    let own = rank(module).unwrap_or_else(|| panic!("`{module}` has no place in the order"));
    let knows_no_problem = |other: &str| {
        KNOW_NO_PROBLEM.contains(&module) && rank(other) > rank("terms") && rank(other) < rank(FIRST_NATIVE)
    };
    let mut found = [named_after("crate::", code), named_after(&"super::".repeat(depth), code)].concat();
    found.retain(|other| rank(other) > Some(own) || knows_no_problem(other));
    let mut banned = Vec::new();
    banned.extend(NATIVE_ONLY.into_iter().filter(|_| Some(own) < rank(FIRST_NATIVE)));
    banned.extend(CLI_ONLY.into_iter().filter(|_| module != "cli"));
    found.extend(banned.into_iter().filter(|name| {
        code.match_indices(&format!("{name}::")).any(|(at, _)| !code[..at].ends_with(char::is_alphanumeric))
    }));
    found
}

/// Checks every file at or under `path`, and returns how many there are.
fn check(module: &str, path: &Path, depth: usize) -> usize {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .map(|entry| check(module, &entry.unwrap().path(), depth + 1))
            .sum();
    }
    // A driver is built with the user's function, and is no module of this crate.
    if path.extension().unwrap() != "rs" || depth > 1 && path.ends_with("driver.rs") {
        return 0;
    }
    let text = fs::read_to_string(path).unwrap();
    let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let depth = depth - usize::from(path.ends_with("mod.rs"));
    assert_eq!(trespasses(module, depth, &code), [""; 0], "in {}", path.display());
    1
}

#[test]
fn no_module_imports_against_the_order() {
    let mut files = 0;
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        match path.file_stem().unwrap().to_str().unwrap() {
            "lib" | "main" => {}
            module => files += check(module, &path, 1),
        }
    }
    assert!(files > ORDER.len());
}

#[test]
fn each_way_to_trespass_is_seen() {
    assert_eq!(
        trespasses("input", 2, "use crate::{bits::get, problems::ALL}; use crate::Error;"),
        ["problems"]
    );
    assert_eq!(trespasses("stack", 2, "super::super::cli::run(); super::check();"), ["cli"]);
    assert_eq!(trespasses("toolchain", 2, "use crate::problems::About; fs::read(path)"), ["problems"]);
    assert_eq!(trespasses("render", 2, "std::fs::read(path); Instant::now()"), ["fs", "Instant"]);
    assert_eq!(trespasses("judge", 2, "use clap::Parser;"), ["clap"]);
    assert_eq!(
        trespasses("judge", 2, "use crate::{mistakes::known, terms::Terms, task::Builtin};"),
        ["mistakes", "task"]
    );
}
