//! What a tag prints. The text that Tera writes has a handle for each piece, so no value is ever
//! read as Markdown, and each is set to suit the place where it lands.

use std::sync::Arc;

use crate::base::exact::Factors;
use crate::maths::derivation::Derivation;
use crate::maths::derivation::find::Finding;
use crate::maths::game::Outcome;
use crate::publish::numbers::Numeral;
use crate::publish::page::text::Target;
use crate::publish::tex;
use crate::study::plan::Origin;

/// Handles are spelt in Unicode's noncharacters, which are set aside for a program's own use. The
/// first sixteen are the digits.
const ZERO: u32 = 0xfdd0;
const HANDLE: char = '\u{fde0}';
const MARK: char = '\u{fde1}';
const END: char = '\u{fde2}';

/// The index of [`Piece::Unknown`]. The next 127 pieces are the characters of ASCII.
pub const UNKNOWN: usize = 0;

/// Stands for a `{` of the author's text, in as many bytes.
pub const HIDDEN_BRACE: &str = "\u{1}";

#[derive(Clone)]
pub enum Piece {
    Number(Numeral),
    Factors(Factors),
    Outcome(Outcome),
    Words(String),
    /// Mathematics with no delimiters.
    Latex(String),
    /// The id that `{#id}` gives to a heading.
    Anchor(String),
    /// It stands for the result of a call that failed, or that is too slow for the first pass.
    Unknown,
    /// The name of a figure or a table, which is resolved once it is known what the page shows.
    Reference(String, Origin),
    /// The address of a figure's or a table's file.
    Path(Target, Origin),
    Placement(Placement, Origin),
}

#[derive(Clone)]
pub enum Placement {
    Block(Target),
    Findings,
    Reasons,
    Formula { finding: Arc<Finding>, has_proof: bool },
    Claim { claim: ClaimIn, has_proof: bool },
    Derivation { derivation: &'static Derivation, has_proof: bool },
}

#[derive(Clone, Copy)]
pub enum ClaimIn {
    /// By its position among the plan's claims.
    FrontMatter(usize),
    /// By its position among all that calls have described.
    Call(usize),
}

impl Piece {
    /// What it shows in running text, if that is only characters.
    pub fn text(&self) -> Option<String> {
        match self {
            Self::Number(numeral) => Some(numeral.in_prose()),
            Self::Factors(factors) => Some(factors.typeset(usize::MAX)),
            Self::Words(text) | Self::Latex(text) => Some(text.clone()),
            Self::Outcome(outcome) => Some(outcome.in_words().to_owned()),
            Self::Unknown => Some("1".to_owned()),
            Self::Anchor(_) | Self::Reference(..) | Self::Path(..) | Self::Placement(..) => None,
        }
    }

    /// The same in a link, where a number has no commas.
    pub fn in_address(&self) -> Option<String> {
        match self {
            Self::Number(numeral) => Some(numeral.clone().plain().in_prose()),
            piece => piece.text(),
        }
    }

    /// The same in mathematics.
    pub fn latex(&self) -> Option<String> {
        Some(match self {
            Self::Number(numeral) => numeral.latex(),
            Self::Factors(factors) => factors.latex(),
            Self::Latex(latex) => latex.clone(),
            _ => tex::text(&self.text()?),
        })
    }

    /// Whether the filter `math` has made it.
    pub fn is_latex(&self) -> bool {
        matches!(self, Self::Latex(_))
            || matches!(self, Self::Number(numeral) if numeral.is_latex())
    }

    /// Whether mathematics must say that it is only about right.
    pub fn is_approximate(&self) -> bool {
        matches!(self, Self::Number(numeral) if numeral.is_marked())
    }
}

pub fn is_reserved(character: char) -> bool {
    (ZERO..=END as u32).contains(&u32::from(character))
}

/// What stands for the piece with this index.
pub fn handle(index: usize) -> String {
    spelt(HANDLE, index)
}

/// It shows nothing, and says that the text after it comes from this byte of the source.
pub fn mark(offset: usize) -> String {
    spelt(MARK, offset)
}

fn spelt(opener: char, number: usize) -> String {
    let digit = |hex: char| char::from_u32(ZERO + hex.to_digit(16)?);
    [opener]
        .into_iter()
        .chain(format!("{number:x}").chars().filter_map(digit))
        .chain([END])
        .collect()
}

/// A stretch of the text that Tera writes.
#[derive(Clone, Copy, PartialEq)]
pub enum Segment<'a> {
    Text(&'a str),
    Handle(usize),
    Mark(usize),
    /// What is left of a handle after its string was cut or reversed.
    Fragment,
}

pub fn segments(mut text: &str) -> impl Iterator<Item = Segment<'_>> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let ends = |(_, c): &(usize, char)| match is_reserved(first) {
            true => !is_reserved(*c) || [HANDLE, MARK].contains(c),
            false => is_reserved(*c),
        };
        let length = text.char_indices().skip(1).find(ends).map_or(text.len(), |(at, _)| at);
        let part;
        (part, text) = text.split_at(length);
        let number = || {
            let mut digits = part[first.len_utf8()..].strip_suffix(END)?.chars();
            digits.try_fold(0usize, |number, digit| {
                let digit = u32::from(digit).checked_sub(ZERO).filter(|&digit| digit < 16)?;
                Some(number.checked_mul(16)? + digit as usize)
            })
        };
        Some(match first {
            HANDLE => number().map_or(Segment::Fragment, Segment::Handle),
            MARK => number().map_or(Segment::Fragment, Segment::Mark),
            _ if is_reserved(first) => Segment::Fragment,
            _ => Segment::Text(part),
        })
    })
}
