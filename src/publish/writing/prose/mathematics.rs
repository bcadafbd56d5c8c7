//! An author's mathematics, in the form that a browser, LaTeX and Markdown all set alike.

use crate::publish::tex;

/// Commands and environments that a browser is given, but that report.tex's packages do not define.
const BEYOND_AMSMATH: &str = include_str!("beyond-amsmath.txt");

pub fn normalised(latex: &str) -> String {
    with_rows(unnumbered(&without_inner_dollars(latex)))
}

/// Adds a number that is only about right. `≈` takes the place of any `=` before it.
pub fn push_approximate(latex: &mut String, number: &str) {
    match tex::before_equals(latex).map(str::len) {
        Some(length) => latex.replace_range(length.., &format!(r"\approx {{{number}}}")),
        None => *latex += &format!(r"{{\approx {{{number}}}}}"),
    }
}

pub fn beyond_amsmath(latex: &str) -> Option<&str> {
    let mut names = latex.split('\\').skip(1).filter_map(|command| {
        let command = command.strip_prefix("begin{").unwrap_or(command);
        command.split(|c: char| !c.is_ascii_alphabetic()).next()
    });
    names.find(|name| BEYOND_AMSMATH.split_whitespace().any(|known| known == *name))
}

/// `\text{if $n$ is odd}` as `\text{if }n\text{ is odd}`.
fn without_inner_dollars(latex: &str) -> String {
    let (mut rewritten, mut copied, mut is_open) = (String::new(), 0, false);
    for token in tex::tokens(latex) {
        if let ("$", Some(command)) = (token.text, token.in_text) {
            rewritten += &latex[copied..token.start];
            rewritten += &if is_open { format!("{command}{{") } else { "}".to_owned() };
            (copied, is_open) = (token.end(), !is_open);
        }
    }
    rewritten + &latex[copied..]
}

/// A browser would count each display from 1, so only a `\tag` gives a number. Labels go too, since
/// LaTeX refuses them on rows that have none.
fn unnumbered(latex: &str) -> String {
    let mut pieces = latex.split(r"\label{");
    let first = pieces.next().unwrap_or_default().to_owned();
    let latex =
        pieces.fold(first, |kept, piece| kept + piece.split_once('}').unzip().1.unwrap_or(piece));
    // The typesetter has no `multline*`.
    ["equation", "align", "gather"]
        .iter()
        .fold(latex.replace("{multline}", "{gather}"), |latex, name| {
            latex.replace(&format!("{{{name}}}"), &format!("{{{name}*}}"))
        })
}

/// Outside an environment, `\\` would start no new row.
fn with_rows(latex: String) -> String {
    let tokens = tex::tokens(&latex);
    let has_bare = |sign| tokens.iter().any(|token| token.text == sign && token.depth == 0);
    let name = match (has_bare(r"\\"), has_bare("&"), has_bare(r"\tag")) {
        (false, ..) => return latex,
        (true, true, true) => "align*",
        (true, false, true) => "gather*",
        (true, true, false) => "aligned",
        (true, false, false) => "gathered",
    };
    format!("\\begin{{{name}}} {latex}\n\\end{{{name}}}")
}
