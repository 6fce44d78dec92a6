//! Finds a problem's parts, builds them, and makes a task of them.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use super::checker::{Checker, Rule};
use super::cross_check::try_reference;
use super::generator::Generator;
use super::layout::{CHECKER, GENERATOR, REFERENCE, Role, files_in, tests_among, walk};
use super::package::{Package, SETTINGS, TEST_FOLDERS};
use super::part::Part;
use super::reference::{Reference, USUAL_TIME};
use super::stream::Source;
use super::task::FolderTask;
use super::test_file::{TestFile, read, test};
use super::tutor::FolderTutor;
use crate::judge::{Cancel, Compare, Origin, ProblemFault, Test};
use crate::process::{Sandbox, scratch_folder};
use crate::terms::Terms;
use crate::threads;
use crate::words::{count, list};

const SECRET_FOLDERS: [&str; 2] = ["secret", "hidden"];
const NO_TESTS: &str = "A test is a pair of files such as 1.in and 1.out. In place of tests, the folder may hold a \
                        generator (gen.py) and a slow but right solution (brute.py)";

pub struct Options<'a> {
    /// These take the place of what is in the folder.
    pub input: Option<&'a Path>,
    pub reference: Option<&'a Path>,
    pub generator: Option<&'a Path>,
    pub checker: Option<&'a Path>,
    pub compare: Option<Compare>,
    pub tolerance: Option<f64>,
    /// What is being tested or written, and so is no part of the problem.
    pub excluded: Vec<PathBuf>,
    /// Whether a file's name is that of a saved failure, and those of this problem.
    pub is_saved: fn(&Path) -> bool,
    pub saved: Vec<PathBuf>,
    pub keeps_secrets: bool,
    pub sandbox: Option<Sandbox>,
    pub seed: u64,
    pub budget: Option<Duration>,
    pub is_stopped: Cancel<'static>,
}

pub struct Opened {
    pub task: FolderTask,
    /// What was found, as a sentence.
    pub parts: String,
    pub warnings: Vec<String>,
    /// Whether outputs are compared word by word, whatever their lines, and whether a program decides in its place.
    pub compares_words: bool,
    pub has_checker: bool,
    /// The tests that are not secret.
    pub visible: usize,
    /// Its tests and programs.
    pub paths: Vec<PathBuf>,
}

struct Opening<'a> {
    options: &'a Options<'a>,
    root: PathBuf,
    package: Option<Package>,
    /// In canonical form.
    excluded: Vec<PathBuf>,
    scratch: Vec<TempDir>,
    warnings: Vec<String>,
}

pub fn open(path: &Path, options: &Options) -> Result<Opened> {
    let mut scratch = Vec::new();
    let root = unpacked(path, &mut scratch, options.is_stopped)?;
    ensure!(
        root.is_dir(),
        "{} is neither a folder nor a zip. Give the problem first, and then the program",
        path.display()
    );
    let package = root.join(SETTINGS).is_file().then(|| Package::read(&root)).transpose()?;
    let excluded = options.excluded.iter().flat_map(fs::canonicalize).collect();
    Opening { options, root, package, excluded, scratch, warnings: Vec::new() }.open(path)
}

fn is_secret_folder(name: impl AsRef<OsStr>) -> bool {
    SECRET_FOLDERS.iter().any(|secret| name.as_ref().eq_ignore_ascii_case(secret))
}

fn unpacked(path: &Path, scratch: &mut Vec<TempDir>, is_stopped: Cancel) -> Result<PathBuf> {
    if !path.is_file() || !path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip")) {
        return Ok(path.into());
    }
    let (folder, root) = super::archive::unpack(path, is_stopped)
        .with_context(|| format!("cannot read {}", path.display()))?;
    scratch.push(folder);
    Ok(root)
}

