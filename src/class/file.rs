//! A file of a download, and what its name says about it.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use crate::process::MEGABYTE;
use crate::toolchain::Builder;

/// Folders that a tool fills. So are the hidden ones, and CLion's `cmake-build-*`.
const TOOL_FOLDERS: [&str; 7] =
    ["node_modules", "venv", "site-packages", "build", "dist", "target", "CMakeFiles"];
/// One of these marks a virtual environment or a build folder of any name.
pub const TOOL_MARKERS: [&str; 4] = ["pyvenv.cfg", "conda-meta", "CMakeCache.txt", "CACHEDIR.TAG"];
const HEADER_EXTENSIONS: [&str; 5] = ["h", "hh", "hpp", "hxx", "inc"];
/// File systems take 255, and we add to some names.
const MOST_NAME_BYTES: usize = 200;
/// No judge takes a larger source.
const MOST_FILE_MEGABYTES: u64 = 8;
pub const MOST_ZIP_MEGABYTES: u64 = 64;

#[derive(Clone)]
pub struct File {
    /// Its path as the coach knows it, such as `download.zip/ann/a.py`.
    pub shown: String,
    /// Its folders, and then its own name.
    pub parts: Vec<String>,
    /// Where its bytes are.
    pub content: Result<PathBuf, Unused>,
}

/// Why a file is passed over.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unused {
    #[error("not a source in a known language")]
    NoSource,
    #[error("a header, which is not graded by itself")]
    Header,
    #[error("a folder with no files")]
    Folder,
    #[error("a folder of an editor or a build tool")]
    ToolFolder,
    #[error("a link or a device, which is not opened")]
    Link,
    #[error("this command's own tests or results")]
    Own,
    #[error("its name leads out of the zip")]
    Escapes,
    #[error("packed with {0}, which pecking cannot unpack")]
    Packed(&'static str),
    #[error("larger than {0} MB")]
    TooLarge(u64),
    #[error("{0}")]
    Unreadable(String),
}

impl File {
    /// A plain file on the disk.
    pub fn at(path: &Path, parts: Vec<String>) -> Self {
        let shown = text_of(path.as_os_str());
        let bytes = fs::File::open(path).and_then(|file| file.metadata()).map(|about| about.len());
        let content = bytes.map_err(|error| Unused::Unreadable(format!("cannot be read: {error}")));
        let content = content.and_then(|bytes| check_size(&shown, bytes)).map(|()| path.into());
        Self { shown, parts, content }
    }

    pub fn name(&self) -> &str {
        self.parts.last().map_or("", String::as_str)
    }

    pub fn folder(&self) -> &[String] {
        self.parts.split_last().map_or(&[], |(_, folder)| folder)
    }

    /// Empty if it cannot be read.
    pub fn text(&self) -> String {
        let bytes = self.content.as_ref().ok().and_then(|path| fs::read(path).ok());
        String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
    }

    pub fn is_source(&self) -> bool {
        self.content.is_ok() && is_source(self.name())
    }

    pub fn is_header(&self) -> bool {
        self.content.is_ok() && is_header(self.name())
    }

    /// Whether the entry at the top, which this is or lies in, is a folder.
    pub fn is_top_a_folder(&self) -> bool {
        self.parts.len() > 1 || self.content == Err(Unused::Folder)
    }

    /// Whether this is an entry at the top that a tool made, and no student.
    pub fn is_nobodys(&self) -> bool {
        let is_tools = matches!(self.content, Err(Unused::Own | Unused::ToolFolder));
        self.parts.len() == 1 && (is_tools || self.name().starts_with('.'))
    }

    /// `None` for a source.
    pub fn unused(&self) -> Option<Unused> {
        match &self.content {
            Err(why) => Some(why.clone()),
            Ok(_) if self.is_header() => Some(Unused::Header),
            Ok(_) => (!self.is_source()).then_some(Unused::NoSource),
        }
    }
}

pub fn check_size(name: &str, bytes: u64) -> Result<(), Unused> {
    let most = if is_zip(name) { MOST_ZIP_MEGABYTES } else { MOST_FILE_MEGABYTES };
    if bytes > most * MEGABYTE { Err(Unused::TooLarge(most)) } else { Ok(()) }
}

pub fn is_source(name: &str) -> bool {
    Builder::is_source(Path::new(without_txt(name)))
}

pub fn is_header(name: &str) -> bool {
    HEADER_EXTENSIONS.iter().any(|extension| has_extension(without_txt(name), extension))
}

pub fn is_zip(name: &str) -> bool {
    has_extension(name, "zip")
}

/// Whether a file of this name may be a student's work.
pub fn is_handed_in(path: &Path) -> bool {
    let name = &path.to_string_lossy();
    is_source(name) || is_header(name) || is_zip(name)
}

pub fn is_tool_folder(name: &str) -> bool {
    TOOL_FOLDERS.contains(&name) || name.starts_with('.') || name.starts_with("cmake-build-")
}

fn has_extension(name: &str, extension: &str) -> bool {
    Path::new(name).extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// `a.cpp` for `a.cpp.txt`, which Notepad saves and some platforms demand.
pub fn without_txt(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((rest, last)) if last.eq_ignore_ascii_case("txt") && rest.contains('.') => rest,
        _ => name,
    }
}

/// A name as text. Bytes that are not UTF-8 are spelled out, so that two students' names stay different.
pub fn text_of(name: &OsStr) -> String {
    let chunks = name.as_encoded_bytes().utf8_chunks().map(|chunk| {
        chunk.invalid().iter().fold(chunk.valid().to_owned(), |text, byte| format!("{text}%{byte:02X}"))
    });
    chunks.collect()
}

/// A name that every file system takes as one file's. A long one keeps its end, where the extension is.
pub fn safe_name(name: &str) -> String {
    let start = (name.len().saturating_sub(MOST_NAME_BYTES)..).find(|&at| name.is_char_boundary(at));
    name[start.unwrap_or(0)..].replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_is_known_under_a_txt_ending() {
        assert!(["a.cpp", "a.cpp.txt", "A.PY.TXT"].into_iter().all(is_source));
        assert!(!["a.txt", "py.txt", "a.h", "a.txt.txt"].into_iter().any(is_source));
    }

    #[test]
    fn a_safe_name_is_one_short_name() {
        assert_eq!(safe_name("C:\\a/b\n.py"), "C__a_b_.py");
        assert_eq!(safe_name(&format!("{}.py", "张".repeat(100))), format!("{}.py", "张".repeat(65)));
    }

    #[cfg(unix)]
    #[test]
    fn names_in_another_encoding_stay_apart() {
        use std::os::unix::ffi::OsStrExt;
        assert_eq!(text_of(OsStr::from_bytes(b"\xd5\xc5.py")), "%D5%C5.py");
    }
}
