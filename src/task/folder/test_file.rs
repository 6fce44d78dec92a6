//! A test on the disk, which is read only when its turn comes.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::judge::{Origin, Test};
use crate::process::MEGABYTE;

/// Of an input or an answer.
pub const MAX_MEGABYTES: u64 = 256;
/// Up to this size a test is measured as the program gets it, so that how it was saved does not change the order.
const SMALL_BYTES: u64 = 4096;

#[derive(Clone)]
pub struct TestFile {
    /// Its path within the problem.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    pub bytes: u64,
    pub is_secret: bool,
}

impl TestFile {
    pub fn new(name: String, input: PathBuf, answer: Option<PathBuf>) -> Result<Self> {
        let length = |path: &PathBuf| {
            let bytes = fs::metadata(path).with_context(|| format!("cannot read the test {name}"))?.len();
            ensure!(
                bytes <= MAX_MEGABYTES * MEGABYTE,
                "the test {name} is over the limit of {MAX_MEGABYTES} MB for one file"
            );
            Ok(bytes)
        };
        answer.as_ref().map(length).transpose()?;
        let bytes = length(&input)?;
        let bytes = if bytes <= SMALL_BYTES { read(&input)?.len() as u64 } else { bytes };
        Ok(Self { bytes, name, input, answer, is_secret: false })
    }

    pub fn read(&self) -> Result<Test> {
        let answer = self.answer.as_deref().map(read).transpose()?;
        let test = test(read(&self.input)?, answer, Origin::Given);
        Ok(Test { name: Some(self.name.clone()), is_secret: self.is_secret, ..test })
    }
}

/// Its size is its number of words.
pub fn test(input: Vec<u8>, answer: Option<Vec<u8>>, origin: Origin) -> Test {
    let sizes = [words(&input).count()].into();
    Test { sizes, has_answer: answer.is_some(), ..Test::new(input, answer.unwrap_or_default(), origin) }
}

pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(is_space).filter(|word| !word.is_empty())
}

pub fn is_space(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == b'\x0b'
}

/// Without a byte-order mark or carriage returns.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    let decode = |file| {
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file).read_to_end(&mut text)
    };
    File::open(path).and_then(decode).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(plain_lines(text))
}

pub fn plain_lines(mut text: Vec<u8>) -> Vec<u8> {
    // Old Macs end a line with a carriage return alone.
    if !text.contains(&b'\n') {
        text.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    } else if text.contains(&b'\r') {
        text.retain(|&byte| byte != b'\r');
    }
    text
}
