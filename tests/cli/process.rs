//! What only a real process shows: pipes, signals, full disks and scarce memory.

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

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
fn what_memory_cannot_hold_is_refused_and_text_is_streamed() {
    let limited = |command: &str| shell(&format!(r#"ulimit -v 60000; "$0" {command} >/dev/null"#));
    for command in [
        "gen modern-art --shape crowded --size 1500 --seed 1",
        "gen desktop --shape nested --size 2800 --seed 1",
        "gen frame-up --shape random --size 2800 --seed 1",
        "stress musket --size 9000 -- true",
    ] {
        limited(command).ends(2, &["not enough memory"]);
    }
    limited("gen musket --shape ladder --size 8000 --seed 1").ok();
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

/// `stress` on the planted program, which like pecking has the folder in its command and as `TMPDIR`.
fn start(folder: &Path, wrapper: &str, options: &str, mistake: &str) -> Child {
    let mut command = Command::new("env");
    command.args(wrapper.split_whitespace()).arg(PECKING).current_dir(folder).env("TMPDIR", folder);
    command.args(format!("stress musket --json --size 7 --min-size 7 {options} --").split_whitespace());
    command.arg(planted()).args(["musket", mistake]).arg(folder);
    command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .process_group(0)
        .spawn()
        .unwrap()
}

/// To the whole group, as a terminal sends it.
fn send(signal: &str, child: &Child) {
    shell(&format!("kill -{signal} -- -{}", child.id())).ok();
}

/// The status and the verdict.
fn end(child: Child) -> (Option<i32>, Value) {
    let output = child.wait_with_output().unwrap();
    (output.status.code(), serde_json::from_slice::<Value>(&output.stdout).unwrap()["verdict"].take())
}

fn scratch_folders(folder: &Path) -> usize {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    names.filter(|name| name.to_string_lossy().starts_with("pecking-")).count()
}

#[test]
fn nothing_outlives_a_time_out_or_a_signal() {
    for (signal, options, status, verdict) in [
        (None, "--time-limit 0.1", 1, json!("TLE")),
        (Some("INT"), "--time-limit 60 --budget 0", 130, Value::Null),
        (Some("INT"), "--time-limit 60", 130, Value::Null),
        (Some("TERM"), "--time-limit 60", 130, Value::Null),
        (Some("QUIT"), "--time-limit 60", 130, Value::Null),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (child, word) = (start(folder.path(), "", options, "fork"), folder.path().to_str().unwrap());
        if let Some(signal) = signal {
            assert!(eventually(|| processes(word) >= 3));
            send(signal, &child);
        }
        assert_eq!(end(child), (Some(status), verdict));
        assert_eq!((processes(word), scratch_folders(folder.path())), (0, 0));
    }
}

#[test]
fn no_program_outlives_pecking_even_if_that_is_killed() {
    let folder = tempfile::tempdir().unwrap();
    let (mut child, word) =
        (start(folder.path(), "", "--time-limit 60", "fork"), folder.path().to_str().unwrap());
    assert!(eventually(|| processes(word) >= 3));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(eventually(|| processes(word) == 0));
}

#[test]
fn a_detached_child_neither_holds_up_a_run_nor_outlives_it() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(end(start(folder.path(), "", "--budget 0.01", "detach")), (Some(0), json!("AC")));
    assert_eq!(processes(folder.path().to_str().unwrap()), 0);
}

#[test]
fn a_pause_is_not_the_programs_time_and_nohup_is_honoured() {
    let folder = tempfile::tempdir().unwrap();
    let child = start(folder.path(), "nohup", "--budget 0.01 --time-limit 1.5", "gated");
    assert!(eventually(|| folder.path().join("started").exists()));
    ["HUP", "STOP"].into_iter().for_each(|signal| send(signal, &child));
    fs::write(folder.path().join("go"), "").unwrap();
    thread::sleep(Duration::from_millis(1600));
    send("CONT", &child);
    assert_eq!(end(child), (Some(0), json!("AC")));
}

#[test]
fn an_interrupted_build_has_no_verdict() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.c"), "int main() {}").unwrap();
    let mut command = pecking_in(folder.path(), "stress musket --budget 0 --json a.c");
    command.env("CC", "sh -c 'touch \"$STARTED\"; sleep 60'").env("STARTED", folder.path().join("started"));
    let child = command.env("TMPDIR", folder.path()).stdout(Stdio::piped()).process_group(0).spawn().unwrap();
    assert!(eventually(|| folder.path().join("started").exists()));
    send("INT", &child);
    assert_eq!((end(child), scratch_folders(folder.path())), ((Some(130), Value::Null), 0));
}

#[test]
#[ignore = "needs unshare, and the right to use it"]
fn pecking_can_be_the_first_process_of_a_container() {
    for wrapper in ["unshare --pid --fork", "unshare --pid --fork --mount-proc"] {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(end(start(folder.path(), wrapper, "--budget 0.01", "detach")), (Some(0), json!("AC")));
        assert_eq!(end(start(folder.path(), wrapper, "--time-limit 0.1", "fork")), (Some(1), json!("TLE")));
    }
}
