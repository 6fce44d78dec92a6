//! A program in several files, in C, C++ or Go: the files beside a source that define what it leaves undefined.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::source::{Source, Tokens};
use crate::toolchain::language::{Attempt, has_extension};
use crate::toolchain::recipe::{Addition, Workaround};

/// Adds, for each of these names, the neighbour that most likely defines it. None has a `main` or is part of the
/// build already. Each has one of these extensions, and `fitted` gives its text as it is to be built.
pub fn defining(
    attempt: &Attempt,
    names: &[&str],
    extensions: &[&str],
    fitted: impl Fn(&Source, &Tokens) -> String,
) -> Workaround {
    let Attempt { source, code, recipe, .. } = *attempt;
    if names.is_empty() || recipe.driver.is_some() || !has_main(code) {
        return Workaround::default();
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
    let found =
        BTreeMap::from_iter(names.iter().filter_map(best).map(|(file, code)| (&file.path, (file, code))));
    Workaround::silent(
        found.into_values().map(|(file, code)| Addition::Neighbour(file.with_text(fitted(file, code)))),
    )
}

fn has_main(code: &Tokens) -> bool {
    is_outside_functions(code, "main|_tmain (")
}

fn is_outside_functions(code: &Tokens, pattern: &str) -> bool {
    code.find(pattern).into_iter().any(|run| code.owners(run.start).is_some())
}
