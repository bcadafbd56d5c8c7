//! LaTeX mathematics as MathML, which is also the test of whether it can be set at all.

use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use super::limits::with_deep_stack;
use super::tex::{self, Token};
use crate::base::diagnostic::{Error, Result};
use crate::base::memo::Memo;

/// Environments that are a display of their own, and what stands for each inside one.
pub const DISPLAYS: [(&str, &str); 4] = [
    ("align", "aligned"),
    ("gather", "gathered"),
    ("equation", "gathered"),
    ("multline", "gathered"),
];

const EQREF: &str = r"\eqref";
const MAX_DEPTH: usize = 64;
const MAX_RUN: usize = 1000;
/// So few fit the stack of any thread.
const FEW_COMMANDS: usize = 24;

/// Each sign of markup, a private character that takes its place, and its entity.
const STAND_INS: [(&str, &str, &str); 3] =
    [("<", "\u{e000}", "&lt;"), (">", "\u{e001}", "&gt;"), (r"\&", "\u{e002}", "&amp;")];
const ELEMENTS: &str = "math menclose merror mfrac mi mmultiscripts mn mo mover mpadded mphantom \
    mprescripts mroot mrow mspace msqrt msub msubsup msup mtable mtd mtext mtr munder munderover span";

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
    // A page checks each formula in both of its passes, and then sets it.
    static SET: LazyLock<Memo<(String, bool), Result<String>>> = LazyLock::new(Memo::default);
    SET.get_or(&(latex.to_owned(), is_display), || convert_anew(latex, is_display))
}

fn convert_anew(latex: &str, is_display: bool) -> Result<String> {
    let tokens = tex::tokens(latex);
    if let Some(token) = tokens.iter().find(|token| token.text == EQREF) {
        return Err(Error::new(format!("`{EQREF}` cannot reach another display"))
            .help(r"give that display a `\tag{1}`, and write (1) here")
            .at(token.start..token.end()));
    }
    if let Some(token) = tokens.iter().find(|token| token.depth > MAX_DEPTH) {
        return Err(Error::new(format!(
            "this mathematics nests past the limit of {MAX_DEPTH} groups"
        ))
        .help("name some of its parts, and set them apart")
        .at(token.start..token.end()));
    }
    // The typesetter can recurse once for each command, as in `\sqrt\sqrt x`.
    let commands = tokens.iter().filter(|token| token.text.starts_with(['\\', '{'])).count();
    let set = || typeset(latex, &tokens, is_display);
    let mathml = match commands {
        ..=FEW_COMMANDS => set(),
        _ if longest_run_of_commands(&tokens) <= MAX_RUN => with_deep_stack(set),
        _ => Err(Error::new(format!(
            "this mathematics passes the limit of {MAX_RUN} commands with no braces between them"
        ))
        .help("split it in two")),
    }?;
    match is_only_mathml(&mathml) {
        true => Ok(mathml),
        false => {
            Err(Error::new("cannot set this mathematics: some of its text would become markup")
                .help(r"write `<`, `>` and `&` outside the command, or inside `\text{…}`"))
        }
    }
}

/// An upper bound on the commands that can be waiting for an argument at one time.
fn longest_run_of_commands(tokens: &[Token]) -> usize {
    let (mut runs, mut longest) = (vec![0], 0);
    for token in tokens {
        runs.resize(token.depth + 1, 0);
        match token.text {
            "+" | "-" | "=" | "&" | r"\\" => runs[token.depth] = 0,
            text => runs[token.depth] += usize::from(text.starts_with('\\')),
        }
        longest = longest.max(runs.iter().sum());
    }
    longest
}

fn typeset(latex: &str, tokens: &[Token], is_display: bool) -> Result<String> {
    let display = if is_display { MathDisplay::Block } else { MathDisplay::Inline };
    // LaTeX takes a tag in any display, but this typesetter only in an environment.
    let (begin, end) = match is_display && is_tagged(latex) && !is_own_display(latex) {
        true => (r"\begin{equation*}", "\n\\end{equation*}"),
        false => ("", ""),
    };
    let converter = LatexToMathML::new(MathCoreConfig::default())
        .map_err(|_| Error::new("cannot start the typesetter"))?;
    let prepared = tex::without_row_spacing(&with_stand_ins(latex, tokens));
    match converter.convert_with_local_state(&format!("{begin}{prepared}{end}"), display) {
        Ok(converted) => {
            Ok(STAND_INS.iter().fold(converted.mathml, |mathml, (_, stand_in, entity)| {
                mathml.replace(stand_in, entity)
            }))
        }
        Err(error) => {
            let place = |at: usize| at.saturating_sub(begin.len()).min(latex.len());
            let span = place(error.0.start)..place(error.0.end);
            Err(Error::new(format!("cannot set this mathematics: {}", error.error_message()))
                .help(
                    r"use LaTeX's basic commands, and `\$` for a dollar sign; or keep your own typesetter, with `toolkit fill`",
                )
                .at(if prepared == latex { span } else { 0..latex.len() }))
        }
    }
}

/// The typesetter copies the name in `\operatorname{…}` into its markup unescaped.
fn with_stand_ins(latex: &str, tokens: &[Token]) -> String {
    let (mut prepared, mut copied, mut name_depth) = (String::new(), 0, None);
    for token in tokens {
        name_depth.take_if(|depth| token.text == "}" && token.depth == *depth);
        name_depth = name_depth.or(token.text.starts_with(r"\operatorname").then_some(token.depth));
        let is_in_name = name_depth.is_some_and(|depth| token.depth > depth);
        if let Some((_, stand_in, _)) =
            STAND_INS.iter().find(|(sign, ..)| is_in_name && *sign == token.text)
        {
            prepared.extend([&latex[copied..token.start], stand_in]);
            copied = token.end();
        }
    }
    prepared + &latex[copied..]
}

/// Whether it is well formed, and holds only the elements of mathematics, with nothing that acts.
fn is_only_mathml(markup: &str) -> bool {
    let is_inert = |node: roxmltree::Node| {
        let name = node.tag_name().name();
        let acts = |name: &str| name.starts_with("on") || name == "href" || name == "src";
        let is_known = ELEMENTS.split(' ').any(|known| known == name);
        node.is_root()
            || node.is_text()
            || is_known && !node.attributes().any(|attribute| acts(attribute.name()))
    };
    roxmltree::Document::parse(markup).is_ok_and(|tree| tree.descendants().all(is_inert))
}
