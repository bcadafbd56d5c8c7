//! LaTeX mathematics as a row of tokens. Only the typesetter parses it.

pub mod atom;
pub mod label;

/// Commands whose argument is text.
pub const TEXT_COMMANDS: [&str; 9] = [
    r"\text",
    r"\textrm",
    r"\textit",
    r"\textbf",
    r"\textsf",
    r"\texttt",
    r"\mbox",
    r"\intertext",
    r"\textnormal",
];

#[derive(Clone, Copy)]
pub struct Token<'a> {
    /// A command such as `\frac` or `\{`, or one character.
    pub text: &'a str,
    pub start: usize,
    /// The braces, `\left`s and environments around it. An opener or a closer is not inside itself.
    pub depth: usize,
    /// The command, such as `\text`, whose argument it is in.
    pub in_text: Option<&'a str>,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// Comments are left out.
pub fn tokens(latex: &str) -> Vec<Token<'_>> {
    let (mut all, mut start, mut depth) = (Vec::<Token>::new(), 0, 0usize);
    let mut text_group: Option<(&str, usize)> = None;
    while let Some(first) = latex[start..].chars().next() {
        let rest = &latex[start + first.len_utf8()..];
        let more = match first {
            '%' => rest.find('\n').unwrap_or(rest.len()),
            '\\' => match rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()) {
                0 => rest.chars().next().map_or(0, char::len_utf8),
                letters => letters,
            },
            _ => 0,
        };
        let text = &latex[start..start + first.len_utf8() + more];
        if matches!(text, "}" | r"\right" | r"\end") {
            depth = depth.saturating_sub(1);
            text_group.take_if(|(_, outer)| *outer == depth);
        }
        let previous = all.last().map(|token| token.text);
        if first != '%' {
            all.push(Token { text, start, depth, in_text: text_group.map(|(name, _)| name) });
        }
        if text == "{" && text_group.is_none() {
            text_group = previous.filter(|name| TEXT_COMMANDS.contains(name)).zip(Some(depth));
        }
        depth += usize::from(matches!(text, "{" | r"\left" | r"\begin"));
        start += text.len();
    }
    all
}

/// Drops the room that `\\[4pt]` asks for between rows.
pub fn without_row_spacing(latex: &str) -> String {
    let mut pieces = latex.split(r"\\[");
    let first = pieces.next().unwrap_or_default().to_owned();
    let is_length = |text: &str| {
        let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || "-+. ".contains(c));
        unit.len() < text.len() && ["pt", "mm", "cm", "em", "ex", "in"].contains(&unit.trim())
    };
    pieces.fold(first, |kept, piece| match piece.split_once(']') {
        Some((length, rest)) if is_length(length) => kept + r"\\ " + rest,
        _ => kept + r"\\[" + piece,
    })
}

/// Any words, as mathematics that sets them upright.
pub fn text(words: &str) -> String {
    let escaped = |character| match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => r"}\backslash\text{".to_owned(),
        '^' => r"}{}^{\wedge}\text{".to_owned(),
        '~' => r"}{\sim}\text{".to_owned(),
        other => other.to_string(),
    };
    format!(r"\text{{{}}}", words.chars().map(escaped).collect::<String>())
}

/// The mathematics without the `=` or `\approx` that it ends in, if it ends in one.
pub fn before_equals(latex: &str) -> Option<&str> {
    let stem = ["=", r"\approx"].iter().find_map(|sign| latex.trim_end().strip_suffix(sign));
    stem.filter(|stem| !stem.ends_with(['<', '>', '!']) && !stem.trim_end().ends_with(r"\not"))
}
