//! Raised and lowered characters, as in `4³` and `x₁`.

use std::fmt::Display;

/// Characters set above or below the row, and the plain ones that they stand for.
#[derive(Clone, Copy)]
pub struct Script {
    scripted: &'static str,
    plain: &'static str,
}

pub const RAISED: Script = Script {
    scripted: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵟ",
    plain: "0123456789+-()abcdefghijklmnoprstuvwxyzδ",
};
pub const SUNK: Script = Script {
    scripted: "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙ", plain: "0123456789+-ijkmn"
};

impl Script {
    /// The plain form of one of its characters.
    pub fn plain(self, character: char) -> Option<char> {
        translate(character, self.scripted, self.plain)
    }

    fn write(self, number: impl Display) -> String {
        let scripted = |c| translate(c, self.plain, self.scripted).unwrap_or(c);
        number.to_string().chars().map(scripted).collect()
    }
}

fn translate(character: char, from: &str, to: &str) -> Option<char> {
    to.chars().nth(from.chars().position(|c| c == character)?)
}

pub fn superscript(number: impl Display) -> String {
    RAISED.write(number)
}

pub fn subscript(number: impl Display) -> String {
    SUNK.write(number)
}

/// `3` for `³`.
pub fn lowered(character: char) -> Option<char> {
    RAISED.plain(character)
}
