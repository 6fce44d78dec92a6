//! The files of a zip, which is not trusted. Each is unpacked under a number, so no name in an archive
//! decides where anything is written.

use std::collections::HashSet;
use std::fs;
use std::io::{BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;
use zip::ZipArchive;

use super::file::{
    File, MOST_ZIP_MEGABYTES, TOOL_MARKERS, Unused, check_size, is_source, is_tool_folder, is_zip,
};
use crate::files::{is_litter, unknown_packing};
use crate::process::{MEGABYTE, scratch_folder};
use crate::words::grouped;

/// For all that one command unpacks.
const CLASS_LIMIT: Amount = Amount { megabytes: 1024, entries: 20_000 };
/// For all the zips of one student.
const STUDENT_LIMIT: Amount = Amount { megabytes: MOST_ZIP_MEGABYTES, entries: 1000 };
/// How many zips may lie one in another, below the download itself.
const MOST_NESTED_ZIPS: usize = 3;
/// A longer path may not fit in a scratch folder.
const MOST_PATH_BYTES: usize = 800;
#[derive(Clone, Copy)]
struct Amount {
    megabytes: u64,
    entries: u64,
}

/// How much of a limit is spent.
struct Budget {
    limit: Amount,
    bytes: u64,
    entries: u64,
}

/// An entry of a zip, before it is unpacked.
struct Listed {
    parts: Vec<String>,
    /// Its index and its size in bytes.
    content: Result<(usize, u64), Unused>,
}

pub struct Unpacker {
    /// Made when the first file is unpacked.
    scratch: Option<TempDir>,
    unpacked: u64,
    budget: Budget,
    /// Whether a download had a name that is not UTF-8.
    pub has_legacy_names: bool,
}

impl Budget {
    fn new(limit: Amount) -> Self {
        Self { limit, bytes: 0, entries: 0 }
    }

    /// Spends nothing if the entries do not fit, and then says why.
    fn spend(&mut self, listed: &[Listed]) -> Result<(), String> {
        let sizes = listed.iter().flat_map(|entry| &entry.content).map(|(_, size)| size);
        let (bytes, entries) = (self.bytes + sizes.sum::<u64>(), self.entries + listed.len() as u64);
        if bytes > self.limit.megabytes * MEGABYTE {
            return Err(format!("more than {} MB to unpack", grouped(self.limit.megabytes)));
        } else if entries > self.limit.entries {
            return Err(format!("more than {} files to unpack", grouped(self.limit.entries)));
        }
        (self.bytes, self.entries) = (bytes, entries);
        Ok(())
    }
}

impl Default for Unpacker {
    fn default() -> Self {
        Self { scratch: None, unpacked: 0, budget: Budget::new(CLASS_LIMIT), has_legacy_names: false }
    }
}

impl Unpacker {
    /// The files of a zip that the coach gave. The zips among them are left closed.
    pub fn download(&mut self, path: &Path, shown: &str) -> Result<Vec<File>> {
        let mut zip = open(path).with_context(|| format!("cannot read {shown}"))?;
        ensure!(
            zip.decompressed_size().is_none_or(|bytes| bytes <= (CLASS_LIMIT.megabytes * MEGABYTE).into()),
            over_limit(shown, &format!("more than {} MB to unpack", grouped(CLASS_LIMIT.megabytes)))
        );
        let listed = list(&zip).with_context(|| format!("cannot read {shown}"))?;
        if let Some(why) = listed
            .iter()
            .find_map(|it| it.content.as_ref().err().filter(|why| matches!(why, Unused::Packed(_))))
        {
            bail!("cannot read {shown}: it is {why}; unzip it and give the folder");
        }
        let is_legacy =
            |index| zip.by_index_data(index).is_ok_and(|it| str::from_utf8(it.name_raw()).is_err());
        self.has_legacy_names |= (0..zip.len()).any(is_legacy);
        self.unpack(&mut zip, listed, shown, &[])
    }

    /// Puts in place of each zip among one student's files what it holds, or why it cannot be read.
    pub fn open_zips(&mut self, files: Vec<File>) -> Result<Vec<File>> {
        let (mut budget, mut opened) = (Budget::new(STUDENT_LIMIT), Vec::new());
        let mut pending: Vec<_> = files.into_iter().rev().map(|file| (file, 1)).collect();
        while let Some((file, depth)) = pending.pop() {
            let Some(path) = file.content.as_ref().ok().filter(|_| is_zip(file.name())) else {
                opened.push(file);
                continue;
            };
            match open_within(path, depth, &mut budget) {
                Ok((mut zip, listed)) => {
                    let files = self.unpack(&mut zip, listed, &file.shown, &file.parts)?;
                    pending.extend(files.into_iter().rev().map(|file| (file, depth + 1)));
                }
                Err(why) => opened.push(File { content: Err(Unused::Unreadable(why)), ..file }),
            }
        }
        Ok(opened)
    }

    fn unpack(
        &mut self,
        zip: &mut ZipArchive<impl Read + Seek>,
        listed: Vec<Listed>,
        shown: &str,
        folder: &[String],
    ) -> Result<Vec<File>> {
        self.budget.spend(&listed).map_err(|excess| anyhow::anyhow!(over_limit(shown, &excess)))?;
        let file = |Listed { parts, content }| {
            let content = match content.and_then(|(index, size)| inflate(zip, index, size)) {
                Ok(bytes) => Ok(self.keep(&bytes).context("cannot unpack into a scratch folder")?),
                Err(why) => Err(why),
            };
            Ok(File {
                shown: format!("{shown}/{}", parts.join("/")),
                parts: [folder, &parts].concat(),
                content,
            })
        };
        listed.into_iter().map(file).collect()
    }

    fn keep(&mut self, bytes: &[u8]) -> Result<PathBuf> {
        let scratch = self.scratch.take().map_or_else(scratch_folder, Ok)?;
        self.unpacked += 1;
        let path = self.scratch.insert(scratch).path().join(self.unpacked.to_string());
        fs::File::create_new(&path)?.write_all(bytes)?;
        Ok(path)
    }
}

fn over_limit(shown: &str, excess: &str) -> String {
    format!("{shown} is over the limit, with {excess}; if you trust it, unzip it and give the folder")
}

type Zip = ZipArchive<BufReader<fs::File>>;

fn open(path: &Path) -> zip::result::ZipResult<Zip> {
    ZipArchive::new(BufReader::new(fs::File::open(path)?))
}

/// Opens a student's zip, or says why not.
fn open_within(path: &Path, depth: usize, budget: &mut Budget) -> Result<(Zip, Vec<Listed>), String> {
    if depth > MOST_NESTED_ZIPS {
        return Err(format!("over the limit of {MOST_NESTED_ZIPS} zips, one inside another"));
    }
    let damaged = |_| "not a zip, or a damaged one".to_owned();
    let zip = open(path).map_err(damaged)?;
    let listed = list(&zip).map_err(damaged)?;
    if listed.is_empty() {
        return Err("an empty zip".into());
    }
    budget.spend(&listed).map_err(|excess| format!("over the limit, with {excess}"))?;
    Ok((zip, listed))
}

/// The entries in order of name, without litter. A tool's folder is one entry, whatever it holds.
fn list(zip: &Zip) -> zip::result::ZipResult<Vec<Listed>> {
    let mut listed = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index)?;
        let name = name_of(&entry.name()?, entry.name_raw());
        let content = if entry.is_dir() {
            Err(Unused::Folder)
        } else if entry.is_symlink() {
            Err(Unused::Link)
        } else if name.split(['/', '\\']).any(|part| part == "..") {
            Err(Unused::Escapes)
        } else if name.len() > MOST_PATH_BYTES {
            Err(Unused::Unreadable("its name is too long".into()))
        } else if entry.encrypted() {
            Err(Unused::Unreadable("locked with a password".into()))
        } else if let Some(method) = unknown_packing(entry.compression()) {
            Err(Unused::Packed(method))
        } else {
            check_size(&name, entry.size()).map(|()| (index, entry.size()))
        };
        let parts = name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
        let parts: Vec<String> = parts.take(MOST_PATH_BYTES).map(Into::into).collect();
        if !parts.is_empty() && !parts.iter().any(|part| is_litter(part)) {
            listed.push(Listed { parts, content });
        }
    }
    close_tool_folders(&mut listed);
    listed.sort_by(|a, b| a.parts.cmp(&b.parts));
    listed.dedup_by(|a, b| a.parts == b.parts && a.content == b.content);
    Ok(listed)
}

