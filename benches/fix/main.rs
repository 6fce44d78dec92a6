//! Plants slips at random in right programs of many styles, and counts how many `stress` fixes. It needs
//! `c++` from GCC, Java and Python.
//!
//! `cargo bench --bench fix` prints a table. `-- COUNT SEED WORD` sets the number of slips and the seed, and
//! takes only the programs whose name has that word. Each slip is shown on standard error.

mod slips;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs, io};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use serde_json::Value;
use slips::{Chance, KINDS, Slip};

const PECKING: &str = env!("CARGO_BIN_EXE_pecking");
const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/fix/programs");
const DEFAULT_SLIPS: u64 = 100;
/// How often each of the kinds is drawn. The first four are the commonest among real slips.
const WEIGHTS: [usize; KINDS.len()] = [5, 5, 5, 2, 2, 2, 2, 1, 1];
/// A kind may suit no place in a program.
const MAX_DRAWS: usize = 5000;

#[derive(Default)]
struct Counts {
    fixed: usize,
    on_its_line: usize,
    restored: usize,
    false_fixes: usize,
    /// The time of each whole command, in compiles.
    times: Vec<f64>,
}

fn main() -> io::Result<()> {
    let words: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    let number =
        |index: usize, default| words.get(index).map_or(default, |word| word.parse().expect("a number"));
    let mut programs =
        fs::read_dir(PROGRAMS)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<PathBuf>>>()?;
    programs.retain(|path| words.get(2).is_none_or(|word| path.to_string_lossy().contains(word)));
    programs.sort();
    let (mut chance, unit) = (Chance::new(ChaCha8Rng::seed_from_u64(number(1, 1))), one_compile()?);
    let kinds: Vec<_> = KINDS.iter().zip(WEIGHTS).flat_map(|(kind, weight)| [kind].repeat(weight)).collect();

    let mut counts = Counts::default();
    while (counts.times.len() as u64) < number(0, DEFAULT_SLIPS) {
        let (program, (kind, plant)) =
            (&programs[counts.times.len() % programs.len()], kinds[chance.below(kinds.len())]);
        let source = fs::read_to_string(program)?;
        let Some(slip) = (0..MAX_DRAWS).find_map(|_| chance.plant(&source, *plant)) else { continue };
        let started = Instant::now();
        let report = stress(program, &slip.source, "--seed 1 --budget 2")?;
        // It does not compile, or it is harmless.
        if report["verdict"].is_null() || report["verdict"] == "AC" {
            continue;
        }
        counts.times.push(started.elapsed().as_secs_f64() / unit);
        let result = counts.add(program, &slip, &report["fix"])?;
        let (name, time) =
            (program.file_name().unwrap_or_default().display(), counts.times[counts.times.len() - 1]);
        eprintln!("{result}: {kind} in {name}:{}, {} in {time:.1} compiles", slip.line, report["verdict"]);
        if result != "restored" {
            eprintln!(
                "  right: {}\n  wrong: {}\n  fix:   {}",
                slip.right.trim(),
                slip.wrong.trim(),
                report["fix"]
            );
        }
    }
    let Counts { fixed, on_its_line, restored, false_fixes, mut times } = counts;
    times.sort_by(f64::total_cmp);
    println!(
        "| Slips | Fixed | On the slip's line | To the very text | False fixes | Compiles, median | Most |"
    );
    println!("| --: | --: | --: | --: | --: | --: | --: |");
    let (all, median, most) = (times.len(), times[times.len() / 2], times[times.len() - 1]);
    println!("| {all} | {fixed} | {on_its_line} | {restored} | {false_fixes} | {median:.1} | {most:.1} |");
    Ok(())
}

impl Counts {
    /// A fix that is not the right text is put to a search of its own, with another seed.
    fn add(&mut self, program: &Path, slip: &Slip, fix: &Value) -> io::Result<&'static str> {
        let Some(changes) = fix.as_array() else { return Ok("missed") };
        let mut lines: Vec<_> = slip.source.split('\n').collect();
        let line = |change: &Value| change["line"].as_u64().expect("a number") as usize;
        changes.iter().for_each(|change| lines[line(change) - 1] = change["after"].as_str().expect("a text"));
        let (fixed, right) = (lines.join("\n"), fs::read_to_string(program)?);
        let is_restored =
            fixed.split_whitespace().collect::<String>() == right.split_whitespace().collect::<String>();
        if !is_restored {
            let report = stress(program, &fixed, "--seed 2 --budget 4 --no-fix")?;
            if report["verdict"] != "AC" || !report["sanitizer"].is_null() {
                self.false_fixes += 1;
                return Ok("FALSE FIX");
            }
        }
        let is_on_its_line = is_restored || changes.iter().any(|change| line(change) == slip.line);
        self.fixed += 1;
        self.on_its_line += usize::from(is_on_its_line);
        self.restored += usize::from(is_restored);
        Ok(if is_restored {
            "restored"
        } else if is_on_its_line {
            "fixed on its line"
        } else {
            "fixed elsewhere"
        })
    }
}

/// A program is named for its problem and its style.
fn stress(program: &Path, source: &str, options: &str) -> io::Result<Value> {
    let (folder, name) = (tempfile::tempdir()?, program.file_name().unwrap_or_default().to_string_lossy());
    let (problem, _style) = name.rsplit_once('-').expect("a program is named PROBLEM-STYLE");
    fs::write(folder.path().join(&*name), source)?;
    let mut command = Command::new(PECKING);
    let output = command
        .args(["stress", problem, &name, "--json"])
        .args(options.split(' '))
        .current_dir(&folder)
        .output()?;
    Ok(serde_json::from_slice(&output.stdout).unwrap_or_default())
}

/// The seconds that a small program with `bits/stdc++.h` takes to compile: the median of three.
fn one_compile() -> io::Result<f64> {
    let mut times = [0.0; 3];
    for time in &mut times {
        let (started, source) = (Instant::now(), Path::new(PROGRAMS).join("musket-template.cpp"));
        assert!(Command::new("c++").args(["-O2", "-c", "-o", "/dev/null"]).arg(source).status()?.success());
        *time = started.elapsed().as_secs_f64();
    }
    times.sort_by(f64::total_cmp);
    Ok(times[1])
}
