//! YAML text to a tree whose scalars keep their spelling and whose nodes can be found again.
//!
//! serde_yaml gives a scalar's own text only when asked for a string, and a position only with an
//! error. So one reader goes over the text up to three ways: to learn which nodes are scalars, to
//! take their text, and, when a node is to be blamed, to fail on purpose at that node. That last
//! reading costs as much as the others, so valid input must not ask for it once for each node.

mod anchors;
pub mod node;

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::base::diagnostic::{Error, Result, Source};
use crate::base::exact::grouped;
use crate::study::plan::Origin;

const MAX_NODES: usize = 200_000;
const MAX_EXPANDED_BYTES: usize = 8_000_000;
/// serde_yaml's own limit, for brackets and indents together.
const MAX_DEPTH: usize = 128;
/// The scanner's time grows with the square of the nesting, so far deeper brackets are refused
/// before it sees them. The margin is for brackets in text, which this count takes in.
const MAX_BRACKET_DEPTH: usize = 200;

#[derive(Clone, Debug)]
pub struct Node {
    pub place: Place,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Empty,
    Scalar(String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

/// Where a node stands: its number in reading order.
#[derive(Clone, Debug)]
pub struct Place {
    source: Source,
    number: usize,
    /// The byte at which its text starts, for a scalar that stands in the file just as it reads.
    pub start: Option<usize>,
    /// Where errors go instead, for a node that a call or a flag gave.
    outer: Option<Origin>,
}

pub fn parse(source: &Source) -> Result<Node> {
    check_depth(source)?;
    let source = Source::new(source.name.clone(), without_tab_indents(&source.text));
    let mut reader = Reader::new(&source);
    let mut read = || {
        reader.documents()?;
        reader.documents()
    };
    let mut documents = read().map_err(|cause| syntax_error(&cause, &source))?;
    anchors::check(&source)?;
    documents.retain(|document| !matches!(document.kind, Kind::Empty));
    if let Some(second) = documents.get(1) {
        return Err(second.place.blame(
            Error::new("a second document starts here").help("keep one experiment to a file"),
        ));
    }
    Ok(documents.pop().unwrap_or(Node { place: Place::new(source, 0), kind: Kind::Empty }))
}

impl Place {
    fn new(source: Source, number: usize) -> Self {
        Self { source, number, start: None, outer: None }
    }

    pub fn outside_any_file(origin: &Origin) -> Self {
        Self::new(Source::new("", ""), 0).blamed_on(origin)
    }

    pub fn blamed_on(self, origin: &Origin) -> Self {
        Self { outer: Some(origin.clone()), ..self }
    }

    /// Puts an error at this node. A span that it has already counts from the start of the scalar.
    pub fn blame(&self, error: Error) -> Error {
        if let Some(origin) = &self.outer {
            return origin.blame(error);
        }
        let (start, scalar) = self.find();
        let written = self.source.text.get(start..).unwrap_or_default();
        let row = written.lines().next().unwrap_or_default();
        let quote = usize::from(row.starts_with(['"', '\'']));
        let span = match (scalar, error.span()) {
            (Some(text), inner) if written[quote..].starts_with(&text) => match inner {
                Some(inner) => start + quote + inner.start..start + quote + inner.end,
                None => start..start + text.len() + 2 * quote,
            },
            // Escapes and folded rows shift the text, so show it as it was read.
            (Some(text), Some(_)) => {
                let row = self.source.text[..start].matches('\n').count() + 1;
                return error
                    .within(&Source::new(format!("{}:{row}, as read", self.source.name), text));
            }
            _ => start..start + row.trim_end().len(),
        };
        error.at(span).within(&self.source)
    }

    pub fn origin(&self) -> Origin {
        let place = self.clone();
        Origin::new(move |error| place.blame(error))
    }

    pub fn file(&self) -> &str {
        &self.source.text
    }

    /// Slow. The file from the start of the node, for what the tree does not keep: quotes and spacing.
    pub fn written(&self) -> &str {
        &self.source.text[self.find().0..]
    }

    /// The byte at which the node starts, and its text if it is a scalar.
    fn find(&self) -> (usize, Option<String>) {
        let mut reader = Reader::new(&self.source);
        let _ = reader.documents();
        reader.fail_at = Some(self.number);
        let start =
            reader.documents().err().and_then(|error| error.location()).map_or(0, |at| at.index());
        (self.source.text.floor_char_boundary(start), reader.failed_on)
    }
}

/// YAML forbids tabs as indents. If every indent is a tab, spaces can safely take their place.
fn without_tab_indents(text: &str) -> String {
    let is_content = |row: &&str| !row.trim().is_empty() && !row.trim().starts_with('#');
    let has_space_indents = text.lines().filter(is_content).any(|row| row.starts_with(' '));
    let widen = |row: &str| {
        let rest = row.trim_start_matches(['\t', ' ']);
        match has_space_indents && is_content(&row) {
            true => row.to_owned(),
            false => row[..row.len() - rest.len()].replace('\t', "  ") + rest,
        }
    };
    text.split_inclusive('\n').map(widen).collect()
}

fn check_depth(source: &Source) -> Result<()> {
    let mut depth = 0usize;
    for (at, byte) in source.text.bytes().enumerate() {
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_BRACKET_DEPTH {
            return Err(too_deep(at, source));
        }
    }
    Ok(())
}

fn too_deep(at: usize, source: &Source) -> Error {
    Error::new(format!("lists and maps nest past the limit of {MAX_DEPTH} levels"))
        .help("close some brackets, or write it with fewer")
        .at(at..at + 1)
        .within(source)
}

fn syntax_error(cause: &serde_yaml::Error, source: &Source) -> Error {
    let full = cause.to_string();
    let message = full.split(" at line ").next().unwrap_or_default();
    if message.ends_with(TOO_BIG) || message.ends_with("repetition limit exceeded") {
        let (nodes, megabytes) = (grouped(MAX_NODES), MAX_EXPANDED_BYTES / 1_000_000);
        return Error::new(format!("with its aliases expanded, this file passes the limit of {nodes} values or {megabytes} MB"))
            .help("use ranges such as `1..1000` in place of long lists and nested aliases")
            .within(source);
    }
    let false_space =
        [":\u{a0}", "\n\u{a0}", "-\u{a0}"].iter().find_map(|text| source.text.find(text));
    if let Some(before) = false_space {
        return Error::new("this is a no-break space, which YAML does not take for a space")
            .help("type an ordinary one")
            .at(before + 1..before + 2)
            .within(source);
    }
    let at = source.text.floor_char_boundary(cause.location().map_or(0, |at| at.index()));
    if message.ends_with("recursion limit exceeded") {
        return too_deep(at, source);
    }
    let row = source.text[source.text[..at].rfind('\n').map_or(0, |end| end + 1)..]
        .lines()
        .next()
        .unwrap_or_default();
    let (message, help) = if row.trim_start_matches(' ').starts_with('\t') {
        (
            "this row is indented with a tab, and others with spaces".to_owned(),
            "indent every row with spaces",
        )
    } else if message.contains("escape") || message.contains("hexdecimal") {
        ("a backslash in double quotes starts an escape".to_owned(), "use single quotes")
    } else {
        (
            format!("this is not valid YAML: {}", message.rsplit(": ").next().unwrap_or_default()),
            "check the indents and brackets; put text in single quotes if it holds `: ` or starts with a symbol",
        )
    };
    Error::new(message).help(help).at(at..at + 1).within(source)
}

const TOO_BIG: &str = "too big";

struct Reader<'a> {
    source: &'a Source,
    /// Whether each node is a scalar, as the first reading found.
    is_scalar: Vec<bool>,
    next: usize,
    bytes: usize,
    fail_at: Option<usize>,
    failed_on: Option<String>,
}

impl<'a> Reader<'a> {
    fn new(source: &'a Source) -> Self {
        Self { source, is_scalar: Vec::new(), next: 0, bytes: 0, fail_at: None, failed_on: None }
    }

