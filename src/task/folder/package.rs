//! A problem package of the Kattis standard, legacy or 2025-09.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::layout::{entries_of, files_in};
use super::test_file::{TestFile, read};
use crate::toolchain::Builder;

pub const SETTINGS: &str = "problem.yaml";
pub const TEST_FOLDERS: [&str; 2] = ["data/sample", "data/secret"];
const VERSIONS: [&str; 3] = ["legacy", "2023-07", "2025-09"];
/// Words of `type` or `validation`, and folders, that would change a verdict.
const OTHER_TYPES: [(&str, &str); 3] = [
    ("interactive", "it is interactive"),
    ("multi-pass", "it runs a program in several passes (multi-pass)"),
    ("submit-answer", "it takes answers and not a program (submit-answer)"),
];
const OTHER_FOLDERS: [(&str, &str); 3] = [
    ("include", "it adds included files to each program (include/)"),
    ("graders", "it has graders of its own (graders/)"),
    ("static_validator", "it checks the source itself (static_validator/)"),
];

pub struct Package {
    root: PathBuf,
    settings: Value,
    pub seconds: Option<f64>,
    pub megabytes: Option<u64>,
    pub has_scores: bool,
    /// The source of each output validator.
    pub validators: Vec<PathBuf>,
}

fn refusal(why: &str) -> String {
    format!("pecking cannot judge this package, because {why}")
}

/// `Null` if there is no such file.
fn yaml(root: &Path, path: &Path) -> Result<Value> {
    let name = path.strip_prefix(root).unwrap_or(path).display();
    let text = if path.is_file() { read(path)? } else { return Ok(Value::Null) };
    serde_saphyr::from_str(&String::from_utf8_lossy(&text)).with_context(|| format!("cannot read {name}"))
}

/// Those of a string, or of a list.
fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::String(text) => text.split_whitespace().map(Into::into).collect(),
        Value::Array(items) => {
            items.iter().map(|item| item.as_str().map_or(item.to_string(), Into::into)).collect()
        }
        Value::Object(_) => words(&value["flags"]),
        other => vec![other.to_string()],
    }
}

impl Package {
    pub fn read(root: &Path) -> Result<Self> {
        let settings = yaml(root, &root.join(SETTINGS))?;
        let version = words(&settings["problem_format_version"]).pop().unwrap_or(VERSIONS[0].into());
        ensure!(
            VERSIONS.iter().any(|known| version.starts_with(known)),
            refusal(&format!("its format is {version}"))
        );
        let kind = [words(&settings["type"]), words(&settings["validation"])].concat().join(" ");
        let types = OTHER_TYPES.iter().filter(|(word, _)| kind.contains(word));
        let folders = OTHER_FOLDERS.iter().filter(|(folder, _)| !entries_of(&root.join(folder)).is_empty());
        if let Some((_, why)) = types.chain(folders).next() {
            bail!(refusal(why));
        }

        let limit = |name: &str, text: Option<String>| {
            let positive =
                |text: String| text.trim().parse().ok().filter(|number| (1e-3..1e9).contains(number));
            text.map(|text| {
                positive(text).with_context(|| format!("the package's {name} is not a positive number"))
            })
            .transpose()
        };
        let time = words(&settings["limits"]["time_limit"])
            .pop()
            .or(fs::read_to_string(root.join(".timelimit")).ok());
        let megabytes = limit("memory limit", words(&settings["limits"]["memory"]).pop())?
            .map(|it: f64| it.ceil() as u64);

        let is_legacy = version.starts_with(VERSIONS[0]);
        let mut validators = if kind.contains("custom") || !is_legacy {
            entries_of(&root.join("output_validators"))
        } else {
            Vec::new()
        };
        validators.extend(
            Some(root.join("output_validator"))
                .filter(|it| it.is_dir() && (kind.contains("custom") || !is_legacy)),
        );
        ensure!(
            !kind.contains("custom") || !validators.is_empty(),
            "{SETTINGS} asks for a custom validator, but output_validators/ has none"
        );
        let validators = validators.iter().map(|path| validator(root, path)).collect::<Result<Vec<_>>>()?;
        let package = Self {
            root: root.into(),
            seconds: limit("time limit", time)?,
            megabytes,
            has_scores: kind.contains("scor"),
            validators,
            settings,
        };
        ensure!(
            !package.validators.iter().any(|path| package.uses_constants(path)),
            refusal("its validator uses constants")
        );
        Ok(package)
    }

