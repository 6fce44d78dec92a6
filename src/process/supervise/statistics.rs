//! What running processes are doing, as Linux's /proc tells it, or else `ps`.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::sync::LazyLock;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::Pid;

use super::sample::Sample;

/// A container may be shown its host's /proc, in which the numbers mean other processes.
static HAS_PROC: LazyLock<bool> = LazyLock::new(|| {
    fs::read_link("/proc/self").is_ok_and(|own| own == Path::new(&process::id().to_string()))
});

/// A line of /proc/PID/stat.
#[derive(Debug, PartialEq)]
struct Stat {
    is_runnable: bool,
    parent: u64,
    group: u64,
    /// Its own clock ticks, and those of the children that it has waited for.
    ticks: u64,
    threads: u64,
    pages: u64,
}

impl Stat {
    fn read(folder: &Path) -> Option<Self> {
        Self::parse(&String::from_utf8_lossy(&fs::read(folder.join("stat")).ok()?))
    }

    fn parse(line: &str) -> Option<Self> {
        // The second field is a name in parentheses, which may hold anything.
        let fields: Vec<&str> = line.rsplit_once(')')?.1.split_whitespace().collect();
        // Numbered as in proc(5).
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            is_runnable: *fields.first()? == "R",
            parent: field(4)?,
            group: field(5)?,
            ticks: (14..=17).map(field).sum::<Option<u64>>()?,
            threads: field(20)?,
            pages: field(24)?,
        })
    }
}

/// The processes whose numbers are wanted, in ascending order, each with its folder.
fn processes(is_wanted: impl Fn(u64) -> bool) -> impl Iterator<Item = (u64, PathBuf, Stat)> {
    let entries = HAS_PROC.then(|| fs::read_dir("/proc")).into_iter().flatten().flatten().flatten();
    entries.filter_map(move |entry| {
        let number = entry.file_name().to_str()?.parse().ok().filter(|&number| is_wanted(number))?;
        Some((number, entry.path(), Stat::read(&entry.path())?))
    })
}

pub fn children() -> Vec<Pid> {
    let children = processes(|_| true).filter(|(_, _, stat)| stat.parent == u64::from(process::id()));
    children.filter_map(|(number, ..)| Pid::from_raw(number as i32)).collect()
}

/// The sum over a program's group, and the children of its members. It stops at `most_processes`, so that
/// it is quick however many there are.
pub fn sample(leader: u64, group: u64, most_processes: usize) -> Sample {
    if cfg!(not(target_os = "linux")) {
        return Sample { memory: memory_by_ps(group).unwrap_or(0), ..Sample::default() };
    }
    // Reading every process would be slow, and members are younger than their leader. Numbers are
    // handed out in a circle, and the newest ends /proc/loadavg.
    let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
    let newest = load.split_whitespace().last().and_then(|number| number.parse().ok()).unwrap_or(leader);
    let is_younger = |number| number >= leader || newest < leader && number <= newest;

    let (mut sample, mut members) = (Sample::default(), HashSet::new());
    let mut deleted = HashMap::new();
    for (number, folder, stat) in processes(is_younger) {
        if number != leader && stat.group != group && !members.contains(&stat.parent) {
            continue;
        }
        members.insert(number);
        let some_thread_is_runnable = || {
            let mut threads = fs::read_dir(folder.join("task")).into_iter().flatten().flatten();
            threads.any(|thread| Stat::read(&thread.path()).is_some_and(|stat| stat.is_runnable))
        };
        sample.is_busy = sample.is_busy || stat.is_runnable || stat.threads > 1 && some_thread_is_runnable();
        sample.cpu += Duration::from_secs(stat.ticks) / clock_ticks_per_second() as u32;
        sample.memory += stat.pages * page_size() as u64;
        if members.len() == most_processes {
            break;
        }
        let open = fs::read_dir(folder.join("fd"))
            .into_iter()
            .flatten()
            .flatten()
            .flat_map(|it| fs::metadata(it.path()));
        deleted.extend(open.filter(|file| file.nlink() == 0).map(|file| (file.ino(), file.len())));
    }
    Sample { processes: members.len(), deleted_bytes: deleted.values().sum(), ..sample }
}

fn memory_by_ps(group: u64) -> Option<u64> {
    let table = Command::new("ps")
        .args(["-o", "pgid=", "-o", "rss=", "-g", &group.to_string()])
        .output()
        .ok()?
        .stdout;
    let kilobytes = |row: &str| {
        let (own, kilobytes) = row.trim().split_once(' ')?;
        kilobytes.trim().parse::<u64>().ok().filter(|_| own.parse() == Ok(group))
    };
    Some(String::from_utf8_lossy(&table).lines().filter_map(kilobytes).sum::<u64>() << 10)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_pass_for_other_fields() {
        let line =
            "70 (a) S 1 (b) R 69 70 5 0 -1 4194304 80 0 0 0 1 20 300 4000 20 0 3 0 99 2568192 224 18446\n";
        let stat = Stat { is_runnable: true, parent: 69, group: 70, ticks: 4321, threads: 3, pages: 224 };
        assert_eq!(Stat::parse(line), Some(stat));
    }
}