impl Opening<'_> {
    fn open(mut self, path: &Path) -> Result<Opened> {
        let (options, cancel, shown) = (self.options, self.options.is_stopped, path.display());
        let mut files = self.tests()?;
        let [reference, generator, checker] =
            [(REFERENCE, options.reference), (GENERATOR, options.generator), (CHECKER, options.checker)];
        let (reference, generator, checker) =
            (self.find(reference)?, self.find(generator)?, self.find(checker)?);
        let lone = files.iter().find(|file| file.answer.is_none()).map(|file| file.name.clone());
        let mut references = Vec::from_iter(reference.clone());
        if let Some(package) =
            self.package.as_ref().filter(|_| reference.is_none() && (generator.is_some() || lone.is_some()))
        {
            references = package
                .accepted()
                .into_iter()
                .filter(|it| !it.ancestors().take(3).any(|it| self.is_excluded(it)))
                .collect();
        }
        let needs_reference = "a reference, which is a slow but right solution. Put it in the \
                               folder as brute.py or brute.cpp, or give it with --reference FILE";
        match (&generator, lone) {
            (Some(generator), _) if references.is_empty() => {
                bail!("the inputs of {} have no answers without {needs_reference}", self.name(generator))
            }
            (_, Some(lone)) if references.is_empty() => {
                bail!("the test {lone} has no file with its answer. Add that file, or {needs_reference}")
            }
            (None, _) if files.is_empty() => {
                bail!("found no tests in {}. {NO_TESTS}", options.input.map_or(shown, Path::display))
            }
            _ => {}
        }
        let answers = files
            .iter()
            .filter_map(|file| Some((file.name.clone(), self.name(file.answer.as_ref()?))))
            .collect();
        let mut paths = Vec::from_iter(
            files.iter().flat_map(|file| [Some(file.input.clone()), file.answer.clone()]).flatten(),
        );
        paths.extend(references.iter().chain(&generator).chain(&checker).cloned());

        let (made, rest) = threads::both(
            generator.is_some(),
            || {
                generator
                    .as_ref()
                    .map(|path| Generator::new(self.build(GENERATOR.noun, path)?, cancel))
                    .transpose()
            },
            || anyhow::Ok((self.first_that_builds(&references)?, self.checker(checker.as_deref(), &files)?)),
        );
        let ((generator, smallest), (reference, checker)) = (made?.unzip(), rest?);
        let (reference, checker) = (reference.map(Arc::new), Arc::new(checker));
        let (answered_by_reference, saved) = match &reference {
            Some(reference) => {
                let answers = scratch_folder()?;
                let answered =
                    try_reference(reference, &checker, &mut files, smallest, answers.path(), cancel)?;
                self.scratch.push(answers);
                (answered, self.saved(reference)?)
            }
            None => Default::default(),
        };
        files
            .iter()
            .find(|file| file.answer.is_some())
            .map_or(Ok(()), |file| checker.check_itself(&file.read()?, cancel))?;
        files.sort_by_key(|file| file.is_secret);

        let (has_checker, compares_words) = (
            matches!(checker.rule, Rule::Checker(_) | Rule::Validators(_)),
            matches!(checker.rule, Rule::Words(_)),
        );
        let is_unused = has_checker && (options.compare.is_some() || options.tolerance.is_some());
        self.warnings.extend(
            is_unused.then(|| {
                "A checker decides what is right, so --compare and --tolerance have no effect.".into()
            }),
        );
        let has_scores = self.package.as_ref().is_some_and(|package| package.has_scores);
        self.warnings.extend(has_scores.then(|| {
            "The package has scores, which pecking does not work out. It asks for a pass on every test."
                .into()
        }));
        let tutor = FolderTutor {
            checker: checker.clone(),
            generator: generator.as_ref().map(|it| it.part.name.clone()),
            is_seeded: generator.as_ref().is_some_and(|it| it.least.is_none()),
            reference: reference.as_ref().map(|it| it.part.name.clone()),
            answers,
        };
        let (parts, visible) =
            (self.describe(files.len(), &tutor), files.iter().filter(|file| !file.is_secret).count());
        let (seconds, megabytes) =
            self.package.as_ref().map_or((None, None), |it| (it.seconds, it.megabytes));
        let task = FolderTask {
            terms: Terms { seconds, megabytes, ..Terms::UNKNOWN },
            source: generator
                .zip(reference.clone())
                .map(|(generator, reference)| Source::new(generator, reference)),
            is_given: options.input.is_some(),
            files,
            saved,
            checker,
            reference,
            answered_by_reference,
            tutor,
            seed: options.seed,
            budget: options.budget,
            is_stopped: cancel,
            screening: Default::default(),
            broad: Default::default(),
            _scratch: self.scratch,
        };
        Ok(Opened { task, parts, warnings: self.warnings, compares_words, has_checker, visible, paths })
    }

    fn name(&self, path: &Path) -> String {
        let root = self
            .scratch
            .iter()
            .map(TempDir::path)
            .find(|it| path.starts_with(it) && !path.starts_with(&self.root));
        path.strip_prefix(root.unwrap_or(&self.root)).unwrap_or(path).display().to_string()
    }

    fn is_excluded(&self, path: &Path) -> bool {
        // Only a name that is among them is worth a look at the disk.
        let named = self.excluded.iter().filter(|it| it.file_name() == path.file_name());
        named.into_iter().any(|it| path.canonicalize().is_ok_and(|own| own == *it))
    }

    fn tests(&mut self) -> Result<Vec<TestFile>> {
        let Options { input, is_saved, is_stopped, keeps_secrets, .. } = *self.options;
        let input = input.map(|path| unpacked(path, &mut self.scratch, is_stopped)).transpose()?;
        let polygon = read(&self.root.join("problem.xml")).ok().filter(|_| self.package.is_none());
        ensure!(
            !polygon.iter().any(|xml| String::from_utf8_lossy(xml).contains("<interactor")),
            "pecking cannot judge this problem, because it is interactive"
        );
        let folders = match &input {
            Some(path) if path.is_file() => return self.one_test(path).map(|test| vec![test]),
            Some(path) => vec![path.clone()],
            None if self.package.is_some() => {
                TEST_FOLDERS.map(|it| self.root.join(it)).into_iter().filter(|it| it.is_dir()).collect()
            }
            None if polygon.is_some() && self.root.join("tests").is_dir() => vec![self.root.join("tests")],
            None => vec![self.root.clone()],
        };
        let files =
            folders.iter().map(|folder| walk(folder, &|path| is_saved(path) || self.is_excluded(path)));
        // The tests of a zip are named from its top, and those of `--input` as the user named their folder.
        let root = input
            .as_deref()
            .map_or(&*self.root, |it| if Some(it) == self.options.input { Path::new("") } else { it });
        let mut tests = tests_among(&files.collect::<Result<Vec<_>>>()?.concat(), root, polygon.is_some())?;
        let top =
            self.root.canonicalize().ok().and_then(|it| Some(it.file_name()?.to_string_lossy().into_owned()));
        for test in tests.iter_mut().filter(|_| keeps_secrets) {
            let mut folders = test.name.split('/').rev().skip(1).chain(top.as_deref());
            test.is_secret = folders.any(is_secret_folder);
        }
        Ok(tests)
    }

    fn one_test(&self, path: &Path) -> Result<TestFile> {
        let (name, path) = (path.display().to_string(), &path.canonicalize()?);
        let nearby = path
            .ancestors()
            .skip(1)
            .take(2)
            .flat_map(|folder| [folder.into(), folder.join("out"), folder.join("output")]);
        let files = Vec::from_iter(nearby.flat_map(|folder: PathBuf| files_in(&folder)));
        let found = tests_among(&files, Path::new(""), false)?.into_iter().find(|test| test.input == *path);
        // A saved failure's answer is that of the reference as it was then.
        let is_stale = (self.options.is_saved)(path);
        let test =
            TestFile::new(name, path.into(), found.and_then(|test| test.answer).filter(|_| !is_stale))?;
        let is_secret = path.iter().any(is_secret_folder);
        Ok(TestFile { is_secret: is_secret && self.options.keeps_secrets, ..test })
    }

    fn find(&mut self, (role, given): (Role, Option<&Path>)) -> Result<Option<PathBuf>> {
        if let Some(path) = given {
            ensure!(
                !self.is_excluded(path),
                "{} is being tested, so it cannot also be the {}",
                path.display(),
                role.noun
            );
            return Ok(Some(path.into()));
        }
        let mut warnings = Vec::new();
        let found = role.find(&self.root, &|path| self.is_excluded(path), &mut warnings);
        self.warnings.extend(warnings);
        found
    }

    fn build(&self, role: &str, path: &Path) -> Result<Part> {
        // Polygon keeps testlib.h there.
        let headers = self.root.join("files");
        Part::build(
            role,
            path,
            self.name(path),
            &headers,
            self.options.sandbox.clone(),
            self.options.is_stopped,
        )
    }

    fn first_that_builds(&self, references: &[PathBuf]) -> Result<Option<Reference>> {
        let mut first_fault = None;
        for path in references {
            match self.build(REFERENCE.noun, path) {
                Err(fault) if fault.is::<ProblemFault>() => first_fault = first_fault.or(Some(fault)),
                built => return built.map(|part| Some(Reference::new(part))),
            }
        }
        first_fault.map_or(Ok(None), Err)
    }

    fn checker(&self, checker: Option<&Path>, files: &[TestFile]) -> Result<Checker> {
        let Options { compare, tolerance, .. } = *self.options;
        let validators = self.package.as_ref().map_or(&[][..], |package| &package.validators);
        let rule = match (checker, compare) {
            (Some(path), _) if validators.is_empty() || self.options.checker.is_some() => {
                Rule::Checker(self.build(CHECKER.noun, path)?.into())
            }
            _ if !validators.is_empty() => Rule::Validators(
                validators.iter().map(|it| self.build("output validator", it)).collect::<Result<_>>()?,
            ),
            (_, None) if self.package.is_some() => Rule::Words(tolerance),
            _ if tolerance.is_some() => Rule::Words(tolerance),
            (_, rule) => Rule::Compare(rule.unwrap_or_default()),
        };
        Checker::new(rule, self.package.as_ref().map_or(Ok(HashMap::new()), |package| package.flags(files))?)
    }

    fn saved(&self, reference: &Reference) -> Result<Vec<Test>> {
        let answer = |path: &PathBuf| {
            let input = read(path)?;
            let answer = reference.answer(&input, USUAL_TIME, self.options.is_stopped)?;
            Ok(Test { name: Some(path.display().to_string()), ..test(input, answer, Origin::Saved) })
        };
        self.options.saved.iter().map(answer).collect()
    }

    fn describe(&self, tests: usize, tutor: &FolderTutor) -> String {
        let names = |parts: &[Part]| list(parts.iter().map(|part| part.name.clone()), "and");
        let parts = [
            (tests > 0).then(|| count(tests as u64, "test")),
            tutor.generator.as_ref().map(|name| format!("the generator {name}")),
            tutor.reference.as_ref().map(|name| format!("the reference {name}")),
            match &tutor.checker.rule {
                Rule::Checker(checker) => Some(format!("the checker {}", checker.name)),
                Rule::Validators(all) => Some(format!("the output validator {}", names(all))),
                _ => None,
            },
        ];
        let package = if self.package.is_some() { "a Kattis package with " } else { "" };
        format!("Found {package}{}.", list(parts.into_iter().flatten(), "and"))
    }
}
