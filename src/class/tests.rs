//! Downloads as platforms and students make them.

use std::io::{Cursor, Write};

use tempfile::{TempDir, tempdir};
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

type Listing<'a> = &'a [(&'a str, &'a [u8])];

fn zipped(files: Listing) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for &(name, bytes) in files {
        match name.split_once(" -> ") {
            Some((link, target)) => zip.add_symlink(link, target, SimpleFileOptions::default()).unwrap(),
            None => zip
                .start_file(name, SimpleFileOptions::default())
                .map(|()| zip.write_all(bytes).unwrap())
                .unwrap(),
        }
    }
    zip.finish().unwrap().into_inner()
}

fn folder(files: Listing) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
    }
    folder
}

fn read_zip(bytes: &[u8]) -> Result<Class> {
    Class::read(&[folder(&[("class.zip", bytes)]).path().join("class.zip")], Rows::ByStudent, &[], &|| false)
}

/// Each student with her sources, the likeliest first, or with the reason why there is none.
fn listed(class: &Class) -> Vec<String> {
    let line = |work: &Work| {
        let sources = Vec::from_iter(work.sources().iter().map(|source| source.parts.join("/"))).join(" ");
        let what = if sources.is_empty() { work.why_no_source() } else { sources };
        format!("{}: {what}", work.student.as_ref().unwrap().name)
    };
    class.works.iter().map(line).collect()
}

/// The files that the first source of a row can see.
fn seen(work: &Work) -> Vec<String> {
    let workspace = work.workspace(work.sources()[0]).unwrap();
    let entries = WalkDir::new(workspace.folder.path()).sort_by_file_name().into_iter().map(Result::unwrap);
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| text_of(entry.file_name())).collect()
}

#[test]
fn every_student_gets_a_row_from_a_zip_as_from_a_folder() {
    let inner = zipped(&[("w/a.cpp", b""), ("__MACOSX/w/._a.cpp", b""), ("w/cmake-build-debug/id.c", b"")]);
    let files: Listing = &[
        ("Añil_1_assignsubmission_file/a.py", b""),
        ("Añil_1_assignsubmission_file/env/pyvenv.cfg", b""),
        ("Añil_1_assignsubmission_file/env/lib/site.py", b""),
        ("Añil_1_assignsubmission_onlinetext/onlinetext.html", b""),
        ("Añil_2_assignsubmission_file_a.c.txt", b""),
        ("bo_3_assignsubmission_file_work.zip", &inner),
        ("dee/main.py", b"import screen"),
        ("dee/screen.py", b"def main(): pass"),
        ("eve.zip", b"no zip"),
        ("朱色/essay.docx", b""),
        ("朱色/build/a.c", b""),
        (".git/hook.py", b""),
        (".DS_Store", b""),
    ];
    let unzipped = folder(files);
    for class in
        [read_zip(&zipped(files)), Class::read(&[unzipped.path().into()], Rows::ByStudent, &[], &|| false)]
    {
        let class = class.unwrap();
        let rows = [
            "Añil: a.py",
            "Añil: a.c.txt",
            "bo: work.zip/w/a.cpp",
            "dee: dee/main.py dee/screen.py",
            "eve: No source, only eve.zip (not a zip, or a damaged one).",
            "朱色: No source, only build (a folder of an editor or a build tool) and essay.docx.",
        ];
        assert_eq!(listed(&class), rows);
        let passed_over = class.passed_over.iter().map(|(path, _)| path.rsplit(['/', '\\']).next().unwrap());
        assert_eq!(
            Vec::from_iter(passed_over).join(" "),
            ".git env onlinetext.html cmake-build-debug eve.zip build essay.docx"
        );
    }
}

#[test]
fn a_platforms_own_files_are_no_students_and_attempts_are_one_students() {
    let downloads: [(Listing, &str, &[&str]); 3] = [
        (
            &[
                ("HW_s_1_attempt_2026-10-01_a.py", b""),
                ("HW_s_1_attempt_2026-10-02_a.py", b""),
                ("HW_s_1_attempt_2026-10-02.txt", b"Name: Cy (the first) (s_1)\r\n"),
                ("HW_s_2_attempt_2026-10-02_a.py", b""),
            ],
            "Blackboard",
            &["s_1: 2026-10-02/a.py 2026-10-01/a.py", "s_2: 2026-10-02/a.py"],
        ),
        (
            &[
                ("index.html", b""),
                ("4-7 - Bo - Sep 24, 2026/a.py", b""),
                ("4-7 - Bo - Sep 25, 2026/a.py", b""),
            ],
            "Brightspace",
            &["Bo: Sep 25, 2026/a.py Sep 24, 2026/a.py"],
        ),
        (
            &[("all/submission_metadata.yml", b""), ("all/submission_1/a.py", b"")],
            "Gradescope",
            &["submission_1: submission_1/a.py"],
        ),
    ];
    for (files, platform, rows) in downloads {
        let class = read_zip(&zipped(files)).unwrap();
        assert_eq!(listed(&class), rows);
        assert_eq!(class.notes, [format!("The names in class.zip are those of {platform}.")]);
    }
}

