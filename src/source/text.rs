//! A source file as text.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytes;

/// The largest source that is read. Judges take far less.
pub const MAX_SOURCE_BYTES: usize = 8 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub path: PathBuf,
    pub text: String,
    /// Whether `text` is the file's, with no edit.
    pub is_original: bool,
    /// Whether the file holds the very bytes of `text`, so that a compiler can be given the file.
    pub is_as_saved: bool,
}

impl Source {
    /// `None` if the file has more than [`MAX_SOURCE_BYTES`].
    pub fn read(path: &Path) -> io::Result<Option<Self>> {
        let (mut saved, mut decoded) = (Vec::new(), Vec::new());
        if File::open(path)?.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut saved)? > MAX_SOURCE_BYTES {
            return Ok(None);
        }
        DecodeReaderBytes::new(&saved[..]).read_to_end(&mut decoded)?;
        // In GBK and Shift JIS a character can end in the byte of a backslash, which would swallow the next line.
        let text = String::from_utf8_lossy(&decoded).replace("\u{fffd}\\", "\u{fffd}");
        // Old Macs end a line with a carriage return alone.
        let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
        // A compiler would take such a name for an option, or for a file of options.
        let is_option = path.to_string_lossy().starts_with(['-', '@']);
        let path = if is_option { Path::new(".").join(path) } else { path.into() };
        Ok(Some(Self { path, is_original: true, is_as_saved: saved == text.as_bytes(), text }))
    }

    /// Another text under the same name. The file is not touched.
    pub fn with_text(&self, text: String) -> Self {
        let is_same = text == self.text;
        let (is_original, is_as_saved) = (self.is_original && is_same, self.is_as_saved && is_same);
        Self { path: self.path.clone(), text, is_original, is_as_saved }
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// Where its own headers and modules lie.
    pub fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    #[cfg(test)]
    pub fn of(name: &str, text: &str) -> Self {
        Self { path: name.into(), text: text.into(), is_original: true, is_as_saved: true }
    }
}
