//! Landlock guards the contents of files, and other processes. A seccomp filter refuses the system calls that
//! reach past it.

use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::{env, fs, io, thread};

use anyhow::{Result, ensure};
use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, Scope, make_bitflags,
    path_beneath_rules,
};
use rustix::process::{
    DumpableBehavior, Resource, Rlimit, getpriority_process, set_dumpable_behavior, setpriority_process,
    setrlimit,
};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

use super::policy::{Confinement, MAX_FILE_BYTES, Role};

/// An older kernel enforces the part of this that it knows.
const LANDLOCK: ABI = ABI::V6;
const WRITABLE_DEVICES: [&str; 2] = ["/dev/null", "/dev/zero"];

/// The network and the system's services, which listen on sockets; io_uring, whose calls no filter sees; the
/// user's keys; and memory that is shared by number.
const REFUSED: &[i64] = &[
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_shmget,
    libc::SYS_shmat,
    // Landlock covers it only since Linux 6.2.
    libc::SYS_truncate,
];
/// What changes a file's permissions, owner, times or attributes. Landlock covers none of them. They succeed and
/// do nothing, since copying a file makes such calls.
const IGNORED_FOR_PROGRAMS: &[i64] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    SYS_FCHMODAT2,
    SYS_SETXATTRAT,
    SYS_REMOVEXATTRAT,
    SYS_FILE_SETATTR,
];
/// The older forms of those, which newer architectures lack.
#[cfg(target_arch = "x86_64")]
const OLD_FORMS: &[i64] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const OLD_FORMS: &[i64] = &[];
/// These could slow or stop another process. Each is allowed with an argument of 0, which means the caller.
const ONLY_ON_ITSELF: [(i64, u8); 5] = [
    (libc::SYS_prlimit64, 0),
    (libc::SYS_setpriority, 1),
    (libc::SYS_sched_setaffinity, 0),
    (libc::SYS_sched_setscheduler, 0),
    (libc::SYS_sched_setattr, 0),
];

// Calls that are too new for `libc`. They have one number on every architecture.
const SYS_FCHMODAT2: i64 = 452;
const SYS_SETXATTRAT: i64 = 463;
const SYS_REMOVEXATTRAT: i64 = 466;
const SYS_FILE_SETATTR: i64 = 469;
/// On x86-64, a call may also be made by its number with this bit set.
const X32_BIT: i64 = 1 << 30;

/// Linux counts all of a user's threads against one limit, so it leaves room for those of other runs.
const SPARE_THREADS: u64 = 4096;
const HIGHEST_PRIORITY: i32 = -20;
/// What this process had before it raised its own.
static USUAL_PRIORITY: OnceLock<i32> = OnceLock::new();

/// For a launcher, which looks at its program only now and then. In between, the kernel holds it back.
pub fn limit_children() {
    let limit = |resource, most| _ = setrlimit(resource, Rlimit { current: Some(most), maximum: Some(most) });
    limit(Resource::Fsize, MAX_FILE_BYTES + 1);
    let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
    if let Some(threads) = load.split(['/', ' ']).nth(4).and_then(|threads| threads.parse::<u64>().ok()) {
        limit(Resource::Nproc, threads + SPARE_THREADS);
    }
    // That limit does not bind root. But root can make sure of a core, however many processes want one.
    if let Ok(usual) = getpriority_process(None) {
        USUAL_PRIORITY.get_or_init(|| usual);
        let _where_allowed = setpriority_process(None, HIGHEST_PRIORITY);
    }
}

/// Does the work on a thread that is confined for good.
pub fn confined<T: Send>(
    confinement: Confinement,
    work: impl FnOnce() -> io::Result<T> + Send,
) -> io::Result<T> {
    // For a moment that thread shares the sandbox with its child, which must not read our memory through it.
    set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    thread::scope(|scope| {
        let thread = thread::Builder::new().spawn_scoped(scope, || {
            restrict(confinement).map_err(io::Error::other)?;
            work()
        });
        thread?.join().expect("starting a process does not panic")
    })
}

fn restrict(Confinement { sandbox, scratch, role, group }: Confinement) -> Result<()> {
    USUAL_PRIORITY.get().map(|&usual| setpriority_process(None, usual)).transpose()?;
    // pecking reads the scratch folder unconfined, so nothing in it may lead elsewhere, or block a reader.
    let special_files = make_bitflags!(AccessFs::{MakeSym | MakeFifo | MakeSock | MakeChar | MakeBlock});
    let cache = sandbox.cache.as_deref().filter(|_| role == Role::Compiler);
    let all = AccessFs::from_all(LANDLOCK);
    let status = Ruleset::default()
        .handle_access(all)?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(&sandbox.readable, AccessFs::from_read(LANDLOCK)))?
        .add_rules(path_beneath_rules(WRITABLE_DEVICES, all))?
        .add_rules(path_beneath_rules([scratch.as_os_str()].into_iter().chain(cache), all & !special_files))?
        .restrict_self()?;
    ensure!(status.ruleset != RulesetStatus::NotEnforced, "this Linux has no Landlock, or it is turned off");

    // Root keeps none of its powers.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    if role == Role::Program {
        answer_with(
            0,
            IGNORED_FOR_PROGRAMS.iter().chain(OLD_FORMS).map(|&call| (call, Vec::new())).collect(),
        )?;
    }
    answer_with(libc::EACCES as u32, refused(group)?)
}

