//! From a source file to a command, the way judges do it.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytes;
use tempfile::TempDir;

use super::source::{Language, java_classes};
use super::tool::run_tool;
use super::{Ending, command_line};

/// Old solutions call `gets`, which the C library still has but no longer declares.
const GETS: &str = "#ifdef __cplusplus\nextern \"C\"\n#endif\nchar *gets(char *);\n";
/// What a judge that takes a bare class has included for it.
const CPP_HEADERS: &str = "algorithm array bitset cassert climits cmath cstdint cstdio cstdlib cstring deque functional \
                           iostream list map memory numeric queue set sstream stack string tuple unordered_map \
                           unordered_set utility vector";
const JAVA_IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; ";

const TIME_LIMIT: Duration = Duration::from_secs(30);

macro_rules! words {
    ($($word:expr),* $(,)?) => { Vec::from([$(OsString::from($word)),*]) };
}

/// Why there is no program, where the machine is not at fault.
#[derive(Debug, thiserror::Error)]
pub enum Unbuilt {
    #[error("the build was interrupted")]
    Cancelled,
    /// The source is at fault. The reason takes one line.
    #[error("{details}")]
    Refused { reason: String, details: String },
    #[error("this compiler has no sanitizers")]
    NoSanitizers,
}

#[derive(Default)]
pub struct Program {
    pub command: Vec<OsString>,
    /// The command that built it, or else the one that runs it.
    pub note: Option<String>,
    /// What it was given that the judge may not give it, as sentences.
    pub warnings: Vec<String>,
    /// The file in which a driver leaves its answers. What the program prints then counts for nothing.
    pub answers: Option<&'static str>,
    /// Where it was built. A program that has such a folder never runs in the user's.
    pub(super) folder: Option<TempDir>,
}

impl Program {
    pub fn from_command(command: Vec<OsString>) -> Self {
        Self { command, ..Self::default() }
    }
}

/// A file that a source opens by name.
pub struct Opened {
    pub name: String,
    pub line: usize,
}

pub struct Builder<'a> {
    source: PathBuf,
    text: String,
    language: Language,
    driver: Option<&'a str>,
}

