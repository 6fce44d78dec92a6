//! Which files of a folder are tests, and which are the problem's own programs.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::{DirEntry, WalkDir};

use super::test_file::TestFile;
use crate::files::is_litter;
use crate::toolchain::Builder;
use crate::words::{grouped, list};

pub const MAX_TESTS: usize = 20_000;
pub const MAX_ENTRIES: usize = 200_000;
const TOOL_FOLDERS: [&str; 4] = ["node_modules", "venv", "site-packages", "CMakeFiles"];
/// How the programs of Linux, Windows and macOS begin. Such a file may be called `a.out`.
const EXECUTABLES: [&[u8]; 3] = [b"\x7fELF", b"MZ\x90\0", b"\xcf\xfa\xed\xfe"];
/// Of programs that pecking cannot build.
const OTHER_LANGUAGES: [&str; 12] =
    ["bat", "cs", "hs", "jl", "kt", "lua", "php", "pl", "rb", "scala", "sh", "ts"];

/// One of a problem's programs.
pub struct Role {
    pub noun: &'static str,
    /// Its names, whole or without their extension.
    names: &'static [&'static str],
}

pub const REFERENCE: Role = Role { noun: "reference", names: &["reference", "brute", "naive"] };
pub const GENERATOR: Role = Role { noun: "generator", names: &["gen", "generator", "generate"] };
pub const CHECKER: Role = Role { noun: "checker", names: &["checker", "check.cpp"] };

/// `is_excluded` takes a path that is no part of the problem.
pub type Exclusion<'a> = &'a dyn Fn(&Path) -> bool;

impl Role {
    /// The one source at the top of the folder that has this role. One in another language gets a warning.
    pub fn find(
        &self,
        root: &Path,
        is_excluded: Exclusion,
        warnings: &mut Vec<String>,
    ) -> Result<Option<PathBuf>> {
        let is_named = |path: &PathBuf| {
            let names = [path.file_name(), path.file_stem()].into_iter().flatten();
            names.into_iter().any(|own| self.names.iter().any(|name| own.eq_ignore_ascii_case(name)))
        };
        let named = files_in(root).into_iter().filter(|path| is_named(path) && !is_excluded(path));
        let (sources, others): (Vec<_>, Vec<_>) = named.partition(|path| Builder::is_source(path));
        let name = |path: &PathBuf| path.file_name().unwrap_or_default().display().to_string();
        let noun = self.noun;
        ensure!(
            sources.len() < 2,
            "{} could each be the {noun}; choose one with --{noun} FILE",
            list(sources.iter().map(name), "and")
        );
        let is_program = |path: &&PathBuf| {
            path.extension().is_some_and(|it| OTHER_LANGUAGES.iter().any(|other| it == *other))
        };
        if let Some(other) = others.iter().find(is_program).filter(|_| sources.is_empty()) {
            let unknown = format!(
                "{} is in a language that pecking cannot build, so it cannot be the {noun}",
                name(other)
            );
            // Without its checker, a right answer could be called wrong.
            ensure!(noun != CHECKER.noun, unknown);
            warnings.push(unknown + ".");
        }
        Ok(sources.into_iter().next())
    }
}

/// In order of name.
pub fn entries_of(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(
        entries.filter(|it| !is_hidden(&it.file_name().to_string_lossy())).map(|it| it.path()),
    );
    paths.sort();
    paths
}

pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    entries_of(folder).into_iter().filter(|path| path.is_file()).collect()
}

fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || is_litter(name)
}

/// The files at any depth.
pub fn walk(folder: &Path, is_excluded: Exclusion) -> Result<Vec<PathBuf>> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0
            || !is_hidden(&name) && !TOOL_FOLDERS.contains(&&*name) && !is_excluded(entry.path())
    };
    let mut files = Vec::new();
    for (count, entry) in
        WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_wanted).enumerate()
    {
        ensure!(
            count < MAX_ENTRIES,
            "{} holds more than {} files; give the problem's own folder",
            folder.display(),
            grouped(MAX_ENTRIES as u64)
        );
        match entry {
            Ok(entry) => files.extend(entry.file_type().is_file().then(|| entry.into_path())),
            Err(error)
                if error.loop_ancestor().is_some()
                    || error.path().is_some_and(|it| {
                        is_hidden(&it.file_name().unwrap_or_default().to_string_lossy())
                    }) => {}
            Err(error) => {
                return Err(error).with_context(|| format!("cannot read all of {}", folder.display()));
            }
        }
    }
    Ok(files)
}

