//! What an edit is for, in a sentence for a first-year student. Each must be true of every edit that carries it.

pub const PROMPT: &str = "The judge compares all that you print, so a prompt makes the answer wrong.";
pub const EXTRA_OUTPUT: &str = "The judge compares all that you print, so print only the answer.";
pub const EXTRA_VALUE: &str =
    "The judge compares all that you print, so print no number that it does not ask for.";
pub const MISSING_OUTPUT: &str = "The right output has this text, and your program does not print it.";
pub const WORDING: &str = "Your words and signs must be the same as in the right output.";
pub const SPACING: &str = "Your spaces and line breaks must be where the right output has them.";
pub const LAST_SEPARATOR: &str =
    "The right output has a space between its items, but none after the last one.";
pub const PRECISION: &str = "A number must have as many digits after the point as in the right output.";
pub const WIDTH: &str = "A number must have the same zeros or spaces before it as in the right output.";
pub const PRINTED_LIST: &str =
    "Python prints a list with brackets and commas; with `*` it prints only the items.";

pub const INTEGER_DIVISION: &str = "Dividing one integer by another drops the fraction: 7 / 2 is 3, not 3.5.";
pub const PYTHON_DIVISION: &str = "In Python, 7 / 2 is 3.5, and 7 // 2 is 3.";
pub const OVERFLOW: &str =
    "An `int` holds numbers only up to about 2,000,000,000, and a larger result overflows.";
pub const NO_START_VALUE: &str =
    "A local variable does not start at 0: it can hold anything until you set it.";
pub const STRING_IDENTITY: &str =
    "In Java, `==` asks if two strings are the same object; `equals` compares their text.";
pub const REST_OF_LINE: &str =
    "After a number is read, `nextLine` gives the rest of that same line, not the next line.";
pub const ONE_WORD: &str = "`%s` and `>>` read only one word, and stop at the first space.";
pub const SHARED_ROWS: &str =
    "`[row] * n` holds the same row n times, so a change to one row changes all of them.";
pub const TEXT_AS_NUMBER: &str =
    "What Python reads is text, so it must be turned into a number before you use it as one.";
pub const ADDRESS: &str =
    "`scanf` needs the address of a number, as in `&n`. `printf` needs the number itself, `n`.";
pub const SPECIFIER: &str =
    "Each `%` must fit the type of its value: `%d` for an `int`, `%f` for a `float`, `%lf` for a `double`.";
pub const INPUT_FORMAT: &str =
    "`scanf` stops where its format and the input have different signs between the numbers.";
pub const EXIT_STATUS: &str =
    "The judge takes it for a crash if your program ends with a status other than 0.";
pub const CHAINED_COMPARISON: &str =
    "In C, `a < b < c` compares the result of `a < b`, which is 0 or 1, with `c`.";
pub const BARE_ALTERNATIVE: &str = "Each side of an \"or\" needs its own comparison.";
pub const POWER: &str = "`^` is not a power: it is the exclusive or of the bits.";
pub const END_OF_STRING: &str =
    "A string in C goes on until its `'\\0'`, so you must put one after its last character.";
pub const KEPT_LINE_BREAK: &str = "`fgets` keeps the line break at the end of the line that it reads.";
pub const USED_TOO_EARLY: &str =
    "A variable has no value until it is read, so you cannot use it before that.";
pub const ASSIGNMENT: &str = "`=` gives a variable a value, and `==` only compares two values.";
pub const EMPTY_BODY: &str =
    "A `;` straight after `if (...)` or a loop's head ends it, so what follows is not part of it.";
