//! What only a real process shows: pipes, signals, full disks and scarce memory.

use std::io::Write;
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use crate::stress::planted;
use crate::*;

/// Runs a line of Bash, in which `$0` is the tool.
fn shell(line: &str) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    finish(Command::new("bash").args(["-c", line, PECKING]).current_dir(folder.path()))
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let frames: String = ["XXX", "X.X", "XXX"]
        .map(|row| ('A'..='Z').map(|c| row.replace('X', &c.to_string())).collect::<String>() + "\n")
        .concat();
    for (make, command, first) in [
        (&*format!("printf '3 78\n{frames}'"), "solve frame-up", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
        (
            r#""$0" gen window-pains --seed 1 --shape clean --cases 99999999 2>&-"#,
            "solve window-pains",
            "THESE WINDOWS ARE CLEAN",
        ),
        (
            r#""$0" gen musket --seed 1 --size 100 --shape ladder --cases 99999999"#,
            "explain musket --json",
            r#"{"case":1,"winners":[1],"p"#,
        ),
    ] {
        let outcome = shell(&format!(
            r#"{make} | "$0" {command} | head -c {}; exit "${{PIPESTATUS[1]}}""#,
            first.len()
        ));
        assert_eq!(outcome, Outcome { status: 0, out: first.into(), err: String::new() });
    }
}

#[test]
fn a_full_disk_is_an_error() {
    for command in [
        "solve musket",
        "explain musket",
        "odds musket --json",
        "validate musket",
        "gen musket",
        "problems",
        "completions zsh",
        "--help",
    ] {
        shell(&format!(r#"printf '{MUSKET}' | "$0" {command} > /dev/full"#))
            .ends(2, &["cannot write the output"]);
    }
}

#[test]
fn memory_follows_the_input_and_running_out_is_an_error() {
    let limited = |command: &str| format!(r#"(ulimit -v 60000; "$0" solve {command})"#);
    for (header, problem) in
        [("50000", "musket-poi"), ("10000 10000 10000000", "desktop"), ("10000", "modern-art")]
    {
        shell(&format!("printf '{header}\n1' | {}", limited(problem)))
            .ends(2, &["found the end of the file"]);
    }
    shell(&format!("(echo 100000000 1 1; echo 1 1 1 1; yes 0) | {}", limited("desktop")))
        .ends(2, &["not enough memory"]);
}

#[test]
fn a_case_is_answered_before_the_next_is_typed() {
    let mut child = pecking_in(Path::new("."), "solve strange-printer")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.as_mut().unwrap().write_all(b"[[1]]\n").unwrap();
    let mut answer = [0; 5];
    child.stdout.as_mut().unwrap().read_exact(&mut answer).unwrap();
    assert_eq!(&answer, b"true\n");
    assert!(child.wait().unwrap().success());
}

#[test]
fn colour_is_for_terminals_unless_forced_and_never_under_no_color() {
    let coloured = |variables: &str| {
        shell(&format!(r#"printf '{WINDOW_PAINS}' | env -i {variables} "$0" explain window-pains"#))
            .ok()
            .contains('\x1b')
    };
    assert_eq!(["", "CLICOLOR_FORCE=1", "CLICOLOR_FORCE=1 NO_COLOR=1"].map(coloured), [false, true, false]);
}

/// How many live processes have this word in their command.
fn processes(word: &str) -> usize {
    let commands =
        fs::read_dir("/proc").unwrap().filter_map(|entry| fs::read(entry.ok()?.path().join("cmdline")).ok());
    commands.filter(|command| String::from_utf8_lossy(command).contains(word)).count()
}

fn eventually(holds: impl Fn() -> bool) -> bool {
    (0..1000).any(|_| {
        holds() || {
            thread::sleep(Duration::from_millis(10));
            false
        }
    })
}

#[test]
fn no_child_outlives_a_time_out_or_a_signal() {
    for (signal, budget, status) in [(None, 10, 1), (Some("INT"), 0, 0), (Some("TERM"), 60, 130)] {
        let folder = tempfile::tempdir().unwrap();
        let (word, limit) = (folder.path().to_str().unwrap(), if signal.is_some() { 60.0 } else { 0.3 });
        let mut stress = pecking_in(
            folder.path(),
            &format!("stress musket --size 7 --min-size 7 --budget {budget} --time-limit {limit} --"),
        );
        let mut child =
            stress.arg(planted()).args(["musket", "fork", word]).stdout(Stdio::null()).spawn().unwrap();
        if let Some(signal) = signal {
            assert!(eventually(|| processes(word) >= 3));
            shell(&format!("kill -{signal} {}", child.id())).ok();
        }
        assert_eq!(child.wait().unwrap().code(), Some(status));
        assert!(eventually(|| processes(word) == 0));
    }
}