/// The names that the answer to this input may have, the likeliest first, and whether it is an input even without
/// one. All is in lower case, with `/` between folders.
fn answer_names(path: &str, is_polygon: bool) -> (Vec<String>, bool) {
    let (folder, name) =
        path.rsplit_once('/').map_or(("", path), |(folder, name)| (&path[..=folder.len()], name));
    let other_folder = [("/in/", "out/"), ("/input/", "output/")].into_iter().find_map(|(input, output)| {
        Some(format!("{}{output}", &folder[..format!("/{folder}").strip_suffix(input)?.len()]))
    });
    let numbered = name.strip_prefix("input").filter(|rest| rest.ends_with(".txt") && *rest != ".txt");
    let names = match (name.strip_suffix(".in"), numbered) {
        (Some(stem), _) => vec![format!("{stem}.ans"), format!("{stem}.out")],
        (_, Some(rest)) => vec![format!("output{rest}")],
        _ => Vec::new(),
    };
    let is_input = !names.is_empty()
        || format!("/{folder}").ends_with("/in/")
        || is_polygon && name.bytes().all(|byte| byte.is_ascii_digit());
    let beside = names.iter().map(|name| format!("{folder}{name}"));
    let apart = other_folder
        .iter()
        .flat_map(|other| names.iter().map(|it| &**it).chain([name]).map(move |it| format!("{other}{it}")));
    (beside.chain(apart).chain([format!("{path}.a")]).collect(), is_input)
}

fn is_executable(path: &Path) -> bool {
    let mut start = [0; 4];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && EXECUTABLES.contains(&&start[..])
}

/// The tests among these files, the smallest first, named by their paths from `root`.
pub fn tests_among(files: &[PathBuf], root: &Path, is_polygon: bool) -> Result<Vec<TestFile>> {
    let text = |path: &Path| Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("/");
    let mut by_name = HashMap::<_, Vec<_>>::new();
    files.iter().for_each(|path| by_name.entry(text(path).to_lowercase()).or_default().push(path));
    let mut tests = Vec::new();
    for input in files {
        let (path, name) = (text(input), text(input.strip_prefix(root).unwrap_or(input)));
        let (names, is_input) = answer_names(&path.to_lowercase(), is_polygon);
        // `A.in` and `a.in` may both be there.
        let likeness = |other: &&&PathBuf| {
            path.bytes().zip(text(other).bytes()).take_while(|(own, other)| own == other).count()
        };
        let mut answers = names.iter().filter_map(|name| by_name.get(name)?.iter().max_by_key(likeness));
        let answer = answers.find(|answer| !is_executable(answer));
        if (is_input || answer.is_some()) && !is_executable(input) {
            tests.push(TestFile::new(name, input.clone(), answer.map(|&answer| answer.clone()))?);
        }
    }
    if tests.len() > MAX_TESTS {
        bail!(
            "there are {} tests, and the limit is {}",
            grouped(tests.len() as u64),
            grouped(MAX_TESTS as u64)
        );
    }
    tests.sort_by(|a, b| (a.bytes, a.name.len(), &a.name).cmp(&(b.bytes, b.name.len(), &b.name)));
    Ok(tests)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each test with its answer.
    fn found(names: &str, is_polygon: bool) -> String {
        let folder = tempfile::tempdir().unwrap();
        for path in names.split(' ').map(|name| folder.path().join(name)) {
            fs::create_dir_all(path.with_file_name("")).unwrap();
            fs::write(&path, if path.ends_with("a.out") { "\x7fELF" } else { "1" }).unwrap();
        }
        let tests =
            tests_among(&walk(folder.path(), &|_| false).unwrap(), folder.path(), is_polygon).unwrap();
        let name = |answer: &PathBuf| {
            answer.strip_prefix(folder.path()).unwrap().display().to_string().replace('\\', "/")
        };
        Vec::from_iter(
            tests
                .iter()
                .map(|test| format!("{}>{}", test.name, test.answer.as_ref().map(name).unwrap_or_default())),
        )
        .join(" ")
    }

    #[test]
    fn each_judges_layout_gives_the_pairs() {
        for (names, pairs) in [
            ("10.in 10.out 2.in 2.out 2.ans", "2.in>2.ans 10.in>10.out"),
            (
                "test/sample-1.in test/sample-1.out T.IN T.OUT",
                "T.IN>T.OUT test/sample-1.in>test/sample-1.out",
            ),
            ("A/in/01.txt A/out/01.txt in/1.in out/1.out", "in/1.in>out/1.out A/in/01.txt>A/out/01.txt"),
            (
                "input/input00.txt output/output00.txt input1.txt output1.txt",
                "input1.txt>output1.txt input/input00.txt>output/output00.txt",
            ),
            ("tests/01 tests/01.a tests/02", "tests/01>tests/01.a"),
            ("a.in a.out in/lone", "a.in> in/lone>"),
            ("input.txt output.txt .git/1.in __MACOSX/1.in ._1.in main/notes.txt 3.out", ""),
        ] {
            assert_eq!(found(names, false), pairs);
        }
        assert_eq!(found("tests/01 tests/01.a tests/02", true), "tests/01>tests/01.a tests/02>");
    }
}
