//! How one formula writes each parameter.

use super::Parameter;

/// The Greek letters that LaTeX has a command for, less Σ and Π, which start a series.
#[rustfmt::skip]
pub const GREEK: [(&str, char); 31] = [
    ("alpha", 'α'), ("beta", 'β'), ("gamma", 'γ'), ("delta", 'δ'), ("epsilon", 'ε'), ("zeta", 'ζ'),
    ("eta", 'η'), ("theta", 'θ'), ("iota", 'ι'), ("kappa", 'κ'), ("lambda", 'λ'), ("mu", 'μ'),
    ("nu", 'ν'), ("xi", 'ξ'), ("rho", 'ρ'), ("sigma", 'σ'), ("tau", 'τ'), ("phi", 'φ'),
    ("chi", 'χ'), ("psi", 'ψ'), ("omega", 'ω'), ("Gamma", 'Γ'), ("Delta", 'Δ'), ("Theta", 'Θ'),
    ("Lambda", 'Λ'), ("Xi", 'Ξ'), ("Phi", 'Φ'), ("Psi", 'Ψ'), ("Omega", 'Ω'), ("pi", 'π'),
    ("ell", 'ℓ'),
];

/// The letter that `x`, `Δ` or `Delta` is.
pub fn letter(name: &str) -> Option<char> {
    let mut chars = name.chars();
    let only = chars.next().filter(|_| chars.next().is_none());
    let greek = GREEK.iter().find(|&&(word, letter)| word == name || Some(letter) == only);
    greek.map(|&(_, letter)| letter).or(only.filter(char::is_ascii_alphabetic))
}

pub const PRIMES: [char; 3] = ['\'', '′', '’'];
/// `w'` is stored as one private-use character, which is this far above `w`.
const PRIMED: u32 = 0xF0000;

/// The letter with a prime. `None` if it has one already.
pub fn primed(letter: char) -> Option<char> {
    char::from_u32(u32::from(letter) + PRIMED)
}

/// As [`letter`], but it may have a prime.
pub fn primed_letter(name: &str) -> Option<char> {
    name.strip_suffix(PRIMES).map_or_else(|| letter(name), |bare| primed(letter(bare)?))
}

/// The letter under a prime, if this one has a prime.
pub fn unprimed(letter: char) -> Option<char> {
    char::from_u32(u32::from(letter).checked_sub(PRIMED)?)
}

/// A letter as it is typed.
pub fn spelled(letter: char) -> String {
    unprimed(letter).map_or_else(|| letter.to_string(), |bare| format!("{bare}'"))
}

/// A letter or a word for some parameters. The rest go by their own names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notation(pub Vec<(Parameter, String)>);

impl Notation {
    pub fn name(&self, parameter: Parameter) -> &str {
        let given = self.0.iter().find(|(known, _)| *known == parameter);
        given.map_or(parameter.name(), |(_, name)| name)
    }

    pub fn letter(&self, parameter: Parameter) -> Option<char> {
        let mut chars = self.name(parameter).chars();
        chars.next().filter(|_| chars.next().is_none())
    }
}
