//! Frame Stacking.

use std::io::{self, Write};

use anyhow::Result;

use super::{About, Layout, Naming, PLAIN_HEADLINES, Problem, StackQuestion, Stacks, Terms};
use crate::Error;
use crate::generate::{Material, Pictures};
use crate::input::grid::Characters;
use crate::input::{Place, Scanner};
use crate::stack::{BARE, Cell, Scene};

pub const PROBLEM: Problem<Stacks> = Problem {
    about: About {
        name: "frame-stacking",
        aliases: &["poj1128"],
        title: "Frame Stacking",
        judge: "POJ 1128",
        rules: "Hollow frames were laid one over another. Each has its own letter, is one cell thick and at least \
                3×3, and shows part of each side. In which orders can they have been laid?",
        input: "For each case the height and the width, a line each, then rows of capital letters and dots. The \
                cases run to the end of the file, or to 0 0.",
        output: "Every possible order, bottom first, one a line, alphabetically. Nothing stands between cases.",
        limits: "Height and width at most 30. An order exists.",
        sample: "9\n8\n.CCC....\nECBCBB..\nDCBCDB..\nDCCC.B..\nD.B.ABAA\nD.BBBB.A\nDDDDAD.A\nE...AAAA\nEEEEEE..\n",
        layout: Layout::ToEnd { zeros: true },
        sizes: 3..=30,
        terms: Terms::UNKNOWN,
        solutions: &[],
        drivers: &[],
    },
    family: Stacks {
        noun: "frame",
        surface: "picture",
        naming: Naming::Letters,
        question: StackQuestion::Orders,
        headlines: PLAIN_HEADLINES,
    },
    generator: &Pictures {
        material: Material::Frames,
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
    let start = scanner.place(0);
    let height = scanner.side("the height", PROBLEM.about.sizes, 1)?;
    if scanner.is_strict() {
        between(scanner)?;
    }
    scanner.skip_space();
    let width = scanner.side("the width", PROBLEM.about.sizes, height)?;
    scanner.end_line("the width")?;

    let allows = |byte| matches!(byte, b'A'..=b'Z' | b'.');
    let letters = Characters { what: "a capital letter or `.`", allows, spaced: false };
    let mut first_seen: [Option<Place>; 26] = Default::default();
    let picture = letters.picture(scanner, (height, width), |scanner, byte| {
        let Some(frame) = byte.checked_sub(b'A') else { return BARE };
        first_seen[usize::from(frame)].get_or_insert_with(|| scanner.place(0));
        frame.into()
    })?;
    match Scene::frames(picture) {
        Ok(scene) if scene.shapes().len() == 0 => {
            Err(scanner.fault_at(start, "expected a frame, found only dots".into()))
        }
        Err(Error::ThinFrame(frame)) => {
            let message = format!("expected frame {} to span at least 3×3", PROBLEM.family.label(frame));
            Err(scanner.fault_at(first_seen[frame as usize].take().unwrap_or(start), message))
        }
        scene => Ok(scene?),
    }
}

pub(super) fn write(scene: &Scene, between: char, out: &mut dyn Write) -> io::Result<()> {
    let picture = scene.picture();
    writeln!(out, "{}{between}{}", picture.height(), picture.width())?;
    for row in 0..picture.height() {
        let letter = |column| picture.shows(Cell { row, column }).map_or(b'.', Naming::letter);
        out.write_all(&Vec::from_iter((0..picture.width()).map(letter).chain([b'\n'])))?;
    }
    Ok(())
}
