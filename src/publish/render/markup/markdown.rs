//! Any text, as Markdown that both GitHub and pandoc show literally.

pub fn escape(text: &str) -> String {
    // Four spaces would start a block of code.
    let words = text.trim_start_matches([' ', '\t', '\n']);
    let mut escaped = String::from(if words.len() < text.len() { " " } else { "" });
    let list_mark = end_of_list_mark(words);
    for (at, character) in words.char_indices() {
        let (before, after) = (&words[..at], &words[at + character.len_utf8()..]);
        let is_in_word =
            before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        let is_special = match character {
            '\\' | '`' | '*' | '[' | ']' | '|' | '~' | '^' | '#' | '{' | '}' | '@' | '"' => true,
            '_' | '\'' => !is_in_word,
            // These would start a list, a rule, a definition or a title.
            '+' | '=' | ':' | '%' => at == 0,
            // pandoc also joins hyphens into a dash, and dots into an ellipsis.
            '-' => at == 0 || before.ends_with('-'),
            '.' | ')' => Some(at) == list_mark || (character == '.' && before.ends_with('.')),
            _ => false,
        };
        match character {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '\n' => escaped.push(' '),
            // GitHub seeks mathematics and emoji after it has read the backslashes, but not
            // across elements.
            '$' => escaped += r"<span>\$</span>",
            ':' if starts_with_emoji_name(after) => escaped += r"<span>\:</span>",
            _ => escaped.extend(is_special.then_some('\\').into_iter().chain([character])),
        }
    }
    escaped
}

/// Where the first word ends, if it could number an item of a list: `1.`, `a)` or `(iv)`.
fn end_of_list_mark(text: &str) -> Option<usize> {
    let word = text.split_whitespace().next()?.strip_suffix(['.', ')'])?;
    let number = word.strip_prefix('(').unwrap_or(word);
    let is_all = |set: &str| number.chars().all(|character| set.contains(character));
    let is_number =
        number.len() == 1 || ["0123456789", "ivxlcdm", "IVXLCDM"].into_iter().any(is_all);
    (is_number && !number.is_empty()).then_some(word.len())
}

/// Whether a colon before this text would make an emoji, as in `:100:` or `:tada:`.
fn starts_with_emoji_name(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_+-".contains(c));
    rest.len() < text.len() && rest.starts_with(':')
}
