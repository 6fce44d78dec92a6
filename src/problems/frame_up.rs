//! Frame Up: one case of Frame Stacking.

use super::{About, Layout, Problem, Stacks, Terms, frame_stacking};

pub const PROBLEM: Problem<Stacks> = Problem {
    about: About {
        name: "frame-up",
        aliases: &[],
        title: "Frame Up",
        judge: "USACO training",
        input: "The first line has the height and the width. Then come the rows of the picture. A cell is \
                a capital letter, or a dot if no frame is there.",
        output: "Print every possible order on a line, as the frames' letters from bottom to top, with no \
                 spaces. Sort these lines alphabetically.",
        sample: "9 8\n.CCC....\nECBCBB..\nDCBCDB..\nDCCC.B..\nD.B.ABAA\nD.BBBB.A\nDDDDAD.A\nE...AAAA\nEEEEEE..\n",
        layout: Layout::Single,
        terms: Terms { files: Some(["frameup.in", "frameup.out"]), ..Terms::UNKNOWN },
        ..frame_stacking::PROBLEM.about
    },
    read: |scanner| frame_stacking::read(scanner, |scanner| scanner.gap()),
    write: |scene, out| frame_stacking::write(scene, ' ', out),
    ..frame_stacking::PROBLEM
};
