//! The places of LaTeX. A command that we do not know reaches over its arguments or, if it has
//! none, to the end of its row.

use std::ops::Range;

use super::map::{Map, Place, Reader, ends_paragraph, run_of, through};
use crate::publish::tex::atom::is_in;
use crate::publish::tex::{TEXT_COMMANDS, atom};

/// The commands that only set prose.
const PROSE: &str = "part chapter section subsection subsubsection paragraph title author thanks caption footnote item
    emph textsc textsl underline par noindent indent centering maketitle newline newpage smallskip medskip bigskip
    hline toprule midrule bottomrule small footnotesize large Large normalsize bfseries itshape em quad qquad hfill
    dots ldots LaTeX TeX S";
const PROSE_ENVIRONMENTS: &str = "document abstract itemize enumerate description quote quotation center flushleft
    flushright figure table tabular minipage frame theorem lemma proposition corollary conjecture definition
    example remark proof";
pub const DISPLAYS: &str =
    "equation align alignat flalign gather multline eqnarray displaymath math";
const INSIDE_MATHEMATICS: &str =
    "aligned gathered split cases array matrix pmatrix bmatrix vmatrix";
const VERBATIM: &str = "verbatim Verbatim lstlisting minted comment";
/// Those of siunitx and numprint, for which a comma starts the decimals.
const OF_NUMBERS: &str = "num SI qty numrange SIrange qtyrange numlist tablenum ang numprint np";
/// Past it, a group is read as the text around it is.
const MAX_DEPTH: usize = 200;

pub fn paint(map: &mut Map, text: &str, span: Range<usize>, place: Place) {
    let mut scan = Scan { map, text: &text[..span.end], at: span.start, depth: 0, braces: 0 };
    scan.until("", place);
}

struct Scan<'a> {
    map: &'a mut Map,
    text: &'a str,
    at: usize,
    depth: usize,
    /// How many are open.
    braces: usize,
}

/// The same place, within the reach of a command that we do not know.
fn reached(place: Place) -> Place {
    match place {
        Place::Program(_) => place,
        Place::Mathematics => Place::Program(Reader::TexInMathematics),
        _ => Place::Program(Reader::Tex),
    }
}

fn mathematics_in(place: Place) -> Place {
    if let Place::Program(_) = place {
        Place::Program(Reader::TexInMathematics)
    } else {
        Place::Mathematics
    }
}

fn text_in(place: Place) -> Place {
    if let Place::Program(_) = place { Place::Program(Reader::Tex) } else { Place::Sentence }
}

