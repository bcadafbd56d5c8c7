//! A formula as plain text that reads back the same, and as LaTeX.
//!
//! The LaTeX is built from the tree alone. It avoids `\,`, `\{`, `\_`, `*` and `|`, which
//! Markdown would change before the mathematics is set.

pub mod phrase;
pub mod statement;

use super::Parameter;
use super::expr::{Expr, Function, Operator, Relation, Role, Series, Sign, Test};
use super::notation::{GREEK, Notation, unprimed};
use crate::base::exact::{lowered, superscript};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    Plain,
    /// Plain, with raised exponents and fewer signs.
    Pretty,
    Latex,
}

pub fn typeset(expr: &Expr, notation: &Notation, markup: Markup) -> String {
    Typesetter::new(notation, markup).set(expr)
}

pub fn typeset_test(test: &Test, notation: &Notation, markup: Markup) -> String {
    Typesetter::new(notation, markup).test(test)
}

/// With a space on each side.
pub fn sign(relation: Relation, markup: Markup) -> &'static str {
    let (plain, latex) = match relation {
        Relation::Equals => (" = ", " = "),
        Relation::Differs => (" ≠ ", " \\ne "),
        Relation::Below => (" < ", " < "),
        Relation::AtMost => (" ≤ ", " \\le "),
        Relation::Above => (" > ", " > "),
        Relation::AtLeast => (" ≥ ", " \\ge "),
    };
    if markup == Markup::Latex { latex } else { plain }
}

struct Typesetter<'a> {
    notation: &'a Notation,
    is_latex: bool,
    is_pretty: bool,
}

fn is_atom(expr: &Expr) -> bool {
    matches!(expr, Expr::Number(_) | Expr::Parameter(_) | Expr::Variable(_) | Expr::Index(_))
        || expr.as_decimal().is_some()
}

/// A parameter, or a power of one.
fn is_letter(expr: &Expr) -> bool {
    matches!(expr, Expr::Parameter(_)) || matches!(expr, Expr::Power(base, _) if is_letter(base))
}

/// Whether, in LaTeX, a series at the end would seem to take in whatever follows.
fn ends_in_series(expr: &Expr) -> bool {
    match expr {
        Expr::Series(_) => true,
        Expr::Product(factors) => match &factors[..] {
            [.., (Role::Times, last)] => ends_in_series(last),
            // The divisors of a lone series are set before it.
            [(_, Expr::Series(_)), rest @ ..] => rest.iter().all(|(role, _)| *role == Role::Over),
            _ => false,
        },
        _ => false,
    }
}

impl<'a> Typesetter<'a> {
    fn new(notation: &'a Notation, markup: Markup) -> Self {
        Self { notation, is_latex: markup == Markup::Latex, is_pretty: markup == Markup::Pretty }
    }

    fn test(&self, test: &Test) -> String {
        let markup = if self.is_latex { Markup::Latex } else { Markup::Plain };
        let text = |words: &str| {
            if self.is_latex { format!("\\text{{{words}}}") } else { words.to_owned() }
        };
        let part = |part: &Test| match (test, part) {
            (Test::Any(_), Test::All(_)) => self.test(part),
            (_, Test::All(_) | Test::Any(_)) => format!("({})", self.test(part)),
            _ => self.test(part),
        };
        match test {
            Test::Compare(left, relation, right) => {
                self.set(left) + sign(*relation, markup) + &self.set(right)
            }
            Test::Word { variable, relation, word } => {
                let word =
                    match (self.is_latex, word.chars().all(|c| c.is_alphanumeric() || c == '-')) {
                        (_, true) => text(word),
                        (true, false) => self.word(word),
                        (false, false) => format!("\"{word}\""),
                    };
                self.word(variable) + sign(*relation, markup) + &word
            }
            Test::Remainder { of, modulus, remainder } => {
                let of = self.bracketed_if(!is_atom(of), of);
                match modulus {
                    2 => of + &text(if *remainder == 0 { " is even" } else { " is odd" }),
                    _ if self.is_latex => format!("{of} \\bmod {modulus} = {remainder}"),
                    _ => format!("{of} mod {modulus} = {remainder}"),
                }
            }
            Test::Not(inner) => text("not ") + &part(inner),
            Test::All(parts) => parts.iter().map(part).collect::<Vec<_>>().join(&text(" and ")),
            Test::Any(parts) => parts.iter().map(part).collect::<Vec<_>>().join(&text(" or ")),
        }
    }