    fn documents(&mut self) -> Result<Vec<Node>, serde_yaml::Error> {
        (self.next, self.bytes) = (0, 0);
        serde_yaml::Deserializer::from_str(&self.source.text)
            .map(|document| self.deserialize(document))
            .collect()
    }

    /// Numbers the node that is being visited.
    fn enter<E: de::Error>(&mut self, scalar: Option<&str>) -> Result<Place, E> {
        let number = self.next;
        self.next += 1;
        self.bytes += scalar.map_or(0, str::len);
        if number == self.is_scalar.len() {
            self.is_scalar.push(scalar.is_some());
        }
        if self.fail_at == Some(number) {
            self.failed_on = scalar.map(str::to_owned);
            return Err(E::custom("found"));
        }
        if number >= MAX_NODES || self.bytes > MAX_EXPANDED_BYTES {
            return Err(E::custom(TOO_BIG));
        }
        Ok(Place::new(self.source.clone(), number))
    }
}

impl<'de> DeserializeSeed<'de> for &mut Reader<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        match self.is_scalar.get(self.next) {
            Some(true) => deserializer.deserialize_str(self),
            _ => deserializer.deserialize_any(self),
        }
    }
}

/// On the first reading, numbers and booleans are only noted as scalars. The second gets their text.
macro_rules! visit_as_scalar {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: de::Error>(self, _: $type) -> Result<Node, E> {
            self.visit_str("")
        }
    )*};
}

impl<'de> Visitor<'de> for &mut Reader<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value that does not start with `!`")
    }

    visit_as_scalar!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128, visit_f64: f64);

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        Ok(Node { place: self.enter(Some(text))?, kind: Kind::Scalar(text.to_owned()) })
    }

    fn visit_borrowed_str<E: de::Error>(self, text: &'de str) -> Result<Node, E> {
        // Borrowed text is a slice of the file, so its address gives its place.
        let start = text.as_ptr().addr().checked_sub(self.source.text.as_ptr().addr());
        let node = self.visit_str(text)?;
        Ok(Node { place: Place { start, ..node.place }, ..node })
    }

    fn visit_unit<E: de::Error>(self) -> Result<Node, E> {
        Ok(Node { place: self.enter(None)?, kind: Kind::Empty })
    }

    fn visit_none<E: de::Error>(self) -> Result<Node, E> {
        self.visit_unit()
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let place = self.enter(None)?;
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(&mut *self)? {
            items.push(item);
        }
        Ok(Node { place, kind: Kind::List(items) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let place = self.enter(None)?;
        let mut entries = Vec::new();
        while let Some(key) = map.next_key_seed(&mut *self)? {
            entries.push((key, map.next_value_seed(&mut *self)?));
        }
        Ok(Node { place, kind: Kind::Map(entries) })
    }
}
