//! A page that replays proofs. `page/model.rs` gives the viewer's scripts the answers, the proofs and the
//! sentences. The cases come from a host: those of a [`Page`] are in it, and the playground has an engine.

pub mod model;
mod results;

use std::collections::BTreeMap;

use anyhow::Result;
use askama::Template;
use askama::filters::json;

use super::Showing;
use super::object::object;
use crate::explain::{CAPTIONS, Explanation};
use crate::problems::About;
use results::results;

/// Each imports only those before it.
const VIEWER: &[&str] = &[
    include_str!("page/dom.js"),
    include_str!("page/captions.js"),
    include_str!("page/address.js"),
    include_str!("page/player.js"),
    include_str!("page/keys.js"),
    include_str!("page/choices.js"),
    include_str!("page/digits.js"),
    include_str!("page/seating.js"),
    include_str!("page/people.js"),
    include_str!("page/duels.js"),
    include_str!("page/labels.js"),
    include_str!("page/picture.js"),
    include_str!("page/graph.js"),
    include_str!("page/stacks.js"),
    include_str!("page/method.js"),
    include_str!("page/matrix.js"),
    include_str!("page/splits.js"),
    include_str!("page/table-method.js"),
    include_str!("page/graph-method.js"),
    include_str!("page/viewer.js"),
];

/// What a host adds to the viewer. But for the title it is all trusted, and goes in as it is.
#[derive(Default, Template)]
#[template(path = "page/page.html")]
pub struct Host<'a> {
    /// The page's title, as text.
    pub title: &'a str,
    /// HTML for the start of the header.
    pub header: &'a str,
    /// HTML that goes beside the viewer.
    pub desk: &'a str,
    /// HTML for the list in the footer.
    pub footer: &'a str,
    /// HTML that is not shown.
    pub data: &'a str,
    /// CSS to follow the viewer's.
    pub style: &'a str,
    /// Modules to follow the viewer's, each after those that it imports.
    pub scripts: &'a [&'a str],
    /// What those modules can `say`, besides the viewer's captions.
    pub captions: &'a [(&'a str, &'a str)],
}

impl Host<'_> {
    /// The whole page.
    pub fn page(&self) -> String {
        format!("{self}\n")
    }

    /// A page that opens from disk cannot import, so the modules are joined into one. Their names must all differ.
    fn script(&self) -> String {
        VIEWER.iter().chain(self.scripts).map(|module| bare_code(module)).collect()
    }

    fn all_captions(&self) -> BTreeMap<&str, &str> {
        CAPTIONS.iter().chain(self.captions).copied().collect()
    }
}

/// A module without its imports, its indentation, and the comments that have lines to themselves.
fn bare_code(module: &str) -> String {
    let (mut code, mut lines) = (String::new(), module.lines().map(str::trim));
    while let Some(line) = lines.next() {
        let is_comment =
            line.starts_with("/*") && line.split_once("*/").is_none_or(|(_, rest)| rest.is_empty());
        let end = if is_comment { Some("*/") } else { line.starts_with("import ").then_some(";") };
        match end {
            Some(end) => drop([line].into_iter().chain(&mut lines).find(|line| line.ends_with(end))),
            None if line.is_empty() || line.starts_with("//") => {}
            None => code.extend([line, "\n"]),
        }
    }
    code
}

/// The page that `draw` writes, built a case at a time.
#[derive(Template)]
#[template(path = "page/drawn.html", blocks = ["header", "footer"])]
pub struct Page<'a> {
    about: &'a About,
    file: Option<&'a str>,
    cases: String,
    added: usize,
}

impl<'a> Page<'a> {
    /// The most that the cases take, unless the first alone takes more.
    pub const MOST_BYTES: usize = 20_000_000;

    pub fn new(about: &'a About, file: Option<&'a str>) -> Self {
        Self { about, file, cases: String::new(), added: 0 }
    }

    /// Adds a case, unless that would make the page too large. Says whether it did.
    pub fn add(&mut self, number: u64, explanation: &Explanation) -> Result<bool> {
        let results = match explanation {
            Explanation::Tournament(solved) => results(solved, self.added + 1),
            Explanation::Stacking(_) => BTreeMap::new(),
        };
        let case =
            object! { number, view: model::view(explanation)?, method: model::method(explanation)?, results };
        // The filter escapes what could end the script.
        let case =
            format!("<script type=\"application/json\" data-case=\"{number}\">{}</script>\n", json(&case)?);
        let fits = self.cases.is_empty() || self.cases.len() + case.len() <= Self::MOST_BYTES;
        if fits {
            self.cases += &case;
            self.added += 1;
        }
        Ok(fits)
    }

    /// `total` is the number of cases in the input.
    pub fn finish(self, total: u64, Showing { method, hide_answer }: Showing) -> Result<String> {
        let title = self.file.map_or(self.about.title.into(), |file| format!("{}: {file}", self.about.title));
        let host = Host {
            title: &title,
            header: &self.as_header().render()?,
            footer: &self.as_footer().render()?,
            data: &format!(
                "<div id=drawn data-total={total} data-method={method} data-hidden={hide_answer} hidden>\n{}</div>",
                self.cases
            ),
            scripts: &[include_str!("page/drawn.js")],
            ..Host::default()
        };
        Ok(host.page())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_module_keeps_only_its_code() {
        let module = "// What.\nimport {\n  a,\n} from 'a';\n\n/**\n * Why.\n */\nf(\n  /** @type {A} */ (a),\n  /** B. */\n  b,\n);";
        assert_eq!(super::bare_code(module), "f(\n/** @type {A} */ (a),\nb,\n);\n");
    }
}
