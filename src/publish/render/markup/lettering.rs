//! A figure's text as LaTeX, set over a PDF of its shapes, so that it has the paper's own font.
//! It needs only graphicx.

use super::latex::{escape_for_paper, in_mathematics, with_few_packages};
use crate::publish::figure::{Anchor, Drawing, PlacedLabel};
use crate::publish::tex::label::{self, Run};
use crate::study::plan::label::Label;

const POINTS_PER_PIXEL: f64 = 0.75;

/// White and black ink under each engine, for text on a dark ground.
const INKS: &str = r"\ifdefined\pdfextension\def\ink{\pdfextension literal}\else\ifdefined\pdfliteral\let\ink\pdfliteral\else\let\ink\relax\fi\fi
\def\lightink{\ifx\ink\relax\special{color push gray 1}\else\ink{1 g 1 G}\fi}%
\def\darkink{\ifx\ink\relax\special{color pop}\else\ink{0 g 0 G}\fi}%
";

/// `shapes` is the address of the PDF, as LaTeX.
pub fn picture(drawing: &Drawing, shapes: &str) -> String {
    let (width, height) = drawing.size();
    let is_light = |it: &PlacedLabel| it.style.colour.0 > 200;
    let put = |placed: &PlacedLabel| {
        let PlacedLabel { label, at: (x, y), style } = placed;
        // Computer Modern comes only in some sizes.
        let size = match (style.size * POINTS_PER_PIXEL).round().clamp(5.0, 12.0) {
            11.0 => 10.95,
            size => size,
        };
        let side = match style.anchor {
            Anchor::Start => "lb",
            Anchor::Middle => "b",
            Anchor::End => "rb",
        };
        let mut text = format!(
            r"\makebox(0,0)[{side}]{{\smash{{\fontsize{{{size}}}{{12}}\selectfont {}}}}}",
            words(label)
        );
        if style.is_turned {
            text = format!(r"\rotatebox{{90}}{{{text}}}");
        }
        if is_light(placed) {
            text = format!(r"\lightink{text}\darkink");
        }
        format!("\\put({x:.1},{:.1}){{{text}}}%\n", height - y)
    };
    let inks = if drawing.labels.iter().any(is_light) { INKS } else { "" };
    format!(
        "\\begingroup\\normalfont\\setlength{{\\unitlength}}{{{POINTS_PER_PIXEL}bp}}%\n{inks}\\begin{{picture}}({width},{height})%\n\
         \\put(0,0){{\\includegraphics{{{shapes}}}}}%\n{}\\end{{picture}}\\endgroup",
        String::from_iter(drawing.labels.iter().map(put))
    )
}

fn words(label: &Label) -> String {
    let upright = |words: &str| match words.chars().all(|it| it.is_ascii_alphanumeric()) {
        true => format!(r"\mathrm{{{words}}}"),
        false => format!(r"\textrm{{{}}}", escape_for_paper(words)),
    };
    let sign = |sign: char| with_few_packages(&in_mathematics(&sign.to_string()));
    let run = |run| match run {
        Run::Words(words) => escape_for_paper(&words),
        Run::Mathematics(latex) => format!("${latex}$"),
    };
    label::runs(label, upright, sign).into_iter().map(run).collect()
}
