//! Solutions with one planted mistake each: `planted PROBLEM MISTAKE`. Most take the right answer
//! from the tool, whose path is in `PECKING` at build time, and spoil it.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

/// What the tool prints, if it succeeds.
fn pecking(args: &[&str], input: &str) -> Option<String> {
    let mut child =
        Command::new(env!("PECKING")).args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().ok()?;
    let mut stdin = child.stdin.take()?;
    let output = thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().ok()
    })?;
    String::from_utf8(output.stdout).ok().filter(|_| output.status.success())
}

/// Answers `musket` with the textbook table, or with a chain of wins in place of a schedule.
fn musket(input: &str, mistake: &str) -> String {
    let (mut words, mut out) = (input.split_whitespace().skip(1), String::new());
    let mut meet = vec![vec![false; 201]; 201];
    while let Some(n) = words.next().and_then(|n| n.parse::<usize>().ok()) {
        let mut beats: Vec<Vec<bool>> =
            words.by_ref().take(n).map(|row| row.chars().map(|c| c == '1').collect()).collect();
        for (i, j) in (0..2 * n).rev().flat_map(|i| (i + 1..=(i + n).min(2 * n)).map(move |j| (i, j))) {
            let removes = |k: usize| meet[i][k] && meet[k][j] && (beats[i % n][k % n] || beats[j % n][k % n]);
            meet[i][j] = j == i + 1 || (i + 1..j).any(removes) || mistake == "stale" && meet[i][j];
        }
        for (via, a, b) in (0..n * n * n).map(|at| (at / n / n, at / n % n, at % n)) {
            beats[a][b] |= beats[a][via] && beats[via][b];
        }
        let wins = |&i: &usize| if mistake == "stale" { meet[i][i + n] } else { !beats[i].contains(&false) };
        let winners: Vec<String> = (0..n).filter(wins).map(|i| format!("{}\n", i + 1)).collect();
        out += &format!("{}\n{}", winners.len(), winners.concat());
    }
    out
}

fn main() {
    let args: Vec<String> = env::args().collect();
    let (problem, mistake) = (args[1].as_str(), args[2].as_str());
    match mistake {
        "silent" => return,
        "sleep" => return thread::sleep(Duration::MAX),
        "fork" => return drop(Command::new(&args[0]).args([problem, "sleep", &args[3]]).status()),
        "runaway" => loop {
            std::mem::forget(std::hint::black_box(vec![1_u8; 1 << 20]));
        },
        "hungry" => drop(std::hint::black_box(vec![1_u8; 100 << 20])),
        #[cfg(unix)]
        "detach" => {
            let mut sleeper = Command::new(&args[0]);
            std::os::unix::process::CommandExt::process_group(&mut sleeper, 0);
            #[expect(clippy::zombie_processes, reason = "it is meant to outlive this program")]
            sleeper.args([problem, "sleep", &args[3]]).spawn().unwrap();
        }
        // Says that it has started, and then waits to be told to go on.
        "gated" => {
            fs::write("started", "").unwrap();
            while !fs::exists("go").unwrap() {
                thread::sleep(Duration::from_millis(5));
            }
        }
        _ => {}
    }
    let files = ["m", "frameup"].into_iter().find(|name| fs::exists(format!("{name}.in")).unwrap());
    let input = files
        .map_or_else(|| io::read_to_string(io::stdin()), |name| fs::read_to_string(format!("{name}.in")))
        .unwrap();
    let mut out: Box<dyn Write> = match files {
        Some(name) => Box::new(fs::File::create(format!("{name}.out")).unwrap()),
        None => Box::new(io::stdout()),
    };

    let widest = input.lines().map(str::len).max().unwrap();
    let right = pecking(&["solve", problem], &input).unwrap();
    let mut lines: Vec<String> = right.lines().map(String::from).collect();
    match mistake {
        "reachability" | "stale" => lines = vec![musket(&input, mistake)],
        "drop-last" => {
            lines.pop();
            // With its count unchanged, `1` could as well be a list that has no count.
            if let Some(Ok(count)) = lines.first().map(|line| line.parse::<u64>()) {
                lines[0] = (count - 1).to_string();
            }
        }
        "blank-lines" => lines.iter_mut().for_each(|line| *line += "\n"),
        "reverse" => lines[1..].reverse(),
        "shout" => lines[0] += "!\x1b[2J",
        "add-one" => lines[0] = (lines[0].parse::<u64>().unwrap() + 1).to_string(),
        "deny" => lines[0] = "THESE WINDOWS ARE BROKEN".into(),
        "top-first" => lines.iter_mut().for_each(|line| *line = line.chars().rev().collect()),
        "all-visible" => {
            lines[0] =
                ('1'..='9').filter(|&c| input.split_once('\n').unwrap().1.contains(c)).count().to_string()
        }
        "pairs-only" => {
            for (line, proof) in
                lines.iter_mut().zip(pecking(&["explain", problem, "--json"], &input).unwrap().lines())
            {
                if proof.matches("above").count() > 2 {
                    *line = line.replace("BROKEN", "CLEAN").replace("false", "true");
                }
            }
        }
        "once" if fs::File::create_new("failed").is_ok() => lines.clear(),
        "crash" => assert!(widest <= 64, "too many people"),
        "hang" if widest > 9 => thread::sleep(Duration::MAX),
        "flood" if widest > 9 => while out.write_all(&[b'9'; 4096]).is_ok() {},
        "chatty" => eprint!("{}", ".".repeat(2_000_000)),
        "crlf" => lines.iter_mut().for_each(|line| *line += " \r"),
        _ => {}
    }
    writeln!(out, "{}\n", lines.join("\n")).unwrap();
}