impl<'a> Builder<'a> {
    /// `drivers` feed a bare class. Each goes by the extension of its language.
    pub fn new(source: &Path, drivers: &[(&str, &'a str)]) -> Result<Self> {
        let Some(language) = source.extension().and_then(|extension| Language::named(extension.to_str()?))
        else {
            bail!(
                "{} is not a C, C++, Rust, Python or Java source; to run a program, put its command after `--`",
                source.display()
            );
        };
        let mut bytes = Vec::new();
        let read = File::open(source).and_then(|file| DecodeReaderBytes::new(file).read_to_end(&mut bytes));
        read.with_context(|| format!("cannot read {}", source.display()))?;
        let text = String::from_utf8_lossy(&bytes).into_owned();

        let bare = language.is_bare_class(&text);
        // A name that starts with a dash would be taken for an option.
        let source = if source.to_string_lossy().starts_with('-') {
            Path::new(".").join(source)
        } else {
            source.into()
        };
        let driver =
            drivers.iter().find(|(extension, _)| bare && Language::named(extension) == Some(language));
        Ok(Self { source, text, language, driver: driver.map(|&(_, driver)| driver) })
    }

    pub fn is_source(path: &Path) -> bool {
        path.extension().and_then(|extension| Language::named(extension.to_str()?)).is_some()
    }

    pub fn language(&self) -> &'static str {
        ["C", "C++", "Rust", "Python", "Java"][self.language as usize]
    }

    pub fn opened(&self) -> Vec<Opened> {
        let opened = |(line, text): (usize, &str)| {
            let name = text.split("//").next()?.split_once("open(\"")?.1.split('"').next()?;
            Some(Opened { name: name.to_owned(), line })
        };
        (1..).zip(self.text.lines()).filter_map(opened).collect()
    }

    /// A build under the sanitizers that is quick to make, for a few runs.
    pub fn build_check(&self, cancel: &dyn Fn() -> bool) -> Result<Program> {
        self.build(true, cancel)
    }

    pub fn can_sanitize(&self) -> bool {
        matches!(self.language, Language::C | Language::Cpp)
    }

    /// Builds in a scratch folder. An error may be an [`Unbuilt`].
    pub fn build(&self, sanitize: bool, cancel: &dyn Fn() -> bool) -> Result<Program> {
        ensure!(!sanitize || self.can_sanitize(), "--sanitize is for C and C++");
        let folder =
            tempfile::Builder::new().prefix("pecking-").tempdir().context("cannot make a scratch folder")?;
        let write = |name: &str, text: &str| {
            let path = folder.path().join(name);
            fs::write(&path, text).with_context(|| format!("cannot write {}", path.display())).map(|()| path)
        };
        let mut note = None;
        let mut compile = |command: Vec<OsString>| {
            note = Some(format!("built with: {}", command_line(&command)));
            self.run_tool(&command, cancel)
        };
        let program = folder.path().join(format!("solution{}", env::consts::EXE_SUFFIX));

        let command = match self.language {
            Language::C | Language::Cpp => {
                let mut command = self.c_compiler(sanitize)?;
                command.extend(words!["-include", write("gets.h", GETS)?]);
                if let (Some(driver), Language::Cpp) = (self.driver, self.language) {
                    let headers = CPP_HEADERS.split(' ').map(|header| format!("#include <{header}>\n"));
                    let prelude =
                        write("prelude.h", &(headers.collect::<String>() + "using namespace std;\n"))?;
                    command.extend(words![
                        "-include",
                        prelude,
                        "-include",
                        &self.source,
                        write("driver.cpp", driver)?
                    ]);
                } else {
                    command.push(self.source.clone().into());
                }
                command.extend(words!["-o", &program, "-lm"]);
                compile(command)?;
                words![program]
            }
            Language::Rust => {
                compile(words![
                    "rustc",
                    "-O",
                    "--edition=2021",
                    "--crate-name=solution",
                    &self.source,
                    "-o",
                    &program
                ])?;
                words![program]
            }
            Language::Python => {
                // Checks the syntax, and looks behind any launcher, which could be slow or depend on the folder.
                let check = "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)";
                let python = self.run_tool(
                    &words![if cfg!(windows) { "python" } else { "python3" }, "-c", check, &self.source],
                    cancel,
                )?;
                let mut command = words![python.trim_end(), "-B"];
                command.extend(
                    self.driver.map(|driver| write("driver.py", driver)).transpose()?.map(Into::into),
                );
                command.push(path::absolute(&self.source)?.into());
                note = Some(format!("running: {}", command_line(&command)));
                command
            }
            Language::Java => {
                let classes = java_classes(&self.text);
                let mut command = words!["javac", "-encoding", "UTF-8", "-d", folder.path()];
                let main = if let Some(driver) = self.driver {
                    // Both join the solution's package. The line numbers stay, since no line is added.
                    let package =
                        classes.package.as_ref().map_or(String::new(), |name| format!("package {name};"));
                    let solution = self.text.replacen(&package, &format!("{package}{JAVA_IMPORTS}"), 1);
                    command.extend(words![
                        write(&classes.file, &solution)?,
                        write("Driver.java", &(package + driver))?
                    ]);
                    "Driver".to_owned()
                } else {
                    command.push(write(&classes.file, &self.text)?.into());
                    classes.main.with_context(|| {
                        format!("{} has no class with a main method", self.source.display())
                    })?
                };
                compile(command)?;
                let main = classes.package.map_or(main.clone(), |package| format!("{package}.{main}"));
                words![
                    "java",
                    "-Xss64m",
                    "-XX:+UseSerialGC",
                    "-XX:-UsePerfData",
                    "-DONLINE_JUDGE=true",
                    "-cp",
                    folder.path(),
                    main
                ]
            }
        };
        Ok(Program { command, note, folder: Some(folder), ..Program::default() })
    }

    /// The compiler and its flags. The user's flags come last, so that they win.
    fn c_compiler(&self, sanitize: bool) -> Result<Vec<OsString>> {
        let (compiler, flags, usual, standard) = match self.language {
            Language::C => ("CC", "CFLAGS", "cc", "-std=gnu11"),
            _ => ("CXX", "CXXFLAGS", "c++", "-std=gnu++17"),
        };
        let split = |name: &str| {
            shlex::split(&env::var(name).unwrap_or_default())
                .with_context(|| format!("{name} has an unclosed quote"))
        };
        let mut command = split(compiler)?;
        command.extend(command.is_empty().then(|| usual.to_owned()));
        command.extend(["-O2", standard, "-DONLINE_JUDGE"].map(String::from));
        if sanitize {
            command.extend(
                ["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"].map(String::from),
            );
        }
        Ok(command.into_iter().chain(split(flags)?).map(Into::into).collect())
    }

    /// Runs a compiler and returns its standard output.
    fn run_tool(&self, words: &[OsString], cancel: &dyn Fn() -> bool) -> Result<String> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        let run = run_tool(command, TIME_LIMIT, cancel);
        let run = run.with_context(|| format!("cannot start `{}`; is it installed?", words[0].display()))?;
        let [out, err] = [&run.output, &run.errors].map(|text| String::from_utf8_lossy(text));
        let reason = format!("{} does not compile", self.source.display());
        match run.ending {
            _ if cancel() => bail!(Unbuilt::Cancelled),
            Ending::Exited(status) if status.success() => Ok(out.into_owned()),
            _ if err.contains("cannot find -lasan") => bail!(Unbuilt::NoSanitizers),
            _ => {
                bail!(Unbuilt::Refused { details: format!("{reason}:\n{}", (out + err).trim_end()), reason })
            }
        }
    }
}
