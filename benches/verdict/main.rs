//! Times `stress` beside the work that no tester could avoid. It needs `c++` from GCC, Python, and `oj` from the
//! Python package online-judge-tools.
//!
//! `cargo bench --bench verdict` prints a table. `-- WORD` runs only the rows whose name has that word.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, io};

use serde_json::Value;

const PECKING: &str = env!("CARGO_BIN_EXE_pecking");
const EVERYTHING: &str = "#include <bits/stdc++.h>\n";
const LITTLE: &str = "#include <stdio.h>\n#include <string.h>\n";
const BUDGET: Duration = Duration::from_secs(2);

/// Measures pecking and then the bare work, in a folder of its own.
type Measure = fn(&Path) -> io::Result<[f64; 2]>;

/// A name, the bare work, how many rounds, and the measure.
const ROWS: [(&str, &str, usize, Measure); 5] = [
    ("`stress` to a named mistake, ms", "One compile", 7, wait),
    ("`stress` to a fix, ms", "One compile", 5, fix),
    ("`stress` on a one-case problem, runs a second", "A loop that starts the program", 3, pace),
    ("`stress` on a folder of 100 small tests, ms", "`oj test`", 7, tests),
    ("`stress` with a generator and a reference in Python, inputs a second", "A shell loop", 3, generated),
];

fn main() -> io::Result<()> {
    let words: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    println!("| Work | pecking | Bare | The bare work | Ratio |\n| --- | --: | --: | --- | --: |");
    for (name, work, rounds, measure) in ROWS {
        if words.iter().all(|word| name.contains(word)) {
            let mut rounds =
                (0..rounds).map(|_| measure(tempfile::tempdir()?.path())).collect::<io::Result<Vec<_>>>()?;
            rounds.sort_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
            let [ours, bare] = rounds[rounds.len() / 2];
            println!("| {name} | {ours:.0} | {bare:.0} | {work} | {:.2}× |", ours / bare);
        }
    }
    Ok(())
}

fn wait(folder: &Path) -> io::Result<[f64; 2]> {
    let source = write(folder, "wrong", EVERYTHING, Some("ONE_SIDE"))?;
    let (ours, report) = timed(|| pecking(folder, "stress musket --seed 1 --json --no-fix wrong.cpp"))?;
    assert_eq!(report[0]["mistake"], "one-side");
    Ok([ours, timed(|| compile(&source))?.0])
}

fn fix(folder: &Path) -> io::Result<[f64; 2]> {
    let source = folder.join("slip.cpp");
    fs::write(&source, [EVERYTHING, include_str!("../../examples/off_by_one.cpp")].concat())?;
    let (ours, report) = timed(|| pecking(folder, "stress musket --seed 1 --json slip.cpp"))?;
    assert_eq!(report[0]["fix"][0]["line"], 23);
    Ok([ours, timed(|| compile(&source))?.0])
}

fn pace(folder: &Path) -> io::Result<[f64; 2]> {
    let (program, input) = (compile(&write(folder, "right", LITTLE, Some("ONE_CASE"))?)?, folder.join("in"));
    let options = format!("--size 6 --jobs 1 --budget {}", BUDGET.as_secs());
    let report = pecking(folder, &format!("stress musket-poi {options} --json right.cpp"))?;
    assert_eq!(report[0]["verdict"], "AC");

    fs::write(&input, "3\n111\n011\n001\n")?;
    let (started, mut runs) = (Instant::now(), 0.0);
    while started.elapsed() < BUDGET {
        assert_eq!(Command::new(&program).stdin(File::open(&input)?).output()?.stdout, b"1\n1\n");
        runs += 1.0;
    }
    Ok([report[0]["runs"].as_f64().expect("a number"), runs].map(|runs| runs / BUDGET.as_secs_f64()))
}

/// Both get a program that is already built.
fn tests(folder: &Path) -> io::Result<[f64; 2]> {
    gifts(folder)?;
    fs::create_dir(folder.join("test"))?;
    for coins in 1..=100 {
        fs::write(folder.join(format!("test/{coins}.in")), format!("2 {coins}\n20 30\n"))?;
        fs::write(folder.join(format!("test/{coins}.out")), format!("{}\n", u8::from(coins >= 50)))?;
    }
    let (ours, report) = timed(|| pecking(folder, "stress test --json -- ./right.exe"))?;
    assert_eq!(report[0]["cases"], 100);
    let (theirs, oj) =
        timed(|| Command::new("oj").args(["test", "-c", "./right.exe"]).current_dir(folder).output())?;
    assert!(oj.status.success());
    Ok([ours, theirs])
}

/// The loop needs a generator of small inputs. pecking gets the full bounds, and its time includes the largest inputs.
fn generated(folder: &Path) -> io::Result<[f64; 2]> {
    const TURNS: u32 = 40;
    const GENERATOR: &str = include_str!("../../examples/gifts/gen.py");
    gifts(folder)?;
    fs::write(folder.join("brute.py"), include_str!("../../examples/gifts/brute.py"))?;
    fs::write(folder.join("gen.py"), GENERATOR)?;
    fs::write(folder.join("small.py"), GENERATOR.replace("200_000", "8"))?;
    let (ours, report) = timed(|| pecking(folder, "stress . --json -- ./right.exe"))?;
    assert_eq!(report[0]["verdict"], "AC");
    // Without a version manager's script in front of it.
    let python = "python=$(python3 -c 'import sys; print(sys.executable)')";
    let turn = "$python small.py $i >in; ./right.exe <in >mine; $python brute.py <in >right; cmp mine right";
    let script = format!("{python}; for i in $(seq {TURNS}); do {turn}; done");
    let (theirs, status) = timed(|| Command::new("sh").args(["-ec", &script]).current_dir(folder).status())?;
    assert!(status.success());
    Ok([report[0]["cases"].as_f64().expect("a number") / ours, f64::from(TURNS) / theirs]
        .map(|rate| rate * 1e3))
}

fn gifts(folder: &Path) -> io::Result<PathBuf> {
    let source = folder.join("right.cpp");
    fs::write(&source, include_str!("../../examples/gifts/my.cpp").replace("] < coins", "] <= coins"))?;
    compile(&source)
}

fn write(folder: &Path, name: &str, includes: &str, defined: Option<&str>) -> io::Result<PathBuf> {
    let (path, define) =
        (folder.join(format!("{name}.cpp")), defined.map(|name| format!("#define {name}\n")));
    fs::write(&path, [includes, &define.unwrap_or_default(), include_str!("musket.cpp")].concat())?;
    Ok(path)
}

fn compile(source: &Path) -> io::Result<PathBuf> {
    let program = source.with_extension("exe");
    assert!(
        Command::new("c++")
            .args(["-O2", "-std=gnu++17"])
            .arg(source)
            .arg("-o")
            .arg(&program)
            .status()?
            .success()
    );
    Ok(program)
}

/// The lines of JSON that it prints.
fn pecking(folder: &Path, args: &str) -> io::Result<Vec<Value>> {
    let output = Command::new(PECKING).args(args.split(' ')).current_dir(folder).output()?;
    assert!(matches!(output.status.code(), Some(0 | 1)), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::Deserializer::from_slice(&output.stdout).into_iter().collect::<Result<_, _>>()?)
}

/// In milliseconds.
fn timed<T>(work: impl FnOnce() -> io::Result<T>) -> io::Result<(f64, T)> {
    let started = Instant::now();
    work().map(|result| (started.elapsed().as_secs_f64() * 1e3, result))
}
