//! A program in several files, in C, C++ or Go: the files beside a source that define what it leaves undefined.

use std::cmp::Reverse;
use std::fs;
use std::path::Path;

use crate::source::{Source, Tokens};
use crate::toolchain::language::{Attempt, has_extension};

/// For each of these names, the neighbour that most likely defines it. None has a `main` or is part of the
/// build already. Each has one of these extensions.
pub fn defining(attempt: &Attempt, names: &[&str], extensions: &[&str]) -> Vec<Source> {
    let Attempt { source, code, recipe, .. } = *attempt;
    if names.is_empty() || recipe.driver.is_some() || !has_main(code) {
        return Vec::new();
    }
    let included = || code.includes.iter().map(Path::new);
    let is_built = |path: &Path| {
        let mut built = included().chain(recipe.neighbours().map(|it| &*it.path)).chain([&*source.path]);
        built.any(|it| it.file_name() == path.file_name())
    };
    let entries = fs::read_dir(source.folder()).into_iter().flatten().flatten();
    let paths = entries.map(|entry| source.path.with_file_name(entry.file_name()));
    let paths = paths.filter(|path| has_extension(path, extensions) && !is_built(path) && path.is_file());
    let files = Vec::from_iter(paths.filter_map(|path| Source::read(&path).ok()?));
    let mut files = Vec::from_iter(files.iter().map(|file| (file, code.of(&file.text))));
    files.retain(|(_, code)| !has_main(code));

    // Of a file and a copy of it, the source includes the header of the first, which has the shorter name too.
    let best = |name: &&str| {
        let declaring = files.iter().filter(|(_, code)| is_outside_functions(code, name));
        declaring.max_by_key(|(file, code)| {
            let has_body = code.functions().iter().any(|function| function.name == *name);
            let has_header = included().any(|header| header.file_stem() == file.path.file_stem());
            (has_body, has_header, Reverse((file.path.as_os_str().len(), &file.path)))
        })
    };
    let mut found = Vec::from_iter(names.iter().filter_map(best).map(|&(file, _)| file));
    found.sort_by_key(|file| &file.path);
    found.dedup_by_key(|file| file.path.clone());
    found.into_iter().cloned().collect()
}

fn has_main(code: &Tokens) -> bool {
    is_outside_functions(code, "main|_tmain (")
}

fn is_outside_functions(code: &Tokens, pattern: &str) -> bool {
    code.find(pattern).into_iter().any(|run| code.owners(run.start).is_some())
}
