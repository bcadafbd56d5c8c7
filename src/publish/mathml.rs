//! LaTeX mathematics as MathML, which is also the test of whether it can be set at all.

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use crate::base::diagnostic::{Error, Result};

/// Environments that are a display of their own, and what stands for each inside one.
pub const DISPLAYS: [(&str, &str); 4] = [
    ("align", "aligned"),
    ("gather", "gathered"),
    ("equation", "gathered"),
    ("multline", "gathered"),
];

const EQREF: &str = r"\eqref";

pub fn is_tagged(latex: &str) -> bool {
    latex.contains(r"\tag") || latex.contains(r"\label")
}

pub fn is_own_display(latex: &str) -> bool {
    DISPLAYS.iter().any(|(name, _)| {
        let begin = |star| format!(r"\begin{{{name}{star}}}");
        ["", "*"].into_iter().any(|star| latex.trim_start().starts_with(&begin(star)))
    })
}

/// An error has its span in `latex`.
pub fn convert(latex: &str, is_display: bool) -> Result<String> {
    if let Some(at) = latex.find(EQREF) {
        return Err(Error::new(format!("`{EQREF}` cannot reach another display"))
            .help(r"give that display a `\tag{1}`, and write (1) here")
            .at(at..at + EQREF.len()));
    }
    let display = if is_display { MathDisplay::Block } else { MathDisplay::Inline };
    // LaTeX takes a tag in any display, but this typesetter only in an environment.
    let (begin, end) = match is_display && is_tagged(latex) && !is_own_display(latex) {
        true => (r"\begin{equation*}", "\n\\end{equation*}"),
        false => ("", ""),
    };
    let converter = LatexToMathML::new(MathCoreConfig::default())
        .map_err(|_| Error::new("cannot start the typesetter"))?;
    match converter.convert_with_local_state(&format!("{begin}{latex}{end}"), display) {
        Ok(converted) => Ok(converted.mathml),
        Err(error) => {
            let place = |at: usize| at.saturating_sub(begin.len()).min(latex.len());
            Err(Error::new(format!("cannot set this mathematics: {}", error.error_message()))
                .help(r"use LaTeX's own commands, and `\$` for a dollar sign")
                .at(place(error.0.start)..place(error.0.end)))
        }
    }
}
