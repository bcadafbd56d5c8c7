//! Any text, as LaTeX that sets it literally.

use crate::base::exact::{RAISED, SUNK};
use crate::base::symbols;

/// Letters of Latin Extended-A that the T1 encoding lacks.
const UNSET_LATIN: &str = "ĦħĸĿŀŉŦŧſ";
/// A word this long may break anywhere, so that it stays inside the page.
const LONGEST_UNBROKEN: usize = 36;

/// The head of a file that has text which pdflatex cannot set. It is not in a template, so that a
/// user's own templates get it too.
pub const UNICODE_TEXT: &str = r"% \unicodetext sets its first argument under lualatex and xelatex, and its second under pdflatex.
\providecommand{\unicodetext}[2]{\ifdefined\Umathchar{\ifdefined\unicodefont\unicodefont\fi\unicodeletters#1\relax}\else#2\fi}%
\providecommand{\unicodeletters}[1]{\ifx\relax#1\else\iffontchar\font`#1 #1\else[U+\csname int_to_Hex:n\endcsname{`#1}]\allowbreak\fi\expandafter\unicodeletters\fi}%
";

pub fn escape(text: &str) -> String {
    let mut latex = String::new();
    let mut characters = text.chars().peekable();
    let mut unbroken = 0;
    while let Some(character) = characters.next() {
        unbroken = if character.is_whitespace() { 0 } else { unbroken + 1 };
        if unbroken > LONGEST_UNBROKEN {
            latex += r"\allowbreak{}";
        }
        let scripts = [(RAISED, '^'), (SUNK, '_')];
        if let Some((script, sign)) =
            scripts.into_iter().find(|(script, _)| script.plain(character).is_some())
        {
            let run =
                std::iter::from_fn(|| characters.next_if(|&next| script.plain(next).is_some()));
            let plain = [character].into_iter().chain(run).filter_map(|c| script.plain(c));
            let lowered: String = in_mathematics(&plain.collect::<String>());
            latex += &format!(r"\ensuremath{{{{}}{sign}{{{lowered}}}}}");
            continue;
        }
        if needs_unicode(character) {
            let rest = std::iter::from_fn(|| characters.next_if(|&next| needs_unicode(next)));
            let word: String =
                [character].into_iter().chain(rest.take(LONGEST_UNBROKEN - 1)).collect();
            let codes: Vec<String> = word.chars().map(code_point).collect();
            latex += &format!(r"\unicodetext{{{word}}}{{{}}}", codes.join(r"\allowbreak"));
            unbroken += codes.len();
            continue;
        }
        latex += &single(character).unwrap_or_else(|| code_point(character));
        // Pairs such as `--` and `,,` would join into other signs.
        if matches!(character, '-' | ',' | '–') && matches!(characters.peek(), Some('-' | ',')) {
            latex += "{}";
        }
    }
    latex
}

/// The same for a user's paper, which has its own fonts and may lack T1's `"` and amssymb's signs.
pub fn escape_for_paper(text: &str) -> String {
    let run = |run: &str| match run.chars().next_back().filter(|&last| needs_unicode(last)) {
        Some(last) => escape(&run[..run.len() - last.len_utf8()]) + last.encode_utf8(&mut [0; 4]),
        None => escape(run),
    };
    with_few_packages(&text.split_inclusive(needs_unicode).map(run).collect::<String>())
}

/// Our own LaTeX, less what needs T1 or amssymb.
pub fn with_few_packages(latex: &str) -> String {
    (latex.replace(r"\textquotedbl{}", "''"))
        .replace(r"\ensuremath{{}", r"\ensuremath{")
        .replace(r"\ensuremath{\checkmark}", r"\ensuremath{\surd}")
        .replace(r"\ensuremath{\mathbb", r"\ensuremath{\mathbf")
}

fn needs_unicode(character: char) -> bool {
    let is_script = RAISED.plain(character).or(SUNK.plain(character)).is_some();
    !character.is_control() && !is_script && single(character).is_none()
}

fn code_point(character: char) -> String {
    format!("{{[}}U+{:04X}{{]}}", u32::from(character))
}

/// The characters that pdflatex will show only as their code, in text from [`escape`].
pub fn unset(latex: &str) -> impl Iterator<Item = char> {
    let code =
        |rest: &str| char::from_u32(u32::from_str_radix(rest.split_once("{]}")?.0, 16).ok()?);
    latex.split("{[}U+").skip(1).filter_map(code)
}

/// A user's mathematics, with what pdflatex cannot read there spelled out.
pub fn in_mathematics(latex: &str) -> String {
    let spelled = |character: char| match (character.is_ascii(), symbols::latex_for(character)) {
        (true, _) => character.to_string(),
        (false, Some(symbol)) => format!(r"\ensuremath{{{symbol}}}"),
        (false, None) => format!(r"\textrm{{{}}}", escape(&character.to_string())),
    };
    // A comment would take in whatever follows it on the row, and a blank row ends mathematics.
    let rows = latex.lines().map(|row| {
        match row.match_indices('%').find(|(at, _)| !row[..*at].ends_with('\\')) {
            Some((comment, _)) => &row[..comment],
            None => row,
        }
    });
    let rows: Vec<&str> = rows.filter(|row| !row.trim().is_empty()).collect();
    rows.join("\n").chars().map(spelled).collect()
}

fn single(character: char) -> Option<String> {
    if let Some(symbol) = symbols::latex_for(character) {
        return Some(format!(r"\ensuremath{{{symbol}}}"));
    }
    let named = match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => return Some(format!("\\{character}")),
        // After `\\` in a table, these would be read as its arguments.
        '[' | ']' | '*' => return Some(format!("{{{character}}}")),
        '\\' => "textbackslash",
        '~' => "textasciitilde",
        '^' => "textasciicircum",
        '<' => "textless",
        '>' => "textgreater",
        '|' => "textbar",
        '"' => "textquotedbl",
        '\'' => "textquotesingle",
        '`' => "textasciigrave",
        '\u{a0}' => return Some("~".to_owned()),
        space if space.is_whitespace() => return Some(" ".to_owned()),
        ' '..='~' | '¡'..='ž' | '–' | '—' | '‘' | '’' | '“' | '”' | '„' | '…' | '•' | '†' | '€' =>
        {
            return (!UNSET_LATIN.contains(character)).then(|| character.to_string());
        }
        _ => return None,
    };
    Some(format!("\\{named}{{}}"))
}
