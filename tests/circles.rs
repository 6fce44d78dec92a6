//! No files import each other in a circle. A name counts for the file that defines it, wherever it is re-exported.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Names from the crate's root, as in `["judge", "fix"]`.
type Names = Vec<String>;
/// The paths that each module names, and whether it only re-exports them.
type Modules = BTreeMap<Names, Vec<(Names, bool)>>;

/// Each path in a statement, with the braces of a `use` multiplied out.
fn paths(statement: &str) -> Vec<Names> {
    let (mut paths, mut open, mut path) = (Vec::new(), Vec::<Names>::new(), Names::new());
    let spaced =
        statement.replace("::", "§").replace(|c: char| !c.is_alphanumeric() && !"_§{}".contains(c), " ");
    for word in
        spaced.replace("§{", "«").replace('{', " ").replace('«', "§{ ").replace('}', " } ").split_whitespace()
    {
        path.extend(word.split('§').map(String::from));
        match path.pop_if(|last| last == "{" || last == "}").as_deref() {
            Some("{") => open.push(path),
            Some(_) => _ = open.pop(),
            None => paths.extend((path.len() > 1).then_some(path)),
        }
        path = open.last().cloned().unwrap_or_default();
    }
    paths
}

fn add(modules: &mut Modules, name: Names, text: &str) {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code = Vec::from_iter(lines.take_while(|line| *line != "mod tests {")).join(" ");
    let named = code.split(';').flat_map(|statement| {
        let is_export = statement.contains("pub use ") || statement.contains(") use ");
        paths(statement).into_iter().map(move |path| (path, is_export))
    });
    modules.insert(name, named.collect());
}

fn read(modules: &mut Modules, folder: &Path, name: &[String]) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let own = [name, &Vec::from_iter((!["mod", "lib"].contains(&stem)).then(|| stem.into()))].concat();
        if path.is_dir() {
            read(modules, &path, &own);
        } else if path.extension().unwrap() == "rs" && stem != "tests" {
            add(modules, own, &fs::read_to_string(&path).unwrap());
        }
    }
}

/// The module that defines what this path names. A path into another crate gives `from`.
fn definer(modules: &Modules, from: &[String], path: &[String]) -> Names {
    let mut module = from.to_vec();
    for (at, name) in path.iter().enumerate() {
        let child = [&module[..], std::slice::from_ref(name)].concat();
        match &**name {
            "crate" => module.clear(),
            "super" => _ = module.pop(),
            _ if modules.contains_key(&child) => module = child,
            _ => {
                let import = modules[&module]
                    .iter()
                    .find(|(other, _)| at > 0 && other.last() == Some(name) && other != path);
                return import.map_or(module.clone(), |(other, _)| definer(modules, &module, other));
            }
        }
    }
    module
}

/// The imports that lead back to where they start.
fn circles(modules: &Modules) -> Vec<String> {
    let imports = |from: &Names| {
        let used = modules[from].iter().filter(|(_, is_export)| !is_export);
        BTreeSet::from_iter(used.map(|(path, _)| definer(modules, from, path)).filter(|to| to != from))
    };
    let imports = BTreeMap::from_iter(modules.keys().map(|from| (from, imports(from))));
    let leads_to = |start: &Names, end: &Names| {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![start]);
        while let Some(module) = pending.pop() {
            pending.extend(imports[module].iter().filter(|next| seen.insert(*next)));
        }
        seen.contains(end)
    };
    let edges = imports.iter().flat_map(|(from, all)| all.iter().map(move |to| (*from, to)));
    edges
        .filter(|(from, to)| leads_to(to, from))
        .map(|(from, to)| format!("{} → {}", from.join("::"), to.join("::")))
        .collect()
}

#[test]
fn no_files_import_each_other() {
    let mut modules = Modules::new();
    read(&mut modules, &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
    let circles = circles(&modules);
    assert!(modules.len() > 100 && circles.is_empty(), "{circles:#?}");
}

#[test]
fn a_circle_through_a_re_export_is_seen() {
    let with = |last: &str| {
        let mut modules = Modules::new();
        for (name, text) in
            [("", ""), ("a", "pub use b::{B, C};"), ("a b", "use super::c::{d, E};"), ("a c", last)]
        {
            add(&mut modules, name.split_whitespace().map(Into::into).collect(), text);
        }
        circles(&modules)
    };
    assert_eq!(with("use std::fmt::{self, Display};"), [""; 0]);
    assert_eq!(with("fn d() { crate::a::C::new() }"), ["a::b → a::c", "a::c → a::b"]);
}
