//! Keeps a value whole inside a formula, whatever stands on either side of it.

use super::{Token, tokens};

/// How much of each side is read. Past it a value may get brackets that it does not need.
const NEAR_BYTES: usize = 200;

/// What parts two expressions, so that nothing beside it needs brackets.
const PARTING: &str = r"$ = < > , ; : & | \\ \( \) \[ \] \le \leq \ge \geq \ne \neq \approx \equiv \sim \simeq \to
    \mapsto \rightarrow \Rightarrow \implies \iff \in \mid \quad \qquad \end \cr \tag \label";
const OPENING: &str = r"( [ { \{ \lfloor \lceil \langle \lvert";
const CLOSING: &str = r") ] } \} \rfloor \rceil \rangle \rvert \right .";
const SPACING: &str = r"\, \; \: \! ~";
const TAKING_ONE: &str = r"^ _ \sqrt \overline \underline \hat \bar \tilde \vec \boxed \pmod \mathbf \mathrm
    \mathit \mathsf \mathtt \boldsymbol \overbrace \underbrace";
const TAKING_TWO: &str =
    r"\frac \dfrac \tfrac \cfrac \binom \dbinom \tbinom \overset \underset \stackrel";
/// Other commands that are known to set mathematics, beside the symbols.
const SETTING: &str = r"\left \big \Big \bigl \bigr \Bigl \Bigr \div \pm \mp \cdots \ldots \dots \bmod \mod \log \ln \exp
    \min \max \gcd \lim \int \displaystyle \textstyle \mathbb \mathcal \operatorname \ell \epsilon \phi \nonumber \notag";

pub fn is_in(list: &str, token: &str) -> bool {
    list.split_ascii_whitespace().any(|known| known == token)
}

pub fn is_known_command(command: &str) -> bool {
    let lists = [PARTING, OPENING, CLOSING, TAKING_ONE, TAKING_TWO, SETTING];
    lists.iter().any(|list| is_in(list, command)) || crate::base::symbols::named(command).is_some()
}

/// The loosest operation in a value. The later need brackets wherever the earlier do.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Shape {
    Words,
    Number,
    Fraction,
    Product,
    Negative,
    Sum,
    /// No value has it.
    None,
}

/// What a value follows.
#[derive(Clone, Copy, PartialEq)]
enum Before {
    Nothing,
    /// A command or a `^` that takes it as an argument.
    Taker,
    /// With the first shape that needs brackets after it.
    Other(Shape),
}

/// Whether TeX would take only the first character of what follows this.
pub fn takes_argument(before: &str) -> bool {
    read_before(before) == Before::Taker
}

/// The value, with the braces or the brackets that it needs between these. With `is_braced` it has
/// braces even where it needs neither.
pub fn between(before: &str, value: &str, after: &str, is_braced: bool) -> String {
    let shape = shape(value);
    let (least, is_free) = match read_before(before) {
        Before::Taker => return format!("{{{value}}}"),
        Before::Nothing => (Shape::None, true),
        Before::Other(least) => {
            (least, before.ends_with(' ') && !before.trim_end().ends_with(char::is_alphabetic))
        }
    };
    let is_tall = [r"\frac", r"\binom", r"\sum", r"\prod"].iter().any(|it| value.contains(it));
    let follows_command = before.trim_end().trim_end_matches(char::is_alphabetic).ends_with('\\');
    let bracketed = match shape >= least || shape >= read_after(after) {
        false if is_free && !is_braced => return value.to_owned(),
        false => return format!("{{{value}}}"),
        true if is_tall => format!(r"\left({{{value}}}\right)"),
        true => format!("({value})"),
    };
    if follows_command && !is_free { format!("{{{bracketed}}}") } else { bracketed }
}

fn visible(latex: &str) -> Vec<Token<'_>> {
    let mut tokens = tokens(latex);
    tokens.retain(|token| {
        !token.text.trim_start_matches('\\').trim().is_empty() || token.text == r"\\"
    });
    tokens.retain(|token| !is_in(SPACING, token.text));
    tokens
}

