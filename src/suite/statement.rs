//! A problem's statement in each format that a judge reads. The texts are our own, and a test makes sure
//! that they hold no character that these formats would take for markup.

use crate::problems::About;

const STREAMS: &str = "Read from standard input, and write to standard output.";

/// The headings and paragraphs that follow the rules.
fn sections(about: &About) -> [(&str, String); 3] {
    [
        ("Input", about.input.into()),
        ("Output", about.output.into()),
        ("Limits", format!("{} {STREAMS}", about.limits)),
    ]
}

/// For Kattis, which adds the sample by itself. It needs no LaTeX package.
pub fn latex(about: &About) -> String {
    let sections = sections(about).map(|(heading, text)| format!("\n\\section*{{{heading}}}\n\n{text}\n"));
    let text = format!("\\problemname{{{}}}\n\n{}\n{}", about.title, about.rules, sections.concat());
    let symbols = [('≤', r"$\le$"), ('×', r"$\times$"), ('−', "$-$"), ('²', "$^2$")];
    symbols.into_iter().fold(text, |text, (symbol, command)| text.replace(symbol, command))
}

/// For Hydro.
pub fn markdown(about: &About, sample_output: &str) -> String {
    let sections = sections(about).map(|(heading, text)| format!("\n## {heading}\n\n{text}\n")).concat();
    let About { title, rules, sample, .. } = about;
    format!(
        "# {title}\n\n{rules}\n{sections}\n\
         ## Sample input\n\n```\n{sample}```\n\n## Sample output\n\n```\n{sample_output}```\n"
    )
}

/// For DOMjudge.
pub fn html(about: &About, sample_output: &str) -> String {
    let sections =
        sections(about).map(|(heading, text)| format!("<h2>{heading}</h2>\n<p>{text}</p>\n")).concat();
    let About { title, rules, sample, .. } = about;
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n\
         <body style=\"max-width: 44em; margin: auto; padding: 1em; font: 1em/1.5 sans-serif\">\n\
         <h1>{title}</h1>\n<p>{rules}</p>\n{sections}\
         <h2>Sample input</h2>\n<pre>{sample}</pre>\n<h2>Sample output</h2>\n<pre>{sample_output}</pre>\n\
         </body>\n</html>\n"
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::ALL;

    #[test]
    fn no_text_needs_escaping() {
        for about in ALL.iter().map(|problem| problem.about()) {
            let texts = [about.title, about.rules, about.input, about.output, about.limits, about.sample];
            assert!(!texts.concat().contains(|c| "\\^~<>|\"#$%&_{}*`".contains(c)), "{}", about.name);
            assert!(latex(about).is_ascii(), "{}", about.name);
        }
    }
}
