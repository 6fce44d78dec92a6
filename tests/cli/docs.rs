//! Runs every command in the `console` blocks of the docs, and compares what it prints.
//!
//! In the expected output, `...` stands for any text, and a line of only that for any lines.

use std::{env, fs};

use crate::*;

fn matches(pattern: &str, text: &str) -> bool {
    let Some((before, after)) = pattern.split_once("...") else { return pattern == text };
    let Some(rest) = text.strip_prefix(before) else { return false };
    (0..=rest.len()).any(|skip| rest.get(skip..).is_some_and(|rest| matches(after, rest)))
}

#[test]
#[ignore = "needs bash and c++"]
fn every_command_in_the_docs_prints_what_they_say() {
    let docs = fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages =
        docs.filter(|path| path.extension().unwrap() == "md").chain([Path::new(ROOT).join("README.md")]);
    let path = format!("{}:{}", Path::new(PECKING).parent().unwrap().display(), env::var("PATH").unwrap());
    let mut checked = 0;
    for page in pages {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(format!("{ROOT}/examples"), folder.path().join("examples")).unwrap();
        for block in fs::read_to_string(&page).unwrap().split("```console").skip(1) {
            for example in block.split("\n```").next().unwrap().split("\n$ ").skip(1) {
                let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
                let mut bash = Command::new("bash");
                bash.args(["-c", &format!("exec 2>&1; {command}")])
                    .current_dir(folder.path())
                    .env("PATH", &path);
                let Outcome { status, out, .. } = finish(&mut bash);
                assert!(
                    matches(expected.trim_end(), out.trim_end()),
                    "{}: `{command}` prints\n{out}",
                    page.display()
                );
                assert_eq!(
                    status == 0,
                    !["error", "Wrong answer"].iter().any(|sign| expected.contains(sign)),
                    "{command}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 20);
}

#[test]
fn the_tutorials_code_is_that_of_the_examples() {
    let read = |path: &str| fs::read_to_string(format!("{ROOT}/{path}")).unwrap();
    let code =
        |text: &str| String::from_iter(text.lines().map(|line| line.split("//").next().unwrap().trim()));
    let (examples, tutorial) =
        (code(&(read("examples/musket.cpp") + &read("examples/window_pains.cpp"))), read("docs/tutorial.md"));
    let blocks =
        Vec::from_iter(tutorial.split("```cpp").skip(1).map(|rest| rest.split("```").next().unwrap()));
    assert_eq!(blocks.len(), 4);
    blocks.iter().for_each(|block| assert!(examples.contains(&code(block)), "{block}"));
}