impl<'a> Scan<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take(&mut self, length: usize, place: Place) -> &'a str {
        let span = self.at..self.text.ceil_char_boundary(self.at + length);
        self.map.paint(span.clone(), place);
        self.at = span.end;
        &self.text[span]
    }

    /// Paints up to and over `closer`. What is left open ends with its paragraph or its braces.
    fn until(&mut self, closer: &str, usual: Place) {
        if self.depth == MAX_DEPTH {
            return;
        }
        (self.depth, self.braces) = (self.depth + 1, self.braces + usize::from(closer == "}"));
        let (mut place, is_short) = (usual, matches!(closer, "$" | "$$" | r"\)" | r"\]" | "]"));
        while let Some(first) = self.rest().chars().next() {
            let rest = self.rest();
            if !closer.is_empty() && rest.starts_with(closer) {
                self.take(closer.len(), place);
                break;
            }
            match first {
                '}' if self.braces > 0 => break,
                '\n' if is_short && ends_paragraph(rest) => break,
                '%' => drop(self.take(run_of(rest, |c| c != '\n' && c != '\r'), Place::LeftAlone)),
                '{' => self.enter(1, "}", place),
                '$' if !place.is_mathematics() => {
                    let sign = if rest.starts_with("$$") { "$$" } else { "$" };
                    self.enter(sign.len(), sign, mathematics_in(place));
                }
                '\\' => place = self.command(place),
                _ => {
                    self.take(1, place);
                    place = if first == '\n' { usual } else { place };
                }
            }
        }
        (self.depth, self.braces) = (self.depth - 1, self.braces - usize::from(closer == "}"));
    }

    fn enter(&mut self, opener: usize, closer: &str, place: Place) {
        self.take(opener, place);
        self.until(closer, place);
    }

    /// Paints a command and its arguments, and gives the place of the rest of its row.
    fn command(&mut self, place: Place) -> Place {
        let letters = run_of(&self.rest()[1..], |c| c.is_ascii_alphabetic());
        let command = self.take(1 + letters.max(1), place);
        self.take(usize::from(letters > 0 && self.rest().starts_with('*')), place);
        match &command[1..] {
            "(" if !place.is_mathematics() => self.until(r"\)", mathematics_in(place)),
            "[" if !place.is_mathematics() => self.until(r"\]", mathematics_in(place)),
            "\\" => self.options(place),
            _ if letters == 0 => {}
            "begin" => self.environment(place),
            "end" | "url" | "href" | "path" => drop(self.literal_argument(reached(place))),
            name @ ("verb" | "lstinline" | "mintinline") => self.verbatim(name),
            "iffalse" => self.skip_conditional(),
            "ensuremath" => drop(self.arguments(mathematics_in(place))),
            _ if TEXT_COMMANDS.contains(&command) => drop(self.arguments(text_in(place))),
            _ if atom::is_known_command(command)
                && (place.is_mathematics() || command == r"\quad") => {}
            name if is_in(PROSE, name) => self.options(place),
            name => {
                let is_number = is_in(OF_NUMBERS, name);
                let inner =
                    if is_number { Place::Program(Reader::TexNumber) } else { reached(place) };
                if !self.arguments(inner) {
                    return inner;
                }
            }
        }
        place
    }

    fn options(&mut self, place: Place) {
        if self.rest().starts_with('[') {
            self.enter(1, "]", reached(place));
        }
    }

    /// Whether there were any.
    fn arguments(&mut self, place: Place) -> bool {
        let start = self.at;
        loop {
            let rest = self.rest();
            let gap = run_of(rest, char::is_whitespace);
            match rest[gap..].chars().next() {
                Some('{') if rest[..gap].matches('\n').count() < 2 => {
                    self.enter(gap + 1, "}", place)
                }
                Some('[') if gap == 0 => self.enter(1, "]", place),
                // A call that touches the command is an argument too.
                Some('0') if gap == 0 => drop(self.take(run_of(rest, |c| c == '0'), place)),
                _ => return self.at > start,
            }
        }
    }

    /// An argument in braces in which no sign is special.
    fn literal_argument(&mut self, place: Place) -> &'a str {
        let length = if self.rest().starts_with('{') { through(self.rest(), "}") } else { 0 };
        self.take(length, place).trim_matches(['{', '}'])
    }

    fn verbatim(&mut self, command: &str) {
        self.options(Place::LeftAlone);
        if command == "mintinline" {
            self.literal_argument(Place::LeftAlone);
        }
        let bar = self.take(1, Place::LeftAlone).replace('{', "}");
        let row = self.rest().lines().next().unwrap_or_default();
        self.take(through(row, &bar), Place::LeftAlone);
    }

    /// What follows `\iffalse`, as far as its own `\else` or `\fi`.
    fn skip_conditional(&mut self) {
        let (rest, mut open) = (self.rest(), 1);
        let end = rest.match_indices('\\').find(|(at, _)| {
            let name = &rest[at + 1..][..run_of(&rest[at + 1..], |c| c.is_ascii_alphabetic())];
            open += i32::from(name.starts_with("if") && !matches!(name, "iff" | "ifthenelse"));
            open -= i32::from(name == "fi" || name == "else" && open == 1);
            open == 0
        });
        self.take(end.map_or(0, |(at, _)| at + 1), Place::LeftAlone);
    }

    fn environment(&mut self, place: Place) {
        let name = self.literal_argument(reached(place));
        let (closer, name) = (format!(r"\end{{{name}}}"), name.trim_end_matches('*'));
        if is_in(VERBATIM, name) {
            self.take(through(self.rest(), &closer), Place::LeftAlone);
            return;
        }
        let start = self.at;
        if !place.is_mathematics() && !is_in(DISPLAYS, name) && self.rest().starts_with(['{', '['])
        {
            self.arguments(reached(place));
        }
        // The columns `S` and `D` parse their numbers.
        let has_numbers = name == "tabular" && self.text[start..self.at].contains(['S', 'D', 'd']);
        let inside = match name {
            _ if is_in(DISPLAYS, name) => mathematics_in(place),
            _ if is_in(PROSE_ENVIRONMENTS, name) && !has_numbers
                || is_in(INSIDE_MATHEMATICS, name) =>
            {
                place
            }
            _ => reached(place),
        };
        self.until(&closer, inside);
    }
}
