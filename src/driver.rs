//! How a judge that takes a bare function, and no whole program, calls it.

/// Code in one language that reads the input, calls the function, and writes what it returns to a file.
pub struct Driver {
    /// The first extension of its language.
    pub extension: &'static str,
    pub code: &'static str,
    pub function: &'static str,
    /// The class in which the judge looks for the function.
    pub class: &'static str,
    /// The function's head, as the judge wants it.
    pub signature: &'static str,
    /// The file that the answers go to, so that the function may print what it likes.
    pub answers: &'static str,
    /// An input, and every answer that a whole program might give to it.
    pub probe: (&'static str, &'static [&'static str]),
    /// The name of the judge's dialect, if that is not the language's first.
    pub dialect: Option<&'static str>,
    /// The packages that the judge imports for the function, with spaces between them.
    pub imports: &'static str,
    /// Packages that the judge has and this machine may lack, each with the names that it provides.
    pub packages: &'static [(&'static str, &'static str)],
}