fn read_before(latex: &str) -> Before {
    let near = &latex[latex.ceil_char_boundary(latex.len().saturating_sub(NEAR_BYTES))..];
    // How many arguments are still wanted, in each group that is open.
    let (mut wanted, mut last, mut previous) = (vec![0u8], Before::Nothing, "");
    let (mut was_text, mut roots) = (false, Vec::new());
    for token in visible(near) {
        let top = wanted.len() - 1;
        last = match token.text {
            "[" if previous == r"\sqrt" => {
                roots.push(wanted.len());
                wanted.push(0);
                Before::Nothing
            }
            "]" if roots.pop_if(|open| *open == top).is_some() => {
                wanted.pop();
                Before::Nothing
            }
            "{" => {
                wanted[top] = wanted[top].saturating_sub(1);
                wanted.push(0);
                Before::Nothing
            }
            "}" => {
                wanted.truncate(top.max(1));
                if was_text { Before::Nothing } else { Before::Other(Shape::Negative) }
            }
            text if is_in(TAKING_ONE, text) || is_in(TAKING_TWO, text) => {
                wanted[top] = 1 + u8::from(is_in(TAKING_TWO, text));
                Before::Nothing
            }
            text => {
                let is_argument = wanted[top] > 0;
                wanted[top] = wanted[top].saturating_sub(1);
                match text {
                    _ if is_argument => Before::Other(Shape::Negative),
                    _ if is_in(PARTING, text) || is_in(OPENING, text) => Before::Nothing,
                    "/" | r"\div" => Before::Other(Shape::Fraction),
                    _ if text.starts_with(|c: char| c.is_ascii_digit()) => {
                        Before::Other(Shape::Number)
                    }
                    r"\log" | r"\ln" | r"\exp" | r"\bmod" => Before::Other(Shape::Product),
                    _ => Before::Other(Shape::Negative),
                }
            }
        };
        // The name of an environment is no value either.
        was_text =
            token.in_text.is_some() || previous == r"\begin" || was_text && token.text != "}";
        previous = token.text;
    }
    if wanted.last().is_some_and(|&count| count > 0) { Before::Taker } else { last }
}

/// The first shape that needs brackets before this.
fn read_after(latex: &str) -> Shape {
    let near = &latex[..latex.floor_char_boundary(NEAR_BYTES)];
    match visible(near).first().map_or("$", |token| token.text) {
        "^" | "_" | "!" | "'" => Shape::Fraction,
        text if text.starts_with(|c: char| c.is_ascii_digit()) => Shape::Number,
        text if is_in(PARTING, text) || is_in(CLOSING, text) => Shape::None,
        "+" | "-" | r"\pm" | r"\text" => Shape::None,
        _ => Shape::Sum,
    }
}

fn shape(latex: &str) -> Shape {
    let (mut brackets, mut outer) = (0usize, Vec::new());
    for token in visible(latex).into_iter().filter(|token| token.depth == 0) {
        brackets = brackets.saturating_sub(usize::from(token.text == ")"));
        outer.extend((brackets == 0 && !matches!(token.text, "{" | "}")).then_some(token.text));
        brackets += usize::from(token.text == "(");
    }
    let is_sign = |text: &&str| matches!(*text, "+" | "-") || is_in(PARTING, text);
    match &outer[..] {
        [r"\text"] => Shape::Words,
        [r"\frac"] => Shape::Fraction,
        [_, rest @ ..] if rest.iter().any(is_sign) => Shape::Sum,
        ["-", ..] => Shape::Negative,
        [_] => Shape::Number,
        all if all
            .iter()
            .all(|text| text.starts_with(|c: char| c.is_ascii_digit() || c == '.')) =>
        {
            Shape::Number
        }
        _ => Shape::Product,
    }
}
