//! Plants slips at random in right programs of many styles, and counts how many `stress` fixes. It needs
//! `c++` from GCC, Java and Python.
//!
//! `cargo bench --bench fix` prints a table. `-- COUNT SEED SLIPS WORD` sets the programs in a row and the seed, and
//! takes only the row with that many slips and the programs whose name has that word. Each is shown on standard error.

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
const DEFAULT_PROGRAMS: u64 = 12;
/// It has no factor in common with the number of programs, so a short run meets all problems and languages.
const STRIDE: usize = 7;
/// How often each of the kinds is drawn. The first four are the commonest among real slips.
const WEIGHTS: [usize; KINDS.len()] = [5, 5, 5, 2, 2, 2, 2, 1, 1, 2, 3, 2, 2, 2];
/// A kind may suit no place in a program.
const MAX_DRAWS: usize = 5000;

#[derive(Default)]
struct Counts {
    fixed: usize,
    on_its_line: usize,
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
    programs.retain(|path| words.get(3).is_none_or(|word| path.to_string_lossy().contains(word)));
    programs.sort();
    let unit = one_compile()?;
    println!(
        "| Slips | Programs | Fixed | Only on the slips' lines | False fixes | Compiles, median | Most |"
    );
    println!("| --: | --: | --: | --: | --: | --: | --: |");
    for slips in (1..=3).filter(|&slips| number(2, slips) == slips) {
        let (mut chance, mut counts) =
            (Chance::new(ChaCha8Rng::seed_from_u64(number(1, 1))), Counts::default());
        while (counts.times.len() as u64) < number(0, DEFAULT_PROGRAMS) {
            let program = &programs[counts.times.len() * STRIDE % programs.len()];
            let (source, planted) = plant(program, slips as usize, &mut chance)?;
            let started = Instant::now();
            let report = stress(program, &source, "--seed 1 --budget 2")?;
            // The slips may cancel out.
            if !is_failure(&report) {
                continue;
            }
            let time = started.elapsed().as_secs_f64() / unit;
            counts.times.push(time);
            let result = counts.add(program, &source, &planted, &report["fix"])?;
            eprintln!(
                "{result}: {}, {} in {time:.1} compiles",
                program.file_name().unwrap_or_default().display(),
                report["verdict"]
            );
            for Slip { line, right, wrong, .. } in &planted {
                eprintln!("  {line} right: {}\n  {line} wrong: {}", right.trim(), wrong.trim());
            }
            eprintln!("  fix: {}", report["fix"]);
        }
        let Counts { fixed, on_its_line, false_fixes, mut times } = counts;
        times.sort_by(f64::total_cmp);
        let (all, median, most) = (times.len(), times[times.len() / 2], times[times.len() - 1]);
        println!("| {slips} | {all} | {fixed} | {on_its_line} | {false_fixes} | {median:.1} | {most:.1} |");
    }
    Ok(())
}

/// Slips on different lines, each of which alone makes the program fail.
fn plant(program: &Path, count: usize, chance: &mut Chance) -> io::Result<(String, Vec<Slip>)> {
    let kinds: Vec<_> =
        KINDS.iter().zip(WEIGHTS).flat_map(|(kind, weight)| [kind.1].repeat(weight)).collect();
    let (source, mut slips) = (fs::read_to_string(program)?, Vec::<Slip>::new());
    while slips.len() < count {
        let kind = kinds[chance.below(kinds.len())];
        let slip = (0..MAX_DRAWS).find_map(|_| chance.plant(&source, kind));
        let Some(slip) = slip.filter(|new| slips.iter().all(|old| old.line != new.line)) else { continue };
        if is_failure(&stress(program, &slip.source, "--seed 1 --budget 0.5 --no-fix")?) {
            slips.push(slip);
        }
    }
    let mut lines = Vec::from_iter(source.lines());
    slips.iter().for_each(|slip| lines[slip.line - 1] = &slip.wrong);
    Ok((lines.join("\n") + "\n", slips))
}

fn is_failure(report: &Value) -> bool {
    !report["verdict"].is_null() && report["verdict"] != "AC"
}

impl Counts {
    /// A fix that is not the right text is put to a search of its own, with another seed.
    fn add(&mut self, program: &Path, source: &str, slips: &[Slip], fix: &Value) -> io::Result<&'static str> {
        let Some(changes) = fix.as_array() else { return Ok("missed") };
        let mut lines: Vec<_> = source.split('\n').collect();
        let line = |change: &Value| change["line"].as_u64().expect("a number") as usize;
        let is_planted =
            |change| slips.iter().any(|slip| slip.wrong.split('\n').any(|it| it == lines[line(change) - 1]));
        let is_on_their_lines = changes.iter().all(is_planted);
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
        self.fixed += 1;
        self.on_its_line += usize::from(is_restored || is_on_their_lines);
        Ok(if is_restored || is_on_their_lines { "fixed" } else { "fixed elsewhere" })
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
    // Status 2 is for a source that does not compile. Anything else is a crash of pecking.
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(
        matches!(output.status.code(), Some(0..=2)) && !errors.contains("panicked"),
        "{errors}\n{source}"
    );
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
