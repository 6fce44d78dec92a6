//! Marks and feedback on their way back to Moodle and Canvas.

use std::collections::BTreeMap;

use super::*;

const MOODLE: [(&str, &str); 2] =
    [("class/Añil_7_assignsubmission_file/a.rs", "oops"), ("class/Bo_8_assignsubmission_file/a.pdf", "")];
const WORKSHEET: &str =
    "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\r\nParticipant 7,Añil,,20.00,-\r\n";
const GRADEBOOK: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (41),Lab 10 (42),Lab Current Score\n\
                         ,,,,,Manual Posting,,\n    Points Possible,,,,,5.00,10.00,(read only)\n\
                         \"Bo, B\",502,007,b,A,4.00,EX,80\n\"Cy, C\",503,,c,A,3.00,1.50,60\n";

fn upload(folder: &TempDir, sheet: impl AsRef<[u8]>, options: &str) -> Outcome {
    fs::write(folder.path().join("sheet.csv"), sheet).unwrap();
    grade(folder, &format!("class --students --input tests --gradebook sheet.csv --upload back {options}"))
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

fn feedback(folder: &TempDir) -> BTreeMap<String, String> {
    let mut zip =
        zip::ZipArchive::new(fs::File::open(folder.path().join("back/feedback.zip")).unwrap()).unwrap();
    let all = 0..zip.len();
    let entry = |index| {
        let file = zip.by_index(index).unwrap();
        (file.name().unwrap().into_owned(), std::io::read_to_string(file).unwrap())
    };
    all.map(entry).collect()
}

#[test]
fn an_own_problem_goes_back_to_moodle_with_nothing_of_a_secret_test() {
    let sum = |wrong: &str| {
        format!(
            "fn main() {{ let text = std::io::read_to_string(std::io::stdin()).unwrap(); eprintln!(\"{{text}}\");
             let sum: u64 = text.lines().map(|it| it.parse::<u64>().unwrap()).sum();
             println!(\"{{}}\", sum + u64::from({wrong})) }}"
        )
    };
    let long = "1\n".repeat(30);
    let folder = class(&[
        ("sum/1.in", "2\n"),
        ("sum/1.out", "2\n"),
        ("sum/2.in", &long),
        ("sum/2.out", "30\n"),
        ("sum/secret/3.in", &"31415\n".repeat(40)),
        ("sum/secret/3.out", "1256600\n"),
        ("class/Añil_7_assignsubmission_file/old.rs", &sum("sum > 99")),
        ("class/Añil_7_assignsubmission_file/final.rs", "oops"),
        ("class/Añil_8_assignsubmission_file/a.rs", &sum("sum > 9")),
        ("class/Bo_9_assignsubmission_file/a.pdf", ""),
        ("class/Cy_10_assignsubmission_file/a.pdf", ""),
    ]);
    let sheet = |first, second| {
        format!(
            "\u{feff}Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments\r\n\
             Participant 8,Añil,{first},20.00,-,\"=1,\n2\"\r\nParticipant 7,Añil,{second},20.00,-, x\r\n\
             Participant 9,Bo,3.00,20.00,-,\r\nParticipant 17,Dee,,20.00,-,\r\n"
        )
    };
    fs::write(folder.path().join("sheet.csv"), sheet("", "12.00")).unwrap();
    let command = format!("grade sum class --students --gradebook sheet.csv --upload back {}", *UNCONFINED);
    finish(&mut pecking_in(folder.path(), &command)).ends(
        0,
        &[
            "the answer of 2 tests",
            "with no mark there: Cy (10).",
            "left as it was: Participant 17 (Dee).",
            "left as it was: Bo (9).",
            "The mark of Añil (7) was 12.00, and is now 13.33.",
            "The score is that of old.rs",
        ],
    );
    assert_eq!(read(&folder, "back/gradebook.csv"), sheet("6.67", "13.33"));
    assert_eq!(read(&folder, "sheet.csv"), sheet("", "12.00"));
    let files = feedback(&folder);
    assert_eq!(files.len(), 5);
    assert_eq!(files["Añil_8_assignsubmission_file/feedback-input.txt"], long);
    assert!(files["Añil_8_assignsubmission_file/feedback.txt"].contains("attached whole"));
    assert!(files["Añil_7_assignsubmission_file/feedback.txt"].contains("Wrong answer on the secret test"));
    for (text, word) in
        files.values().flat_map(|text| ["31415", "125660", "pecking", "--"].map(|word| (text, word)))
    {
        assert!(!text.contains(word), "{text}");
    }
}

#[test]
fn canvas_gets_one_assignments_column_and_files_named_by_ids() {
    let folder = class(&[("class/bo_LATE_502_9002_a.rs", RIGHT), ("class/cy_503_text.html", "")]);
    upload(&folder, GRADEBOOK, "").ends(2, &["--column:\n  Lab 1 (41)\n  Lab 10 (42)\n"]);
    upload(&folder, GRADEBOOK, "--column Lab").ends(2, &["several columns fit `Lab`"]);
    let options = "--column Lab_10";
    upload(&folder, GRADEBOOK.replace("Lab 10", "Lab_10"), options)
        .ends(0, &["was EX, and is now 10.00", "feedback for cy (503)"]);
    assert_eq!(
        read(&folder, "back/gradebook.csv"),
        "Student,ID,SIS User ID,SIS Login ID,Section,Lab_10 (42)\r\n,,,,,\r\n    Points Possible,,,,,10.00\r\n\
         \"Bo, B\",502,007,b,A,10.00\r\n\"Cy, C\",503,,c,A,1.50\r\n"
    );
    assert_eq!(
        Vec::from_iter(feedback(&folder).into_keys()),
        ["bo_502_9002_feedback.txt", "cy-503-feedback.txt"]
    );
}

#[test]
fn the_copy_is_saved_as_the_sheet_was() {
    let folder = class(&MOODLE);
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for (sheet, copy) in [
        (
            &b"Woche 3;;;\n\nID;Name;Bewertung;Bestwertung\nTeilnehmer/in7;A\xf1il, A;;20,00\n;;;\n"[..],
            &b"ID;Name;Bewertung;Bestwertung\r\nTeilnehmer/in7;A\xf1il, A;0,00;20,00\r\n;;;\r\n"[..],
        ),
        (
            &utf16("\u{feff}ID\tName\tBewertung\nT7\tAñil\n"),
            "\u{feff}ID\tName\tBewertung\r\nT7\tAñil\t0.00\r\n".as_bytes(),
        ),
    ] {
        upload(&folder, sheet, "--column Bew --points 7,5").ends(0, &["1 mark under `Bewertung`"]);
        assert_eq!(fs::read(folder.path().join("back/gradebook.csv")).unwrap(), copy);
    }
}

#[test]
fn a_sheet_that_does_not_fit_is_refused_before_anything_is_graded() {
    let folder = class(&MOODLE);
    for (sheet, cause) in [
        (WORKSHEET.replace("t 7", "t 17"), "no student of the download, such as Añil (7)"),
        (GRADEBOOK.into(), "this assignment's grading worksheet"),
        (WORKSHEET.replace(",Grade,", ",Grade can be changed,"), "no column for marks is called `Grade`"),
        (
            WORKSHEET.replace("Maximum Grade", "Scale"),
            "no column `Maximum Grade`. Give the full mark with --points",
        ),
        (WORKSHEET.replace("20.00", "1.000"), "has `1.000`"),
        (WORKSHEET.replace("Añil", "Añil, A"), "`Participant 7` has more cells"),
        ("PK\x03\x04\0".into(), "not CSV"),
        (String::new(), "no header"),
    ] {
        assert_eq!(upload(&folder, sheet, "").ends(2, &[cause]).out, "");
    }
    assert!(!folder.path().join("back").exists());
}

#[test]
fn no_upload_loses_a_file() {
    let folder = class(&[MOODLE[0], ("back/gradebook.csv", WORKSHEET), ("back/feedback.zip", "old")]);
    upload(&folder, WORKSHEET, "--csv sheet.csv").ends(2, &["would write over the gradebook"]);
    let options = "class --students --input tests --upload back --gradebook";
    grade(&folder, &format!("{options} back/gradebook.csv")).ends(2, &["--upload would write over"]);
    let mut faulty = pecking_in(folder.path(), &format!("grade musket {options} sheet.csv {}", *UNCONFINED));
    finish(faulty.env("PATH", "")).ends(2, &["were left as they were"]);
    upload(&folder, WORKSHEET, "").ends(0, &["gradebook.old-1.csv"]);
    assert_eq!(
        [read(&folder, "back/gradebook.old-1.csv"), read(&folder, "back/feedback.old-1.zip")],
        [WORKSHEET, "old"]
    );
}
