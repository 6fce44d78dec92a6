//! Frame Stacking.

use std::io::{self, Write};

use anyhow::Result;

use super::{About, Layout, Problem, StackQuestion, Stacks, Terms};
use crate::Error;
use crate::generate::{Pictures, ShapeKind};
use crate::input::grid::Characters;
use crate::input::{Location, Scanner};
use crate::stack::{Cell, NO_SHAPE, Scene};

pub const PROBLEM: Problem<Stacks> = Problem {
    about: About {
        name: "frame-stacking",
        aliases: &["poj1128"],
        title: "Frame Stacking",
        judge: "POJ 1128",
        rules: "A frame is the border of a rectangle: it is one cell thick, and empty inside. Each frame \
                is at least 3×3 and is drawn with its own letter. The frames were placed one after \
                another, and a later frame covers an earlier one where they overlap. Some part of each of \
                the four sides of every frame can still be seen; a corner counts for two sides. Find every \
                order of the frames that gives this picture.",
        input: "Each case has a line with the height, a line with the width, and then the rows of the \
                picture. A cell is a capital letter, or a dot if no frame is there. The cases go on to the \
                end of the file, or to 0 0.",
        output: "For each case, print every possible order on a line, as the frames' letters from bottom \
                 to top, with no spaces. Sort these lines alphabetically. Print nothing between cases.",
        limits: "The height and the width are at most 30. At least one order is possible.",
        sample: "9\n8\n.CCC....\nECBCBB..\nDCBCDB..\nDCCC.B..\nD.B.ABAA\nD.BBBB.A\nDDDDAD.A\nE...AAAA\nEEEEEE..\n",
        layout: Layout::ToEnd { zeros: true },
        sizes: 3..=30,
        terms: Terms::UNKNOWN,
        solutions: &[],
    },
    family: Stacks::plain("frame", StackQuestion::Orders),
    generator: &Pictures {
        kind: ShapeKind::Frames,
        most_shapes: |_| 26,
        is_square: false,
        is_covered: false,
        is_possible: true,
    },
    read: |scanner| read(scanner, |scanner| scanner.end_line("the height")),
    write: |scene, out| write(scene, '\n', out),
    shortcut: None,
};

/// `between` passes what the judge puts between the height and the width.
pub(super) fn read(scanner: &mut Scanner, between: fn(&mut Scanner) -> Result<()>) -> Result<Scene> {
    let start = scanner.location(0);
    let height = scanner.side("the height", PROBLEM.about.sizes, 1)?;
    if scanner.is_strict() {
        between(scanner)?;
    }
    scanner.skip_space();
    let width = scanner.side("the width", PROBLEM.about.sizes, height)?;
    scanner.end_line("the width")?;

    let allows = |byte| matches!(byte, b'A'..=b'Z' | b'.');
    let letters = Characters { what: "a capital letter or `.`", allows, spaced: false };
    let mut first_seen: [Option<Location>; 26] = Default::default();
    let picture = letters.picture(scanner, (height, width), |scanner, byte| {
        let Some(frame) = byte.checked_sub(b'A') else { return NO_SHAPE };
        first_seen[usize::from(frame)].get_or_insert_with(|| scanner.location(0));
        frame.into()
    })?;
    match Scene::frames(picture) {
        Ok(scene) if scene.shapes().len() == 0 => {
            Err(scanner.fault_at(start, "expected a frame, found only dots".into()))
        }
        Err(Error::ThinFrame(frame)) => {
            let message =
                format!("frame {} is too small: a frame is at least 3×3", PROBLEM.family.label(frame));
            Err(scanner.fault_at(first_seen[frame as usize].take().unwrap_or(start), message))
        }
        scene => Ok(scene?),
    }
}

pub(super) fn write(scene: &Scene, between: char, out: &mut dyn Write) -> io::Result<()> {
    let picture = scene.picture();
    writeln!(out, "{}{between}{}", picture.height(), picture.width())?;
    for row in 0..picture.height() {
        let letter = |column| picture.shows(Cell { row, column }).map_or(b'.', |frame| b'A' + frame as u8);
        out.write_all(&Vec::from_iter((0..picture.width()).map(letter).chain([b'\n'])))?;
    }
    Ok(())
}