    fn uses_constants(&self, source: &Path) -> bool {
        let text = String::from_utf8_lossy(&read(source).unwrap_or_default()).into_owned();
        self.settings["constants"]
            .as_object()
            .is_some_and(|all| all.keys().any(|name| text.contains(&format!("{{{{{name}"))))
    }

    /// The sources that may serve as the reference, those that are quick to build first.
    pub fn accepted(&self) -> Vec<PathBuf> {
        let mut sources = entries_of(&self.root.join("submissions/accepted"));
        sources = sources
            .iter()
            .filter_map(|path| main_source(path))
            .filter(|it| !self.uses_constants(it))
            .collect();
        sources.sort_by_key(|path| {
            !path.extension().is_some_and(|it| ["c", "cc", "cpp"].iter().any(|fast| it == *fast))
        });
        sources
    }

    /// The validator's flags for each test, by its name. Those for generated inputs have the empty name.
    pub fn flags(&self, tests: &[TestFile]) -> Result<HashMap<String, Vec<String>>> {
        let mut groups = HashMap::new();
        let generated = (String::new(), self.root.join(TEST_FOLDERS[1]).join(".in"));
        let mut flags_of = |(name, input): (String, PathBuf)| {
            ensure!(!input.with_extension("files").exists(), refusal(&format!("{name} has included files")));
            let folders =
                input.ancestors().skip(1).take_while(|it| it.starts_with(&self.root) && *it != self.root);
            let files =
                folders.flat_map(|folder| ["test_group.yaml", "testdata.yaml"].map(|name| folder.join(name)));
            let mut nearest_first = vec![yaml(&self.root, &input.with_extension("yaml"))?];
            for file in files {
                let settings = groups.get(&file).cloned().map_or_else(|| yaml(&self.root, &file), Ok)?;
                nearest_first.push(groups.entry(file).or_insert(settings).clone());
            }
            let setting = |key: &str| {
                nearest_first.iter().find_map(|settings| settings.get(key)).map(words).unwrap_or_default()
            };
            ensure!(setting("args").is_empty(), refusal("it gives the program arguments (args)"));
            let flags = [
                words(&self.settings["validator_flags"]),
                setting("output_validator_flags"),
                setting("output_validator_args"),
            ]
            .concat();
            ensure!(
                !flags.iter().any(|flag| flag.contains("{{")),
                refusal("its validator's flags use constants")
            );
            Ok((name, flags))
        };
        tests
            .iter()
            .map(|test| (test.name.clone(), test.input.clone()))
            .chain([generated])
            .map(&mut flags_of)
            .collect()
    }
}

fn validator(root: &Path, path: &Path) -> Result<PathBuf> {
    // Some packages keep it in one more folder.
    let path = if let [inner] = &entries_of(path)[..]
        && inner.is_dir()
    {
        inner.clone()
    } else {
        path.into()
    };
    let name = path.strip_prefix(root).unwrap_or(&path).display();
    let has_script = ["build", "run"].iter().any(|script| path.join(script).is_file());
    ensure!(!has_script, refusal(&format!("its validator, {name}, has a build or run script")));
    main_source(&path).with_context(|| refusal(&format!("it is not clear which source of {name} to build")))
}

/// Of a program that is a file or a folder.
fn main_source(path: &Path) -> Option<PathBuf> {
    let mut sources = if path.is_dir() { files_in(path) } else { vec![path.into()] };
    sources.retain(|source| Builder::is_source(source));
    let is_named = |source: &&PathBuf| {
        source.file_stem().is_some_and(|stem| stem == "__main__" || stem.eq_ignore_ascii_case("main"))
    };
    let has_main =
        |source: &&PathBuf| Builder::new(source, &[], None).is_ok_and(|it| it.tokens().has("main ("));
    let only = |found: Vec<&PathBuf>| if let [only] = found[..] { Some(only.clone()) } else { None };
    only(sources.iter().collect())
        .or_else(|| sources.iter().find(is_named).cloned())
        .or_else(|| only(sources.iter().filter(has_main).collect()))
}
