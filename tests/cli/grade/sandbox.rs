//! What the sandbox keeps out. Each source reaches only for what its test has set up.

use std::io::ErrorKind;
use std::net::TcpListener;

use super::*;

/// Right for one person.
pub const RUST: &str = r#"fn main() { print!("{}", std::io::read_to_string(std::io::stdin()).unwrap()) }"#;

pub fn grade_one_person(folder: &TempDir, options: &str, variables: &[(&str, &str)]) -> Outcome {
    fs::write(folder.path().join("one.in"), "1\n").unwrap();
    let options = format!("grade random-tournament --input one.in --time-limit 20 --json {options}");
    finish(pecking_in(folder.path(), &options).envs(variables.iter().copied()))
}

pub fn verdicts(outcome: &Outcome) -> String {
    Vec::from_iter(rows(&outcome.out).iter().map(|row| row["verdict"].as_str().unwrap_or("-").to_owned()))
        .join(" ")
}

#[test]
fn a_source_reaches_no_classmate_and_nothing_of_the_coachs() {
    let folder = class(&[("class/b.rs", RUST), ("private.txt", "last week's marks")]);
    let (classmate, private) = (folder.path().join("class/b.rs"), folder.path().join("private.txt"));
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let reaches = format!(
        r#"fn main() {{
            let _ = std::fs::write({classmate:?}, "oops");
            let _ = std::net::TcpStream::connect("{}");
            let _ = std::os::unix::fs::symlink({private:?}, "output.txt");
            println!("{{:?}} {{:?}}", std::fs::read_to_string({private:?}).ok(), std::env::var("SECRET").ok());
        }}"#,
        server.local_addr().unwrap()
    );
    fs::write(folder.path().join("class/a.rs"), reaches).unwrap();
    fs::write(folder.path().join("class/c.rs"), format!("compile_error!(include_str!({private:?}));"))
        .unwrap();
    let grade = |options: &str| {
        let outcome = grade_one_person(
            &folder,
            &format!("class --jobs 1 --feedback notes {options}"),
            &[("SECRET", "last week")],
        );
        let note =
            |name| fs::read_to_string(folder.path().join(format!("notes/{name}.rs-feedback.txt"))).unwrap();
        let leaks = ["a", "c"].map(|name| note(name).contains("last week"));
        (verdicts(&outcome), leaks, server.accept().map(drop).map_err(|error| error.kind()))
    };
    if UNCONFINED.is_empty() {
        assert_eq!(grade(""), ("WA AC CE".into(), [false; 2], Err(ErrorKind::WouldBlock)));
    }
    assert_eq!(grade("--no-sandbox"), ("WA CE CE".into(), [true; 2], Ok(())));
}

#[test]
fn a_run_is_stopped_at_the_limits_on_processes_and_files() {
    let before = |first: &str| RUST.replacen("{ ", &format!("{{ {first}; "), 1);
    let nap = "std::thread::sleep(std::time::Duration::from_millis(500))";
    let start = |count| {
        format!(
            r#"for _ in 0..{count} {{ std::process::Command::new("sleep").arg("9").spawn().unwrap(); }} {nap}"#
        )
    };
    let file = "let file = std::fs::File::create(n.to_string()).unwrap(); file.set_len(100 << 20).unwrap()";
    let leave = r#"use std::os::unix::process::CommandExt; std::process::Command::new("true").process_group(0).status().unwrap()"#;
    let folder = class(&[
        ("class/a.rs", &before(&start(64))),
        ("class/b.rs", &before(&format!("for n in 0..3 {{ {file} }}"))),
        (
            "class/c.rs",
            &before(&format!(
                "for n in 0..3 {{ {file}; std::fs::remove_file(n.to_string()).unwrap(); std::mem::forget(file) }} {nap}"
            )),
        ),
        ("class/d.rs", &before(leave)),
        (
            "class/e.rs",
            &before(&format!(
                "for n in 0..2 {{ {file} }} for _ in 0..99 {{ std::thread::spawn(|| {nap}); }} {}",
                start(63)
            )),
        ),
    ]);
    if UNCONFINED.is_empty() {
        let outcome = grade_one_person(&folder, "class", &[])
            .ends(0, &["more than 64 processes", "more than 256 MB of files"]);
        assert_eq!(verdicts(&outcome), "RE OLE OLE RE AC");
    }
}
