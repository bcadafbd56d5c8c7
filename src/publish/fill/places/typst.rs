//! The places of Typst: its markup is prose, and its mathematics and its code are programs.

use super::map::{Map, Place, Reader, run_of, through};

const CODE: Place = Place::Program(Reader::TypstCode);
const MATHEMATICS: Place = Place::Program(Reader::TypstMathematics);
/// After `#`, each of these starts code that runs to the end of its row.
const KEYWORDS: [&str; 9] =
    ["let", "set", "show", "if", "for", "while", "import", "include", "context"];

pub fn paint(map: &mut Map, text: &str) {
    // Each stretch that is open, with what closes it. Code closed by a space ends with its expression.
    let (mut open, mut at) = (Vec::<(Place, char)>::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let (rest, (place, closer)) =
            (&text[at..], open.last().copied().unwrap_or((Place::Sentence, '\0')));
        let continues = first.is_alphanumeric()
            || "_-([{\"".contains(first)
            || first == '.' && rest[1..].starts_with(char::is_alphabetic);
        if closer == ' ' && !continues || closer == '\n' && "]\n".contains(first) {
            open.pop();
            continue;
        }
        let (length, painted) = match first {
            '/' if rest.starts_with("//") => (run_of(rest, |c| c != '\n'), Place::LeftAlone),
            '/' if rest.starts_with("/*") => (through(rest, "*/"), Place::LeftAlone),
            '`' => (raw_length(rest), Place::LeftAlone),
            '\\' => (2, place),
            '"' if place != Place::Sentence => (string_length(rest), CODE),
            ':' if rest.starts_with("://") => {
                (run_of(rest, |c| !c.is_whitespace() && c != ']'), CODE)
            }
            _ if first == closer => {
                open.pop();
                (1, place)
            }
            _ => {
                open.extend(opened(first, rest, place));
                (1, place)
            }
        };
        let end = text.ceil_char_boundary(at + length);
        map.paint(at..end, painted);
        at = end;
    }
}

/// The stretch that this character opens.
fn opened(first: char, rest: &str, place: Place) -> Option<(Place, char)> {
    Some(match (first, place) {
        ('$', _) => (MATHEMATICS, '$'),
        ('[', CODE | Place::Sentence) => (Place::Sentence, ']'),
        ('(', CODE) => (CODE, ')'),
        ('{', CODE) => (CODE, '}'),
        ('#', _) => {
            let word = &rest[1..][..run_of(&rest[1..], char::is_alphanumeric)];
            (CODE, if KEYWORDS.contains(&word) { '\n' } else { ' ' })
        }
        _ => return None,
    })
}

fn raw_length(text: &str) -> usize {
    match run_of(text, |c| c == '`') {
        2 => 2,
        fence => fence + through(&text[fence..], &text[..fence]),
    }
}

fn string_length(text: &str) -> usize {
    let mut is_escaped = true;
    let end = text.find(|character| {
        let ends = character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        ends
    });
    end.map_or(text.len(), |end| end + 1)
}
