//! Times `grade` in its sandbox, without feedback. It needs Linux, `c++` from GCC, Java and Python.
//!
//! `cargo bench --bench grade` prints a table. `-- WORD` runs only the rows whose name has that word.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{env, thread};

use serde_json::Value;
use zip::write::{SimpleFileOptions, ZipWriter};

const PECKING: &str = env!("CARGO_BIN_EXE_pecking");
const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");
const HEAVY_INCLUDES: &str = "#include <bits/stdc++.h>\n";
const LIGHT_INCLUDES: &str = "#include <stdio.h>\n#include <string.h>\n";
/// The macros of musket.cpp. The last is no known mistake, so the sanitizers are asked about it.
const MISTAKES: [&str; 5] = ["ONE_SIDE", "TRANSPOSED", "STALE", "FROM_ZERO", "LOSES_THE_LAST"];
const STUDENTS: usize = 30;
const OWN_TESTS: usize = 20;
const GENERATOR: &str = "\
import random
cases = random.randint(1, 3)
print(cases)
for _ in range(cases):
    n = random.randint(3, 100)
    wins = [[random.randint(0, 1) for _ in range(i)] for i in range(n)]
    print(n)
    for i in range(n):
        print(*wins[i], 1, *(1 - wins[j][i] for j in range(i + 1, n)), sep='')
";
/// How often pecking's peak memory is read.
const SAMPLE_PERIOD: Duration = Duration::from_millis(20);

/// Works in a folder of its own, and gives pecking's cost and words on what to compare it with.
type Measure = fn(&Path) -> io::Result<(Cost, String)>;

const ROWS: [(&str, Measure); 8] = [
    ("grade: 30 C++ sources with `bits/stdc++.h`, half wrong", |folder| against_compiles(folder, "musket")),
    ("grade: the same 30 on an own problem", |folder| against_compiles(folder, &own_problem(folder)?)),
    ("grade: 300 C++ sources with `stdio.h`, half wrong", |folder| against_a_tenth(folder, "musket")),
    ("grade: the same 300 on an own problem", |folder| against_a_tenth(folder, &own_problem(folder)?)),
    ("grade: a right `musket` in Python", |_| example("musket", "musket.py")),
    ("grade: a right `musket` in Java", |_| example("musket", "musket.java")),
    ("grade: a right `window-pains` in Python", |_| example("window-pains", "window_pains.py")),
    ("grade: a right `window-pains` in Java", |_| example("window-pains", "window_pains.java")),
];

struct Cost {
    seconds: f64,
    /// Of pecking's own process, without the compilers and programs that it starts.
    megabytes: f64,
}

fn main() -> io::Result<()> {
    let words: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    println!("| Work | Seconds | MB | Against |\n| --- | --: | --: | --- |");
    for (name, measure) in ROWS.into_iter().filter(|(name, _)| words.iter().all(|word| name.contains(word))) {
        let (Cost { seconds, megabytes }, against) = measure(tempfile::tempdir()?.path())?;
        println!("| {name} | {seconds:.1} | {megabytes:.0} | {against} |");
    }
    Ok(())
}

/// Musketeers as a teacher's folder, with tests, a generator and a reference. Returns its path.
fn own_problem(folder: &Path) -> io::Result<String> {
    let problem = folder.join("problem");
    fs::create_dir(&problem)?;
    for seed in 1..=OWN_TESTS {
        let input = File::create(problem.join(format!("{seed}.in")))?;
        let status = Command::new(PECKING)
            .args(["gen", "musket", "--seed", &seed.to_string()])
            .stdout(input)
            .status()?;
        assert!(status.success());
    }
    fs::write(problem.join("gen.py"), GENERATOR)?;
    fs::write(problem.join("reference.cpp"), source(0, LIGHT_INCLUDES))?;
    Ok(problem.to_string_lossy().into_owned())
}