#[test]
fn names_in_an_older_encoding_stay_apart_and_that_is_said() {
    let mut zip = zipped(&[("AAAA.py", b""), ("BBBB.py", b""), ("CCCC\\a.py", b"")]);
    // In Big5, the first character of the first two ends in the byte of a backslash.
    for (stand_in, name) in
        [(b"AAAA", b"\xb3\\\xac\xf5"), (b"BBBB", b"\xb3\\\xc2\xc5"), (b"CCCC", b"\xa4\xfd\xba\xf1")]
    {
        while let Some(at) = zip.windows(4).position(|bytes| bytes == stand_in) {
            zip[at..at + 4].copy_from_slice(name);
        }
    }
    let class = read_zip(&zip).unwrap();
    assert_eq!(listed(&class), ["ñ²║±: ñ²║±/a.py", "│%5C¼⌡: │%5C¼⌡.py", "│%5C┬┼: │%5C┬┼.py"]);
    assert_eq!(class.notes, [LEGACY_NAMES]);
}

#[test]
fn a_way_of_packing_that_is_not_built_in_is_named() {
    let mut zip = zipped(&[("a.py", b"print(1)")]);
    let method = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap() + 10;
    zip[method] = 12;
    assert!(read_zip(&zip).err().unwrap().to_string().contains("packed with bzip2"));
    assert!(listed(&read_zip(&zipped(&[("bo.zip", &zip)])).unwrap())[0].contains("packed with bzip2"));
}

#[test]
fn files_that_are_named_one_by_one_are_one_download() {
    let names = ["bo_501_91_a.py", "bo_501_92_b.py", "cy_502_93_a.py"];
    let class = folder(&names.map(|name| (name, &b""[..])));
    let class =
        Class::read(&names.map(|name| class.path().join(name)), Rows::ByStudent, &[], &|| false).unwrap();
    assert_eq!(listed(&class), ["bo: b.py a.py", "cy: a.py"]);
}

#[test]
fn a_zip_of_one_folder_is_that_folder_unless_a_platform_made_it() {
    for (top, rows) in
        [("hw", &["a: a.py", "b: b.py"][..]), ("Bo_7_assignsubmission_file", &["Bo: b.py a.py"])]
    {
        let zip =
            zipped(&[(&format!("{top}/a.py"), b""), (&format!("{top}/b.py"), b""), ("__MACOSX/x", b"")]);
        assert_eq!(listed(&read_zip(&zip).unwrap()), rows);
    }
}

#[test]
fn a_students_zip_past_a_limit_costs_only_her_row() {
    let nested = |depth| (0..depth).fold(zipped(&[("a.py", b"")]), |inner, _| zipped(&[("z.zip", &inner)]));
    let names = Vec::from_iter((0..=1000).map(|number| format!("{number}.py")));
    let many = zipped(&Vec::from_iter(names.iter().map(|name| (&**name, &b""[..]))));
    let class = zipped(&[
        ("deep.zip", &nested(3)),
        ("escape/../../a.py", b""),
        ("fine.zip", &nested(2)),
        ("large.py", &vec![b' '; (8 << 20) + 1]),
        ("link.py -> fine.zip", b""),
        ("many.zip", &many),
    ]);
    let rows = [
        "deep: No source, only z.zip (over the limit of 3 zips, one inside another).",
        "escape: No source, only a.py (its name leads out of the zip).",
        "fine: fine.zip/z.zip/z.zip/a.py",
        "large: No source, only large.py (larger than 8 MB).",
        "link: No source, only link.py (a link or a device, which is not opened).",
        "many: No source, only many.zip (over the limit, with more than 1,000 files to unpack).",
    ];
    assert_eq!(listed(&read_zip(&class).unwrap()), rows);
}

#[test]
fn a_download_that_is_damaged_or_claims_too_much_is_refused() {
    let mut zip = zipped(&[("a.py", b"print(1)")]);
    assert!(format!("{:#}", read_zip(&zip[..40]).err().unwrap()).contains("class.zip"));
    let size = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap() + 24;
    zip[size..size + 4].copy_from_slice(&4u32.to_le_bytes());
    assert_eq!(listed(&read_zip(&zip).unwrap()), ["a: No source, only a.py (damaged in the zip)."]);
    zip[size..size + 4].copy_from_slice(&(2u32 << 30).to_le_bytes());
    assert!(read_zip(&zip).err().unwrap().to_string().contains("more than 1,024 MB to unpack"));
}

#[test]
fn a_source_sees_its_own_files_and_by_source_the_loose_headers_that_it_names() {
    let class = folder(&[
        ("ann.cpp", b"#include \"graph.h\" // cy_5_assignsubmission_file_a, dee, bob"),
        ("bob.cpp", b""),
        ("cy_5_assignsubmission_file_a.cpp", b"graph"),
        ("cy_5_assignsubmission_file_io-1.h", b""),
        ("dee/a.cpp", b"graph"),
        ("graph.h", b"#include \"edge.h\""),
        ("edge.h", b""),
    ]);
    let read = |path: &Path, rows| Class::read(&[path.into()], rows, &[], &|| false).unwrap().works;
    let by_source =
        Vec::from_iter(read(class.path(), Rows::BySource).iter().map(|work| seen(work).join(" ")));
    assert_eq!(by_source, ["ann.cpp edge.h graph.h", "bob.cpp", "a.cpp io-1.h io.h", "a.cpp"]);
    assert_eq!(
        seen(&read(&class.path().join("ann.cpp"), Rows::BySource)[0]),
        ["ann.cpp", "edge.h", "graph.h"]
    );
    assert_eq!(seen(&read(class.path(), Rows::ByStudent)[0]), ["ann.cpp"]);
}
