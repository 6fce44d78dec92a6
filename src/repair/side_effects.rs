//! Whether a source could write outside its folder, or start a process. Without a sandbox such a source is
//! not edited, since an edit can turn on a branch that its author had turned off.

use std::fs;
use std::path::Path;

use crate::source::{Node, Role, Token, Tokens, has_word};

/// These are harmless when they are given standard input, or a literal name without a folder.
const OPENING: &str = "open fopen freopen creat ofstream fstream File FileWriter FileOutputStream PrintWriter \
                       PrintStream RandomAccessFile Formatter";
const HARMLESS_ARGUMENTS: &str = "0 1 System new out outputStream";
/// These are harmless only as methods, as in `list.remove(x)`.
const FUNCTIONS: &str = "remove rename system fork kill link truncate exec eval";
const NEVER_HARMLESS: &str = "fopen_s freopen_s openat unlink unlinkat rmdir mkdir chdir chmod symlink popen _popen \
                              vfork execl execlp execle execv execvp execve posix_spawn posix_spawnp syscall \
                              filesystem filebuf CreateFile DeleteFile CreateProcess ShellExecute WinExec Files \
                              Path Paths Runtime ProcessBuilder FileChannel FileHandler renameTo FileIO \
                              __import__ tofile save savetxt";
/// Any other module of Python's or package of Java's may do anything.
const HARMLESS_IMPORTS: &str = "java static __future__ array bisect collections copy dataclasses decimal enum \
                                fractions functools graphlib heapq io itertools json math numpy operator queue \
                                random re statistics string sys threading time typing";

/// A call of one of these names a file or starts a process. It may be deleted, but never changed.
const SYSTEM_CALLS: &str = "open fopen freopen fopen_s freopen_s creat ifstream ofstream fstream unlink rmdir system \
                            popen fork kill execl execlp execv execvp File FileReader FileWriter FileInputStream \
                            FileOutputStream RandomAccessFile Files Path Paths Runtime ProcessBuilder os subprocess \
                            shutil pathlib filesystem exec eval";
/// These do so only when they are given a string.
const CALLS_WITH_A_PATH: &str = "remove rename PrintWriter PrintStream";

/// The first word that shows it. `path` is the source's: code in the files beside it is not read.
pub fn side_effect<'a>(code: &Tokens<'a>, path: &Path) -> Option<&'a str> {
    let folder = Path::new(".").join(path).with_file_name("");
    let siblings = fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let classes = siblings
        .filter(|it| it.extension().is_some_and(|it| it == "java") && it.file_name() != path.file_name());
    let classes = Vec::from_iter(classes.filter_map(|it| Some(it.file_stem()?.to_str()?.to_owned())));
    let is_own_class =
        |name: &str| classes.iter().any(|it| it == name) && !code.has(&format!("class {name}"));

    let is_any = |words: &str, at: usize| has_word(words, code.text_at(at));
    let before = |at: usize| at.checked_sub(1).map_or("", |at| code.text_at(at));
    let shows_it = |&(at, token): &(usize, &Token)| {
        is_any(NEVER_HARMLESS, at)
            || is_any(FUNCTIONS, at) && before(at) != "." && code.text_at(at + 1) == "("
            || is_any(OPENING, at) && opens_elsewhere(code, at)
            || is_imported(code, at) && !is_any(HARMLESS_IMPORTS, at)
            || token.text.starts_with(char::is_uppercase) && is_own_class(token.text)
    };
    let own_header = code.includes.iter().copied().find(|header| folder.join(header).is_file());
    own_header.or_else(|| Some(code.tokens.iter().enumerate().find(shows_it)?.1.text))
}

/// Of a call, or of a declaration such as `ofstream log("a")`.
fn opens_elsewhere(code: &Tokens, name: usize) -> bool {
    let is_open = |&at: &usize| ["(", "{"].contains(&code.text_at(at));
    let Some(open) = (name + 1..=name + 2).find(is_open) else { return false };
    let Some(argument) = code.tokens.get(open + 1) else { return false };
    let is_whole = has_word(", ) }", code.text_at(open + 2));
    let is_plain_name = argument.literal().is_some_and(|name| is_whole && !name.contains(['/', '\\', ':']));
    !is_plain_name && !has_word(HARMLESS_ARGUMENTS, argument.text)
}

/// Whether this is the first name of a module in `from a import b`, or in `import a, b`.
fn is_imported(code: &Tokens, at: usize) -> bool {
    let mut earlier =
        code.tokens[..at].iter().rev().take_while(|it| it.line == code.tokens[at].line).map(|it| it.text);
    match earlier.next() {
        Some("from") => (at + 1..at + 6).any(|at| code.text_at(at) == "import"),
        Some(word @ ("import" | ",")) => {
            let statement = [word].into_iter().chain(earlier).take_while(|it| ![";", ":", "("].contains(it));
            statement.last() == Some("import")
        }
        _ => false,
    }
}

pub fn is_system_call(node: Node) -> bool {
    let is_declaration = node.is(Role::Declaration) && node.text().contains(['(', '{']);
    let is_called =
        |it: &Node| if node.is(Role::Call) { it.field() != "arguments" } else { it.field() == "type" };
    let children = node.children().take_while(|_| is_declaration || node.is(Role::Call));
    let mut called = children.filter(is_called).flat_map(Node::descendants);
    // In `open(0).read().split()`, only the innermost call opens a file.
    let is_outer = called.clone().any(|it| it.is(Role::Call)) && node.callee() != "exec";
    let has_path = || node.arguments().first().is_some_and(|it| it.is(Role::String));
    !is_outer && called.any(|it| it.has_text(SYSTEM_CALLS) || it.has_text(CALLS_WITH_A_PATH) && has_path())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Syntax;

    #[test]
    fn only_a_source_that_keeps_to_its_folder_has_none() {
        let syntax = Syntax {
            comments: &[],
            quotes: &["\"", "'"],
            has_escapes: true,
            ignores_case: false,
            has_includes: true,
        };
        let folder = tempfile::tempdir().unwrap();
        ["debug.h", "Log.java", "Main.java"]
            .iter()
            .for_each(|name| fs::write(folder.path().join(name), "").unwrap());
        for (text, word) in [
            ("import sys, math\nfrom collections import deque, Counter\nopen(0).read(); a.remove(1)", None),
            ("#include <stdio.h>\nfreopen(\"art.out\", \"w\", stdout); ofstream log(\"log\");", None),
            ("import java.io.*; class Main { PrintWriter out = new PrintWriter(System.out); }", None),
            ("if LOCAL: open('/home/me/notes', 'w')", Some("open")),
            ("open('a' + name, 'w')", Some("open")),
            ("ofstream log(path);", Some("ofstream")),
            ("new FileWriter(\"..\\\\a\")", Some("FileWriter")),
            ("import sys, pathlib", Some("pathlib")),
            ("if LOCAL: from os.path import join", Some("os")),
            ("system(\"ls\"); ", Some("system")),
            ("Runtime.getRuntime()", Some("Runtime")),
            ("#include \"debug.h\"", Some("debug.h")),
            ("Log.line(1);", Some("Log")),
        ] {
            assert_eq!(
                side_effect(&Tokens::new(text, &syntax), &folder.path().join("Main.java")),
                word,
                "{text}"
            );
        }
    }
}
