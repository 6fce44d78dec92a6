//! Times the tool beside a plain read and the usual solutions, as whole processes on the same files.
//!
//! `cargo bench` prints the table of docs/performance.md and writes its plot under `target`.
//! `cargo bench -- WORD` runs only the rows whose name has that word. If `AGAINST` names another build
//! of pecking, each row also says how many times as fast as that one this is.

mod plot;
mod usual;

use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, io};

use wait4::Wait4;

const PECKING: &str = env!("CARGO_BIN_EXE_pecking");

/// A name, the tool's command, the input with `#` for its size, the sizes of a tenth and of the whole,
/// and the usual solutions, the best last.
type Benchmark = (&'static str, &'static str, &'static str, [usize; 2], &'static [&'static str]);

#[rustfmt::skip]
const BENCHMARKS: [Benchmark; 16] = [
    ("musket, 2,000 × 100, close", "solve musket", "--shape close --size 100 --cases #", [200, 2000], &["textbook", "bitset"]),
    ("musket, 1,000, close", "solve musket", "--shape close --size #", [316, 1000], &["textbook", "bitset"]),
    ("musket, 4,000, random", "solve musket", "--shape random --size #", [1265, 4000], &["bitset"]),
    ("musket, 4,000, close", "solve musket", "--shape close --size #", [1265, 4000], &["bitset"]),
    ("musket, 4,000, regular", "solve musket", "--shape regular --size #", [1265, 4000], &["bitset"]),
    ("musket, 4,000, halves", "solve musket", "--shape halves --size #", [1265, 4000], &["bitset"]),
    ("musket, 4,000, worst known", "solve musket", "worst #", [1265, 4000], &["bitset"]),
    ("window-pains, 2 million", "solve window-pains", "--cases #", [200_000, 2_000_000], &["peel"]),
    ("desktop, 3,000², random", "solve desktop", "--shape random --size #", [949, 3000], &["scan"]),
    ("desktop, 2,000², nested", "solve desktop", "--shape nested --size #", [632, 2000], &["scan"]),
    ("desktop, 3,000², crowded", "solve desktop", "--shape crowded --size #", [949, 3000], &["scan"]),
    ("desktop, a million windows", "solve desktop", "million #", [632, 2000], &["scan"]),
    ("modern-art, 1,000², crowded", "solve modern-art", "--shape crowded --size #", [316, 1000], &["depths"]),
    ("odds, 1,000, random", "odds musket --json", "--shape random --size #", [316, 1000], &["loops"]),
    ("odds, 1,000, ladder", "odds musket --json", "--shape ladder --size #", [316, 1000], &["loops"]),
    ("odds, 1,000, chain", "odds musket --json", "--shape chain --size #", [316, 1000], &["loops"]),
];

#[derive(Clone, Copy)]
struct Cost {
    milliseconds: f64,
    megabytes: f64,
}

/// A program to time.
#[derive(Debug)]
struct Entry<'a> {
    program: &'a Path,
    args: String,
    input: &'a Path,
}

struct Row {
    name: &'static str,
    read: Cost,
    pecking: Cost,
    usual: Cost,
}

fn main() -> io::Result<()> {
    let args: Vec<String> = env::args().skip(1).filter(|arg| arg != "--bench").collect();
    if let [flag, name] = &args[..]
        && flag == "--usual"
    {
        return usual::run(name);
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let [tenth, whole] = ["bench.tenth", "bench.whole"].map(|name| folder.join(name));
    let (myself, other) = (env::current_exe()?, env::var_os("AGAINST"));

    println!(
        "| Input | MB | Read, ms | pecking, ms | Peak MB | Growth | Usual solution, ms (peak MB) | Speed-up |"
    );
    println!("| --- | --: | --: | --: | --: | --: | --- | --: |");
    let mut rows = Vec::new();
    for (name, command, recipe, sizes, solutions) in BENCHMARKS {
        if !args.iter().all(|word| name.contains(word)) {
            continue;
        }
        for (size, input) in sizes.into_iter().zip([&tenth, &whole]) {
            generate(command, &recipe.replace('#', &size.to_string()), input)?;
        }
        let tool = |program, input| Entry { program, args: command.into(), input };
        let usual = |name: &&str| Entry { program: &myself, args: format!("--usual {name}"), input: &whole };
        let mut entries =
            vec![tool(Path::new(PECKING), &tenth), usual(&"read"), tool(Path::new(PECKING), &whole)];
        entries.extend(solutions.iter().map(usual));
        entries.extend(other.iter().map(|other| tool(Path::new(other), &whole)));
        let outputs = Vec::from_iter((0..entries.len()).map(|index| folder.join(format!("bench.{index}"))));
        let costs = measure(&entries, &outputs)?;
        for (entry, output) in entries.iter().zip(&outputs).skip(3) {
            assert!(agree(&outputs[2], output)?, "{name}: {entry:?} gives another answer");
        }
        outputs.iter().try_for_each(fs::remove_file)?;

        let [on_tenth, read, pecking, ref rivals @ ..] = costs[..] else {
            unreachable!("three are always entered")
        };
        let cell =
            |(name, cost): (_, &Cost)| format!("{name} {:.0} ({:.0})", cost.milliseconds, cost.megabytes);
        let (cells, best) =
            (Vec::from_iter(solutions.iter().zip(rivals).map(cell)), rivals[solutions.len() - 1]);
        println!(
            "| {name} | {:.0} | {:.1} | {:.1} | {:.0} | {:.1}× | {} | {:.1}× |",
            fs::metadata(&whole)?.len() as f64 / 1e6,
            read.milliseconds,
            pecking.milliseconds,
            pecking.megabytes,
            pecking.milliseconds / on_tenth.milliseconds,
            cells.join(", "),
            best.milliseconds / pecking.milliseconds,
        );
        if let Some(other) = rivals.get(solutions.len()) {
            eprintln!("{name}: {:.2}× the other build", other.milliseconds / pecking.milliseconds);
        }
        rows.push(Row { name, read, pecking, usual: best });
    }
    let path: PathBuf = folder.join("performance.svg");
    fs::write(&path, plot::draw(&rows))?;
    eprintln!("The plot is in {}", path.display());
    [tenth, whole].iter().filter(|_| !rows.is_empty()).try_for_each(fs::remove_file)
}

fn generate(command: &str, recipe: &str, input: &Path) -> io::Result<()> {
    let file = File::create(input)?;
    if let Some(people) = recipe.strip_prefix("worst ") {
        return worst(people.parse().expect("a size"), &mut BufWriter::new(file));
    }
    if let Some(side) = recipe.strip_prefix("million ") {
        return small_windows(side.parse().expect("a size"), &mut BufWriter::new(file));
    }
    let problem = command.split(' ').nth(1).expect("a problem");
    let made = Command::new(PECKING)
        .args(["gen", problem, "--seed", "1"])
        .args(recipe.split(' '))
        .stdout(file)
        .output()?;
    assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
    Ok(())
}

/// The slowest shape that we know: three rising ladders, with few wins of the earlier over the later.
/// A rare person beats everyone in the later ladders, and so spoils the union of their block's rows.
fn worst(people: usize, out: &mut impl Write) -> io::Result<()> {
    let coin = |a: usize, b: usize| BuildHasherDefault::<DefaultHasher>::default().hash_one((a, b));
    let across = |a, b| {
        coin(a, a).is_multiple_of(32) || !coin(b, b).is_multiple_of(8) && coin(a, b).is_multiple_of(10)
    };
    let beats = |a: usize, b: usize| a * 3 / people != b * 3 / people && across(a, b);
    writeln!(out, "1\n{people}")?;
    for a in 0..people {
        let digit = |b: usize| b'0' + u8::from(a == b || beats(a.min(b), a.max(b)) == (a < b));
        out.write_all(&(0..people).map(digit).chain([b'\n']).collect::<Vec<u8>>())?;
    }
    out.flush()
}

/// A window of up to 30×30 for every four cells. The large ones lie lowest, so that many show.
/// Only a row is held at a time, since a child's peak memory starts from its parent's.
fn small_windows(side: usize, out: &mut impl Write) -> io::Result<()> {
    const LONGEST_SIDE: usize = 30;
    let count = side * side / 4;
    let below = |bound: usize, key: (usize, u8)| {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(key) as usize % bound
    };
    // Windows are made in the order of their top rows, and a stride scatters their numbers.
    let window = |made: usize| {
        let (top, width) = (made * side / count, 1 + below(LONGEST_SIDE, (made, 0)));
        [top, below(side - width + 1, (made, 1)), 1 + below(LONGEST_SIDE.min(side - top), (made, 2)), width]
    };
    let made = |number: usize| number * 1_000_003 % count;
    let mut numbers = vec![0_u32; count];
    writeln!(out, "{side} {side} {count}")?;
    for number in 0..count {
        let [top, left, height, width] = window(made(number));
        numbers[made(number)] = number as u32 + 1;
        writeln!(out, "{} {} {height} {width}", top + 1, left + 1)?;
    }
    for row in 0..side {
        let mut cells = vec![(usize::MAX, 0); side];
        let near = (row.saturating_sub(LONGEST_SIDE) * count / side)..((row + 1) * count).div_ceil(side);
        for (made, [top, left, height, width]) in near.map(|made| (made, window(made))) {
            if (top..top + height).contains(&row) {
                cells[left..left + width]
                    .iter_mut()
                    .for_each(|cell| *cell = (*cell).min((height * width, numbers[made])));
            }
        }
        writeln!(out, "{}", Vec::from_iter(cells.iter().map(|cell| cell.1.to_string())).join(" "))?;
    }
    out.flush()
}

/// The median of 31 runs of each or, if it is slow, of as many as start within three seconds, and at least
/// three. They take turns, so that a machine whose speed drifts treats all alike.
fn measure(entries: &[Entry], outputs: &[PathBuf]) -> io::Result<Vec<Cost>> {
    let mut all: Vec<Vec<Cost>> = vec![Vec::new(); entries.len()];
    for round in 0..31 {
        for ((entry, output), costs) in entries.iter().zip(outputs).zip(&mut all) {
            if round < 3 || costs.iter().map(|cost| cost.milliseconds).sum::<f64>() < 3000.0 {
                costs.push(run(entry, output)?);
            }
        }
    }
    let median = |mut costs: Vec<Cost>| {
        costs.sort_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
        costs[costs.len() / 2]
    };
    Ok(all.into_iter().map(median).collect())
}

fn run(entry: &Entry, output: &Path) -> io::Result<Cost> {
    let mut command = Command::new(entry.program);
    command.args(entry.args.split(' ')).stdin(File::open(entry.input)?).stdout(File::create(output)?);
    let start = Instant::now();
    let used = command.spawn()?.wait4()?;
    let milliseconds = start.elapsed().as_secs_f64() * 1e3;
    assert!(used.status.success(), "{entry:?} failed");
    Ok(Cost { milliseconds, megabytes: used.rusage.maxrss as f64 / 1e6 })
}

/// Whether two outputs are the same, apart from rounding. They are streamed, since a child's peak
/// memory starts from its parent's.
fn agree(ours: &Path, theirs: &Path) -> io::Result<bool> {
    let same_word = |(a, b): (&str, &str)| match (a.parse::<f64>(), b.parse::<f64>()) {
        (Ok(a), Ok(b)) => (a - b).abs() <= 1e-9 * a + 1e-299,
        _ => a == b,
    };
    let (mut ours, mut theirs) =
        (BufReader::new(File::open(ours)?).lines(), BufReader::new(File::open(theirs)?).lines());
    loop {
        let (a, b) = match (ours.next().transpose()?, theirs.next().transpose()?) {
            (Some(a), Some(b)) => (a, b),
            (a, b) => return Ok(a == b),
        };
        let [a, b] = [&a, &b].map(|line| line.split([',', '[', ']']));
        if a.clone().count() != b.clone().count() || !a.zip(b).all(same_word) {
            return Ok(false);
        }
    }
}
