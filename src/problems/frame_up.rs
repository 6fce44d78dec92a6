//! Frame Up: one case of Frame Stacking.

use super::{About, Layout, Problem, Stacks, Terms, frame_stacking};

pub const PROBLEM: Problem<Stacks> = Problem {
    about: About {
        name: "frame-up",
        aliases: &[],
        title: "Frame Up",
        judge: "USACO training",
        input: "The height and the width on one line, then rows of capital letters and dots.",
        output: "Every possible order, bottom first, one a line, alphabetically.",
        sample: "9 8\n.CCC....\nECBCBB..\nDCBCDB..\nDCCC.B..\nD.B.ABAA\nD.BBBB.A\nDDDDAD.A\nE...AAAA\nEEEEEE..\n",
        layout: Layout::Single,
        terms: Terms { files: Some(["frameup.in", "frameup.out"]), ..Terms::UNKNOWN },
        ..frame_stacking::PROBLEM.about
    },
    read: |scanner| frame_stacking::read(scanner, |scanner| scanner.gap()),
    write: |scene, out| frame_stacking::write(scene, ' ', out),
    ..frame_stacking::PROBLEM
};
