//! LaTeX mathematics as MathML, which is also the test of whether it can be set at all.

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use crate::base::diagnostic::{Error, Result};

/// An error has its span in `latex`.
pub fn convert(latex: &str, is_display: bool) -> Result<String> {
    let display = if is_display { MathDisplay::Block } else { MathDisplay::Inline };
    let converter = LatexToMathML::new(MathCoreConfig::default())
        .map_err(|_| Error::new("cannot start the typesetter"))?;
    match converter.convert_with_local_state(latex, display) {
        Ok(converted) => Ok(converted.mathml),
        Err(error) => {
            Err(Error::new(format!("cannot set this mathematics: {}", error.error_message()))
                .help(r"use LaTeX's own commands, and `\$` for a dollar sign")
                .at(error.0.clone()))
        }
    }
}
