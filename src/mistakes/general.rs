//! The mistakes that can be told without knowing the problem's format.

pub struct General {
    pub id: &'static str,
    /// What follows "your program".
    pub does: &'static str,
    pub advice: &'static str,
}

pub const OWN_FILE: General = General {
    id: "own-file",
    does: "opens a file that the judge does not have",
    advice: "Remove the line that opens it. In C or C++ you can also put that line under `#ifndef ONLINE_JUDGE`.",
};
pub const CONSTANT_OUTPUT: General =
    General { id: "constant-output", does: "gives the same answer to every case", advice: "" };
pub const LAYOUT: General = General {
    id: "layout",
    does: "prints the right answer with the wrong spaces or line breaks",
    advice: "Check what you print between the parts of an answer, and after the last part.",
};
pub const EXTRA_OUTPUT: General = General {
    id: "extra-output",
    does: "prints extra lines beside the right answer",
    advice: "Look for a prompt, a heading, a print for debugging, or a loop that prints once too often. \
             To debug, print to standard error: the judge ignores it.",
};
pub const UNDEFINED_BEHAVIOUR: General = General {
    id: "undefined-behaviour",
    does: "does something that C and C++ do not allow, such as going outside an array",
    advice: "After that, a C or C++ program can do anything. Fix this first, and then test again.",
};
pub const ALL: [General; 5] = [OWN_FILE, CONSTANT_OUTPUT, LAYOUT, EXTRA_OUTPUT, UNDEFINED_BEHAVIOUR];
