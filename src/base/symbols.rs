//! Mathematical signs and Greek letters, and what LaTeX calls them.

#[rustfmt::skip]
const SYMBOLS: &[(char, &str)] = &[
    ('−', "-"), ('×', r"\times"), ('·', r"\cdot"), ('⋅', r"\cdot"), ('≈', r"\approx"), ('≤', r"\le"), ('≥', r"\ge"),
    ('≠', r"\ne"), ('∼', r"\sim"), ('±', r"\pm"), ('≡', r"\equiv"), ('∞', r"\infty"), ('→', r"\to"), ('←', r"\leftarrow"), ('↔', r"\leftrightarrow"),
    ('⇒', r"\Rightarrow"), ('∑', r"\sum"), ('∏', r"\prod"), ('√', r"\surd"), ('∈', r"\in"), ('⊂', r"\subset"),
    ('∪', r"\cup"), ('∩', r"\cap"), ('⌊', r"\lfloor"), ('⌋', r"\rfloor"), ('⌈', r"\lceil"), ('⌉', r"\rceil"),
    ('✓', r"\checkmark"), ('✗', r"\times"), ('′', "{}'"), ('ℕ', r"\mathbb{N}"), ('ℤ', r"\mathbb{Z}"), ('ℚ', r"\mathbb{Q}"), ('ℝ', r"\mathbb{R}"),
    ('α', r"\alpha"), ('β', r"\beta"), ('γ', r"\gamma"), ('δ', r"\delta"), ('ε', r"\varepsilon"), ('ζ', r"\zeta"),
    ('η', r"\eta"), ('θ', r"\theta"), ('ι', r"\iota"), ('κ', r"\kappa"), ('λ', r"\lambda"), ('μ', r"\mu"), ('ν', r"\nu"),
    ('ξ', r"\xi"), ('ο', "o"), ('π', r"\pi"), ('ρ', r"\rho"), ('σ', r"\sigma"), ('ς', r"\varsigma"), ('τ', r"\tau"),
    ('υ', r"\upsilon"), ('φ', r"\varphi"), ('χ', r"\chi"), ('ψ', r"\psi"), ('ω', r"\omega"), ('Γ', r"\Gamma"),
    ('Δ', r"\Delta"), ('∆', r"\Delta"), ('Θ', r"\Theta"), ('Λ', r"\Lambda"), ('Ξ', r"\Xi"), ('Π', r"\Pi"), ('Σ', r"\Sigma"),
    ('Φ', r"\Phi"), ('Ψ', r"\Psi"), ('Ω', r"\Omega"),
];

pub fn latex_for(character: char) -> Option<&'static str> {
    SYMBOLS.iter().find(|(known, _)| *known == character).map(|(_, symbol)| *symbol)
}

/// The character that a command such as `\times` sets.
pub fn named(command: &str) -> Option<char> {
    let command = match command {
        r"\phi" => r"\varphi",
        r"\epsilon" => r"\varepsilon",
        r"\leq" => r"\le",
        r"\geq" => r"\ge",
        command => command,
    };
    SYMBOLS.iter().find(|(_, known)| *known == command).map(|(character, _)| *character)
}