    fn set(&self, expr: &Expr) -> String {
        match expr {
            _ if let Some(decimal) = expr.as_decimal() => decimal,
            Expr::Number(number) => number.to_string(),
            Expr::Parameter(parameter) => self.parameter(*parameter),
            Expr::Variable(name) => match name.split_once('(').filter(|_| self.is_latex) {
                Some((name, key)) => {
                    format!("{}({})", self.word(name), self.word(key.trim_end_matches(')')))
                }
                None => self.word(name),
            },
            Expr::Entry(name, keys) => {
                let keys: Vec<String> = keys.iter().map(|key| self.set(key)).collect();
                let name = if name.len() == 1 { name.to_string() } else { self.word(name) };
                format!("{name}({})", keys.join(", "))
            }
            Expr::Index(letter) => self.letter(*letter),
            Expr::Sum(terms) => self.sum(terms),
            Expr::Product(factors) if self.is_latex => self.latex_product(factors),
            Expr::Product(factors) => self.plain_product(factors),
            Expr::Power(base, exponent) => self.power(base, exponent),
            Expr::Call(function, arguments) => self.call(*function, arguments),
            Expr::Series(series) => self.series(series),
        }
    }

    fn bracketed_if(&self, needed: bool, expr: &Expr) -> String {
        match (needed, self.is_latex) {
            (false, _) => self.set(expr),
            (true, false) => format!("({})", self.set(expr)),
            (true, true) => format!("\\left({}\\right)", self.set(expr)),
        }
    }

    fn parameter(&self, parameter: Parameter) -> String {
        let letter = self.notation.letter(parameter);
        letter
            .map_or_else(|| self.word(self.notation.name(parameter)), |letter| self.letter(letter))
    }

    fn letter(&self, letter: char) -> String {
        if let Some(bare) = unprimed(letter) {
            return self.letter(bare) + "'";
        }
        match GREEK.iter().find(|(_, greek)| *greek == letter) {
            Some((name, _)) if self.is_latex => format!("\\{name}"),
            _ => letter.to_string(),
        }
    }

    fn word(&self, word: &str) -> String {
        match self.is_latex {
            true => {
                format!("\\text{{{}}}", word.replace(|c: char| !c.is_ascii_alphanumeric(), " "))
            }
            false => word.to_owned(),
        }
    }

