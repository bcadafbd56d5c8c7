//! Writes a number, some words or a formula to suit its place.

use std::iter;

use super::places::{Place, Reader};
use crate::base::diagnostic::{Error, Result, excerpt};
use crate::base::exact::{Factors, parse_number};
use crate::publish::numbers::Numeral;
use crate::publish::page::text::Text;
use crate::publish::render::{
    Host, Markup, Writer, escape_for_paper, in_json_string, in_quoted_field, markdown_mathematics,
};
use crate::publish::tex::{self, atom};
use crate::publish::writing::language::piece::Piece;

const OPERATORS: [char; 7] = ['+', '-', '*', '/', '^', '%', '#'];
const MAX_FACTORS: u64 = 10_000;

/// Where a piece goes.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    pub host: Host,
    pub place: Place,
    /// What has been written so far.
    pub before: &'a str,
    /// The rest of the file, with zeros for its calls.
    pub after: &'a str,
}

impl Slot<'_> {
    pub fn write(self, piece: &Piece, writer: Writer) -> Result<String> {
        if self.host == Host::Typst && piece.is_latex() {
            return Err(Error::new("`math` gives LaTeX, which Typst does not read")
                .help("leave `math` out of a number, and type a formula yourself"));
        }
        Ok(match self.place {
            Place::Mathematics => self.in_mathematics(piece),
            Place::Program(reader) => self.for_program(piece, reader)?,
            _ => self.in_sentence(piece, writer),
        })
    }

    fn in_mathematics(self, piece: &Piece) -> String {
        let sign = if piece.is_approximate() { r"\approx " } else { "" };
        let latex = piece.latex().unwrap_or_default();
        self.spelt(&(sign.to_owned() + &atom::between(self.before, &latex, self.after, false)))
    }

    /// LaTeX, as it survives the host's own markup.
    fn spelt(self, latex: &str) -> String {
        match self.host {
            Host::Markdown => markdown_mathematics(latex, true),
            Host::Html => Markup::Html.escape(latex),
            _ => latex.to_owned(),
        }
    }

    fn in_sentence(self, piece: &Piece, writer: Writer) -> String {
        let text = piece.text().unwrap_or_default();
        let is_number = matches!(piece, Piece::Number(_) | Piece::Factors(_));
        let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
        let written = match self.host {
            _ if piece.is_latex() => self.spelt(&text),
            _ if self.place == Place::HtmlSentence => Markup::Html.escape(&text),
            Host::Latex if matches!(piece, Piece::Number(it) if it.is_plain()) => {
                text.replace('%', r"\%")
            }
            // A paper's own macros may hide mathematics from us, so these serve there too.
            Host::Latex if is_number && !text.contains(char::is_alphabetic) => {
                let sign = if piece.is_approximate() { r"\approx " } else { "" };
                let latex = sign.to_owned() + &piece.latex().unwrap_or_default();
                let is_text = latex.chars().all(|c| c.is_ascii_digit() || r"{,.}\%".contains(c));
                if is_text { latex } else { format!(r"\ensuremath{{{latex}}}") }
            }
            _ if is_digits && self.would_start_a_list() => text + "\\",
            Host::Typst => text
                .chars()
                .flat_map(|c| r"\*_#$@<`[]~".contains(c).then_some('\\').into_iter().chain([c]))
                .collect(),
            _ if is_number => text,
            _ => writer.text(&Text::from(text)),
        };
        if self.host == Host::Latex { self.as_argument(written) } else { written }
    }

    fn would_start_a_list(self) -> bool {
        let lead = self.before.trim_end_matches([' ', '\t', '>', '-', '*', '+', '\u{feff}']);
        let mut after = self.after.chars();
        (lead.is_empty() || lead.ends_with('\n'))
            && after.next().is_some_and(|c| c == '.' || c == ')' && self.host != Host::Typst)
            && after.next().is_none_or(char::is_whitespace)
    }

    /// In braces where TeX would otherwise take only its first character.
    fn as_argument(self, text: String) -> String {
        let stem = self.before.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '*');
        let follows_command = stem.len() < self.before.len() && stem.ends_with('\\');
        let is_argument = follows_command
            || self.before.ends_with(['}', ']'])
            || atom::takes_argument(self.before);
        if is_argument { format!("{{{text}}}") } else { text }
    }

    fn for_program(self, piece: &Piece, reader: Reader) -> Result<String> {
        let text = match piece {
            Piece::Number(numeral) if reader == Reader::TypstMathematics => in_typst(numeral),
            Piece::Number(numeral) => numeral.for_program(),
            Piece::Factors(factors) if reader == Reader::TypstMathematics => {
                factors.to_string().replace('*', "dot")
            }
            Piece::Factors(factors) => product(factors)?,
            piece => piece.text().unwrap_or_default(),
        };
        let is_number = matches!(piece, Piece::Number(_) | Piece::Factors(_)) && !piece.is_latex();
        let has_parts = is_number && text.contains(['/', '*']);
        let is_numeral = !text.contains('/') && parse_number(&text).is_some();
        let fits = match reader {
            Reader::TexNumber => is_number && !has_parts,
            Reader::JsonValue => is_numeral || !is_number,
            Reader::Field | Reader::QuotedField => !has_parts,
            _ => true,
        };
        if !fits {
            return Err(Error::new(format!(
                "only a plain number can stand here, and this is {}",
                excerpt(&text)
            ))
            .help("for a fraction, add `| rounded(places=6)` to the call"));
        }
        let is_as_asked = matches!(piece, Piece::Number(it) if it.is_plain()) || piece.is_latex();
        let is_script =
            self.before.ends_with(['^', '_']) && text.chars().count() > 1 && !is_as_asked;
        if is_script && matches!(reader, Reader::Unknown | Reader::JsonString) {
            return Err(Error::new(
                "in this kind of file, only you know which brackets this needs",
            )
            .help("put them round the call, or add `| plain` if it needs none"));
        }
        let is_compound = has_parts || is_number && text.starts_with('-');
        let text = match reader {
            Reader::TexInMathematics if is_number || piece.is_latex() => {
                let latex = if is_number { text.replace('%', r"\%") } else { text };
                return Ok(self.spelt(&atom::between(self.before, &latex, self.after, false)));
            }
            Reader::TypstMathematics if !is_number => {
                return Ok(serde_json::json!(text).to_string());
            }
            Reader::TypstMathematics if self.needs_brackets_in_typst(&text) => format!("({text})"),
            _ if is_compound && !is_numeral_only(reader) && self.touches_operator() => {
                format!("({text})")
            }
            _ => text,
        };
        Ok(match reader {
            Reader::Attribute => Markup::Html.escape(&text),
            Reader::Script => in_json_string(&text).replace('\'', r"\'").replace('<', r"\u003c"),
            Reader::JsonString | Reader::TypstCode => in_json_string(&text),
            Reader::JsonValue if !is_numeral && !matches!(&*text, "true" | "false") => {
                serde_json::json!(text).to_string()
            }
            Reader::Field if text.contains([',', ';', '"', '\n']) => {
                format!("\"{}\"", in_quoted_field(&text))
            }
            Reader::QuotedField => in_quoted_field(&text),
            Reader::TexInMathematics => self.spelt(&tex::text(&text)),
            Reader::Tex | Reader::TexNumber if piece.is_latex() => self.as_argument(text),
            Reader::Tex | Reader::TexNumber if is_number => {
                self.as_argument(text.replace('%', r"\%"))
            }
            Reader::Tex => self.as_argument(escape_for_paper(&text)),
            _ => text,
        })
    }

    fn touches_operator(self) -> bool {
        let blank = [' ', '\t'];
        let (before, after) =
            (self.before.trim_end_matches(blank), self.after.trim_start_matches(blank));
        // A formula may go on over several rows, but a sign that starts a row is a bullet.
        let lead =
            before.trim_end().strip_suffix(OPERATORS).map(|lead| lead.trim_end_matches(blank));
        let is_bullet = before.ends_with(['-', '*', '+'])
            && self.place == Place::Program(Reader::Unknown)
            && lead.is_some_and(|lead| lead.is_empty() || lead.ends_with('\n'));
        lead.is_some() && !is_bullet
            || after.starts_with(OPERATORS) && !after.starts_with("%}") && !after.starts_with("/>")
            || self.before.ends_with(|c: char| c.is_ascii_digit())
            || self.after.starts_with(|c: char| c.is_ascii_digit())
    }

    fn needs_brackets_in_typst(self, text: &str) -> bool {
        let touches = |c: char| c.is_alphanumeric() || "_!)(".contains(c);
        let is_compound = text.contains(['/', ' ', '^', '-']);
        let (before, after) = (self.before.trim_end(), self.after.trim_start());
        self.before.ends_with(char::is_alphanumeric)
            || self.after.starts_with(|c: char| c.is_ascii_digit())
            || is_compound
                && (self.touches_operator()
                    || before.ends_with(|c| touches(c) && c != '(')
                    || after.starts_with(['_', '!']))
    }
}

fn is_numeral_only(reader: Reader) -> bool {
    matches!(reader, Reader::TexNumber | Reader::JsonValue | Reader::Field | Reader::QuotedField)
}

/// Languages differ on how to write a power, so each factor is repeated.
fn product(factors: &Factors) -> Result<String> {
    let powers = || factors.primes.iter().chain(&factors.unsplit);
    if powers().map(|(_, &times)| times).sum::<u64>() > MAX_FACTORS {
        return Err(
            Error::new("this product is too long for a program").help("ask for the count itself")
        );
    }
    let each =
        powers().flat_map(|(factor, &times)| iter::repeat_n(factor.to_string(), times as usize));
    Ok(each.reduce(|product, factor| product + "*" + &factor).unwrap_or_else(|| "1".to_owned()))
}

fn in_typst(numeral: &Numeral) -> String {
    let text = numeral.for_program();
    match (parse_number(&text), text.split_once('e')) {
        (Some(_), Some((mantissa, power))) => format!("{mantissa} times 10^({power})"),
        (Some(_), None) => text,
        (None, _) => serde_json::json!(text).to_string(),
    }
}
