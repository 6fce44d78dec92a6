//! The table of languages. Each row lies in a file of its own, with its commands and any workarounds.

mod c;
mod go;
mod java;
mod javascript;
mod neighbours;
mod pascal;
mod python;
mod rust;

use std::path::Path;

use super::language::{Language, has_extension};

pub const LANGUAGES: [&Language; 8] = [
    &c::C,
    &c::CPP,
    &rust::RUST,
    &python::PYTHON,
    &java::JAVA,
    &pascal::PASCAL,
    &go::GO,
    &javascript::JAVASCRIPT,
];

impl Language {
    pub fn of(path: &Path) -> Option<&'static Self> {
        LANGUAGES.into_iter().find(|language| has_extension(path, language.extensions))
    }
}