    fn is_word(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Parameter(parameter) => self.notation.letter(*parameter).is_none(),
            Expr::Power(base, _) => self.is_word(base),
            expr => matches!(expr, Expr::Variable(_)),
        }
    }

    fn sum(&self, terms: &[(Sign, Expr)]) -> String {
        let mut text = String::new();
        for (place, (sign, term)) in terms.iter().enumerate() {
            text += match (place, sign) {
                (0, Sign::Plus) => "",
                (0, Sign::Minus) if self.is_pretty => "−",
                (0, Sign::Minus) => "-",
                (_, Sign::Plus) => " + ",
                (_, Sign::Minus) if self.is_pretty => " − ",
                (_, Sign::Minus) => " - ",
            };
            let runs_on = self.is_latex && place + 1 < terms.len() && ends_in_series(term);
            text += &self.bracketed_if(runs_on || matches!(term, Expr::Sum(_)), term);
        }
        text
    }

    fn plain_product(&self, factors: &[(Role, Expr)]) -> String {
        let mut text = String::new();
        for (place, (role, factor)) in factors.iter().enumerate() {
            let set = self.bracketed_if(
                matches!(factor, Expr::Sum(_) | Expr::Product(_)) && !is_atom(factor),
                factor,
            );
            text += match factors[..place].last() {
                None => "",
                Some(_) if *role == Role::Over => "/",
                Some((role, last))
                    if *role == Role::Over || self.needs_sign(last, factor, &set) =>
                {
                    if self.is_pretty { "·" } else { " * " }
                }
                Some((_, Expr::Number(_)))
                    if !matches!(factor, Expr::Call(..) | Expr::Series(_) | Expr::Entry(..)) =>
                {
                    ""
                }
                Some((_, Expr::Parameter(_))) if self.is_pretty && is_letter(factor) => "",
                Some(_) => " ",
            };
            text += &set;
        }
        text
    }

    fn needs_sign(&self, last: &Expr, factor: &Expr, set: &str) -> bool {
        set.starts_with(|c: char| c.is_ascii_digit()) || self.is_word(last) || self.is_word(factor)
    }

    /// Factors that divide go under the factors before them, as one fraction for each run.
    fn latex_product(&self, factors: &[(Role, Expr)]) -> String {
        let runs = factors.chunk_by(|last, next| !(last.0 == Role::Over && next.0 == Role::Times));
        let fraction = |run: &[(Role, Expr)]| {
            let (top, bottom) = run.split_at(run.partition_point(|(role, _)| *role == Role::Times));
            let part = |factors: &[(Role, Expr)]| match factors {
                [(_, only)] => self.set(only),
                factors => self.latex_factors(factors),
            };
            match (top, bottom) {
                (top, []) => self.latex_factors(top),
                ([(_, series @ Expr::Series(_))], bottom) if run.len() == factors.len() => {
                    format!("\\frac{{1}}{{{}}} {}", part(bottom), self.set(series))
                }
                (top, bottom) => format!("\\frac{{{}}}{{{}}}", part(top), part(bottom)),
            }
        };
        runs.map(fraction).collect::<Vec<_>>().join(" \\cdot ")
    }

    fn latex_factors(&self, factors: &[(Role, Expr)]) -> String {
        let mut text = String::new();
        for (place, (_, factor)) in factors.iter().enumerate() {
            let runs_on = place + 1 < factors.len() && ends_in_series(factor);
            let set = self.bracketed_if(runs_on || matches!(factor, Expr::Sum(_)), factor);
            text += match factors[..place].last() {
                None => "",
                Some((_, last)) if self.needs_sign(last, factor, &set) => " \\cdot ",
                Some(_) if set.starts_with("\\frac") => " \\cdot ",
                Some(_) => " ",
            };
            text += &set;
        }
        text
    }

    fn power(&self, base: &Expr, exponent: &Expr) -> String {
        let base = self.bracketed_if(!is_atom(base), base);
        if self.is_pretty {
            let flat = Self::new(self.notation, Markup::Plain).set(exponent).replace(' ', "");
            let raised = superscript(&flat);
            let is_spelt_out = |part: &Expr| {
                self.is_word(part) || matches!(part, Expr::Call(..) | Expr::Series(_))
            };
            if raised.chars().all(|c| lowered(c).is_some()) && !exponent.any(&is_spelt_out) {
                return base + &raised;
            }
        }
        match self.is_latex {
            true => format!("{base}^{{{}}}", self.set(exponent)),
            false => format!("{base}^{}", self.bracketed_if(!is_atom(exponent), exponent)),
        }
    }

    fn call(&self, function: Function, arguments: &[Expr]) -> String {
        if let (Function::Factorial, [only]) = (function, arguments) {
            return self.bracketed_if(!is_atom(only), only) + "!";
        }
        let arguments: Vec<String> = arguments.iter().map(|argument| self.set(argument)).collect();
        let list = arguments.join(", ");
        match function {
            Function::Pi => self.letter('π'),
            Function::Sqrt if self.is_latex => format!("\\sqrt{{{list}}}"),
            Function::Log if let (true, [number, base]) = (self.is_latex, &arguments[..]) => {
                format!("\\log_{{{base}}}\\left({number}\\right)")
            }
            _ if !self.is_latex => format!("{}({list})", function.name()),
            Function::Binomial => format!("\\binom{{{}}}", arguments.join("}{")),
            Function::Floor => format!("\\left\\lfloor {list} \\right\\rfloor"),
            Function::Ceiling => format!("\\left\\lceil {list} \\right\\rceil"),
            Function::Abs => format!("\\left\\lvert {list} \\right\\rvert"),
            _ => format!("\\{}\\left({list}\\right)", function.name()),
        }
    }

    fn series(&self, series: &Series) -> String {
        let name = if series.operator == Operator::Sum { "sum" } else { "prod" };
        let (index, from, to) =
            (self.letter(series.index), self.set(&series.from), self.set(&series.to));
        let runs_on = match &series.body {
            Expr::Sum(_) => true,
            // A series among its factors could be taken to stand beside a product.
            body @ Expr::Product(_) => {
                series.operator == Operator::Product
                    && body.any(&|part| matches!(part, Expr::Series(_)))
            }
            _ => false,
        };
        let body = self.bracketed_if(self.is_latex && runs_on, &series.body);
        match (self.is_latex, series.breakdown().map(|it| self.word(it))) {
            (true, Some(keys)) => format!("\\{name}_{{{index} \\in {keys}}} {body}"),
            (false, Some(keys)) => format!("{name}({index} in {keys}, {body})"),
            (true, None) => format!("\\{name}_{{{index}={from}}}^{{{to}}} {body}"),
            (false, None) => format!("{name}({index}={from}..{to}, {body})"),
        }
    }
}