fn against_compiles(folder: &Path, problem: &str) -> io::Result<(Cost, String)> {
    let ours = class(folder, problem, STUDENTS, HEAVY_INCLUDES)?;
    let queue = Mutex::new(0..STUDENTS);
    let next = || queue.lock().expect("no job panics").next();
    let compile = |student| {
        let path = folder.join(format!("{student}.cpp"));
        fs::write(&path, source(student, HEAVY_INCLUDES))?;
        let mut compiler = Command::new("c++");
        compiler.args(["-O2", "-std=gnu++17", "-o"]).arg(path.with_extension("exe")).arg(path);
        compiler.status().map(|status| assert!(status.success()))
    };
    let (jobs, started) = (thread::available_parallelism()?.get(), Instant::now());
    thread::scope(|scope| {
        let workers =
            Vec::from_iter((0..jobs).map(|_| scope.spawn(|| std::iter::from_fn(next).try_for_each(compile))));
        workers.into_iter().try_for_each(|worker| worker.join().expect("no job panics"))
    })?;
    let bare = started.elapsed().as_secs_f64();
    let against = format!("{:.2}× their bare compiles, as many at once ({bare:.1} s)", ours.seconds / bare);
    Ok((ours, against))
}

fn against_a_tenth(folder: &Path, problem: &str) -> io::Result<(Cost, String)> {
    let (small, large) = (
        class(folder, problem, STUDENTS, LIGHT_INCLUDES)?,
        class(folder, problem, 10 * STUDENTS, LIGHT_INCLUDES)?,
    );
    let (time, memory) = (large.seconds / small.seconds, large.megabytes / small.megabytes);
    Ok((large, format!("{time:.1}× the time and {memory:.2}× the memory of {STUDENTS} such sources")))
}

fn example(problem: &str, name: &str) -> io::Result<(Cost, String)> {
    let (cost, rows) = grade(problem, &Path::new(EXAMPLES).join(name))?;
    assert_eq!(rows[0]["verdict"], "AC");
    let is_short = rows[0]["warnings"].to_string().contains("time to test it only");
    Ok((cost, if is_short { "It had time for only a part of the broad test" } else { "" }.into()))
}

/// Every second student's is wrong.
fn source(student: usize, includes: &str) -> String {
    let define = if student % 2 == 1 {
        format!("#define {}\n", MISTAKES[student % MISTAKES.len()])
    } else {
        String::new()
    };
    [includes, &define, include_str!("verdict/musket.cpp")].concat()
}

/// Grades a download as Moodle makes it.
fn class(folder: &Path, problem: &str, students: usize, includes: &str) -> io::Result<Cost> {
    let path = folder.join("download.zip");
    let mut zip = ZipWriter::new(File::create(&path)?);
    for student in 0..students {
        zip.start_file(
            format!("{student:03}_{student}_assignsubmission_file/a.cpp"),
            SimpleFileOptions::default(),
        )?;
        zip.write_all(source(student, includes).as_bytes())?;
    }
    zip.finish()?;
    let (cost, rows) = grade(problem, &path)?;
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["verdict"])), ["AC", "WA"].repeat(students / 2));
    Ok(cost)
}

fn grade(problem: &str, path: &Path) -> io::Result<(Cost, Vec<Value>)> {
    let (printed, started) = (tempfile::NamedTempFile::new()?, Instant::now());
    let mut command = Command::new(PECKING);
    command.args(["grade", problem, "--students", "--json"]).arg(path);
    let mut child = command.stdout(printed.reopen()?).stderr(Stdio::null()).spawn()?;
    let mut megabytes = 0.0;
    while child.try_wait()?.is_none() {
        megabytes = peak_megabytes(child.id()).unwrap_or(megabytes);
        thread::sleep(SAMPLE_PERIOD);
    }
    let cost = Cost { seconds: started.elapsed().as_secs_f64(), megabytes };
    assert!(child.wait()?.success(), "{command:?} failed");
    Ok((cost, serde_json::Deserializer::from_reader(printed).into_iter().collect::<Result<_, _>>()?))
}

fn peak_megabytes(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1024.0)
}