/// A name that is not UTF-8 comes as one character for each byte. In Big5, GBK and Shift JIS, the byte after
/// one that is not ASCII may be that of `\`, and parts no folders.
fn name_of(decoded: &str, raw: &[u8]) -> String {
    let mut is_second = false;
    let spell = |c: char| {
        let is_hidden = is_second && c == '\\';
        is_second = !is_second && !c.is_ascii() && decoded.len() != raw.len();
        if is_hidden { "%5C".into() } else { String::from(c) }
    };
    decoded.chars().map(spell).collect()
}

fn close_tool_folders(listed: &mut [Listed]) {
    let marked = listed.iter().filter_map(|Listed { parts, .. }| {
        Some(parts[..parts.iter().position(|part| TOOL_MARKERS.contains(&&**part))?].to_vec())
    });
    let mut marked: HashSet<Vec<String>> = marked.collect();
    // A marker beside a source means that the student ran the tool in her own folder.
    for (name, folder) in listed.iter().filter_map(|entry| entry.parts.split_last()) {
        if is_source(name) {
            marked.remove(folder);
        }
    }
    for Listed { parts, content } in listed {
        let folders = parts.len() - usize::from(*content != Err(Unused::Folder));
        if let Some(last) =
            (0..folders).find(|&at| is_tool_folder(&parts[at]) || marked.contains(&parts[..=at]))
        {
            parts.truncate(last + 1);
            *content = Err(Unused::ToolFolder);
        }
    }
}

/// The size is only what the archive claims, so no more than that is read.
fn inflate(zip: &mut ZipArchive<impl Read + Seek>, index: usize, size: u64) -> Result<Vec<u8>, Unused> {
    let mut bytes = Vec::new();
    let entry =
        zip.by_index(index).map_err(|error| Unused::Unreadable(format!("cannot be unpacked: {error}")))?;
    match entry.take(size + 1).read_to_end(&mut bytes) {
        Ok(length) if length as u64 == size => Ok(bytes),
        _ => Err(Unused::Unreadable("damaged in the zip".into())),
    }
}