/// Each call, with the conditions on its arguments.
type Calls = Vec<(i64, Vec<SeccompRule>)>;

fn refused(group: Option<i32>) -> Result<Calls> {
    let when = |argument, test, value| {
        SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?])
    };
    let mut rules = Vec::from_iter(REFUSED.iter().map(|&call| (call, Vec::new())));
    for (call, argument) in ONLY_ON_ITSELF {
        rules.push((call, vec![when(argument, SeccompCmpOp::Ne, 0)?]));
    }
    if let Some(group) = group {
        rules.push((libc::SYS_setpgid, vec![when(1, SeccompCmpOp::Ne, group as u64)?]));
        // The second could fill a disk between two looks.
        rules.extend([libc::SYS_setsid, libc::SYS_fallocate].map(|call| (call, Vec::new())));
    }
    // A pair of stream sockets is only a pipe, but a datagram can be sent to any address.
    let datagram = libc::SOCK_DGRAM as u64;
    rules.push((libc::SYS_socketpair, vec![when(1, SeccompCmpOp::MaskedEq(datagram), datagram)?]));
    Ok(rules)
}

/// From now on these calls are not made, and give this error number.
fn answer_with(error: u32, calls: Calls) -> Result<()> {
    let both_numbers =
        calls.into_iter().flat_map(|(call, rules)| [(call, rules.clone()), (call | X32_BIT, rules)]);
    let (calls, architecture) = (BTreeMap::from_iter(both_numbers), env::consts::ARCH.try_into()?);
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, SeccompAction::Errno(error), architecture)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File, Permissions};
    use std::net::{TcpListener, TcpStream, UdpSocket};
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::os::unix::net::{UnixDatagram, UnixListener, UnixStream};
    use std::process::{Command, Stdio};
    use std::time::SystemTime;

    use tempfile::tempdir;

    use super::*;
    use crate::process::Sandbox;

    /// `None` on a kernel without Landlock, which the error must name. CI must have it.
    fn sandbox() -> Option<Sandbox> {
        let skip = |error: &io::Error| {
            assert!(error.to_string().contains("no Landlock") && env::var_os("CI").is_none(), "{error}");
            io::Write::write_all(
                &mut io::stderr(),
                b"a test of the sandbox is skipped: there is no Landlock\n",
            )
            .unwrap();
        };
        Sandbox::new().inspect_err(skip).ok()
    }

    #[test]
    fn only_the_scratch_folder_is_written_and_only_what_is_named_is_read() {
        let [scratch, own, other] = [(); 3].map(|()| tempdir().unwrap());
        let [made, own_file, other_file] = [&scratch, &own, &other].map(|folder| folder.path().join("file"));
        fs::write(&own_file, "text").and_then(|()| fs::write(&other_file, "text")).unwrap();
        let (tcp, unix) = (TcpListener::bind("127.0.0.1:0").unwrap(), other.path().join("socket"));
        let _listener = UnixListener::bind(&unix).unwrap();

        let Some(sandbox) = &sandbox().map(|sandbox| sandbox.reading([own.path()])) else { return };
        let tried = confined(
            Confinement { sandbox, scratch: scratch.path(), role: Role::Program, group: None },
            || {
                fs::copy(&own_file, &made)?;
                fs::set_permissions(&own_file, Permissions::from_mode(0o000))?;
                File::open(&own_file)?.set_modified(SystemTime::UNIX_EPOCH)?;
                UnixStream::pair()?;
                Ok([
                    ("read", fs::read(&other_file).map(drop)),
                    ("list", fs::read_dir(other.path()).map(drop)),
                    ("write", fs::write(&own_file, "")),
                    ("remove", fs::remove_file(&other_file)),
                    ("symbolic link", symlink(&other_file, made.with_extension("soft"))),
                    ("hard link", fs::hard_link(&other_file, made.with_extension("hard"))),
                    ("TCP", TcpStream::connect(tcp.local_addr()?).map(drop)),
                    ("UDP", UdpSocket::bind("127.0.0.1:0").map(drop)),
                    ("Unix socket", UnixStream::connect(&unix).map(drop)),
                    ("datagrams", UnixDatagram::pair().map(drop)),
                ])
            },
        );
        for (what, result) in tried.unwrap() {
            assert!(result.is_err(), "{what}");
        }
        let own = fs::metadata(&own_file).unwrap();
        assert!(own.permissions().mode() & 0o777 != 0 && own.modified().unwrap() != SystemTime::UNIX_EPOCH);
        // This thread is as free as before.
        assert_eq!([made, own_file, other_file].map(|path| fs::read_to_string(path).unwrap()), ["text"; 3]);
    }

    #[test]
    fn a_child_is_confined_and_inherits_no_secret() {
        let Some(sandbox) = &sandbox() else { return };
        let scratch = tempdir().unwrap();
        let script = r#"echo "$HOME,$OWN,$CARGO_MANIFEST_DIR"; cat "$0""#;
        let mut command = Command::new("sh");
        command.args(["-c", script, concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml")]).env("OWN", "kept");
        let confinement = Confinement { sandbox, scratch: scratch.path(), role: Role::Program, group: None };
        let child = confinement.spawn(command.stdout(Stdio::piped()).stderr(Stdio::null())).unwrap();
        let printed = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
        assert_eq!(printed, format!("{},kept,\n", scratch.path().display()));
    }
}
