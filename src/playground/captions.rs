//! What the playground says besides the viewer's captions. Its scripts fill each `{hole}`.

/// Each caption's name, and its text.
pub const CAPTIONS: &[(&str, &str)] = &[
    // The input, the answer and the output.
    ("page_title", "{title} · pecking playground"),
    ("problem", "{name} · {title}"),
    ("any_shape", "any shape"),
    ("answer_hidden", "Hidden"),
    ("no_output", "Paste your program's output to see where it is wrong, and why."),
    ("output_hidden", "Your earlier output is hidden too. It comes back with the answer."),
    ("show_case", "Show case {number}"),
    ("text_kept", "Your text is still here. Undo (↶) shows the input that this problem had before."),
    (
        "file_too_large",
        "{name} is over {most} MB, so it was not opened. The command-line tool takes any size.",
    ),
    (
        "paste_too_large",
        "That text is over {most} MB, so it was not pasted. The command-line tool takes any size.",
    ),
    ("file_unreadable", "{name} cannot be read."),
    ("several_files", "Drop one file at a time."),
    // Links.
    ("copied", "Copied."),
    ("copied_hidden", "Copied. The link hides the answer, and has no output in it."),
    ("copied_without_output", "Copied, but without your output, which is too large for a link."),
    (
        "link_is_local",
        "This page is a file, so the link opens only on this computer. To share the case, press Save input and send that file.",
    ),
    ("not_copied", "This browser did not allow the copy. Copy the link from its address bar."),
    (
        "input_too_large",
        "Not copied: this input is too large for a link. Press Save input, and share the file.",
    ),
    ("link_version", "This link is from another version of the playground. You see the sample instead."),
    ("link_problem", "This link names a problem that is not here. You see a sample instead."),
    (
        "link_too_large",
        "The input was too large for this link. You see the sample instead. Ask for the input as a file.",
    ),
    (
        "link_damaged",
        "This link is damaged: perhaps its end was cut off. You see the sample instead of its input.",
    ),
    (
        "link_end_damaged",
        "The end of this link is damaged or cut off. Its input is complete, but the rest may be missing.",
    ),
    // Try it.
    ("try", "Try it"),
    ("take_back", "Take back"),
    ("start_again", "Start again"),
    ("to_win", "To win"),
    ("next_duel", "Who duels next?"),
    ("next_shape", "Which {noun} do you put down next?"),
    ("your_moves", "Your moves"),
    ("move", "#{number}"),
    ("losing_move", "✗ #{number}"),
    ("yours", "Yours"),
    ("goal", "The goal"),
    ("picked", "Now choose a neighbour of {who}."),
    ("not_neighbours", "{a} and {b} are not neighbours, so they cannot duel now."),
    ("has_left", "{who} has already lost a duel and left."),
    ("key_try_duels", "Choose two neighbours, in the picture or in the list. The ring marks who should win."),
    ("key_try_stack", "Each {noun} that you choose goes on top of the earlier ones."),
    // Edit.
    ("edit", "Edit"),
    ("add_person", "Add a person"),
    ("remove_person", "Remove"),
    ("remove_case", "Remove case {number}"),
    ("whom_to_remove", "Whom to remove"),
    ("paint_with", "Paint with"),
    ("cells_to_change", "The cells to change"),
    (
        "key_edit_duels",
        "Blue: can win. A new person stands last and loses to everyone. Change that in the table.",
    ),
    ("key_edit_stack", "Choose a {noun} to paint with, and then a cell."),
    (
        "key_edit_conflict",
        "Choose a {noun} to paint with, and then a cell. No order can give all the cells in red boxes.",
    ),
];
