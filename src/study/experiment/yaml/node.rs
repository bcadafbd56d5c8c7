//! Reading the tree as text, lists and keyed fields, with each error at its place.

use std::collections::HashMap;

use super::{Kind, Node};
use crate::base::diagnostic::Mistakes;
use crate::base::diagnostic::choose;
use crate::base::diagnostic::list_items;
use crate::base::diagnostic::{Error, Result, Source, excerpt, normal_name};
use crate::study::experiment::keys;
use crate::study::experiment::keys::Key;
use crate::study::experiment::keys::suggest::wrong_key;
use crate::study::plan::Prose;
use crate::study::plan::label::Label;

impl Node {
    pub fn error(&self, message: impl Into<String>, help: impl Into<String>) -> Error {
        self.place.blame(Error::new(message).help(help))
    }

    /// Puts the error of `result`, if any, at this node.
    pub fn check<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| self.place.blame(error))
    }

    pub fn is_map(&self) -> bool {
        matches!(self.kind, Kind::Map(_))
    }

    pub fn text(&self) -> Result<&str> {
        let Kind::Scalar(text) = &self.kind else {
            return Err(self.error(
                "expected a single value here",
                "if this is text, put it in single quotes",
            ));
        };
        if !text.contains(|c: char| c.is_control() && c != '\n' && c != '\t') {
            return Ok(text);
        }
        Err(self.escape_error())
    }

    /// A formula or prose. It refuses `"\times"` in double quotes, where YAML reads `\t` as a tab.
    pub fn formula_text(&self) -> Result<&str> {
        let text = self.text()?;
        let is_escape = |(at, control): (usize, &str)| {
            let after: String =
                text[at + 1..].chars().take_while(char::is_ascii_alphabetic).collect();
            self.place.file().contains(&format!("{}{after}", control.escape_default()))
        };
        let may_have_escape = text.trim_end().match_indices(['\t', '\n']).take(100).any(is_escape);
        match may_have_escape && self.place.written().starts_with('"') {
            true => Err(self.escape_error()),
            false => Ok(text),
        }
    }

    fn escape_error(&self) -> Error {
        self.error(
            "in double quotes, a backslash has become a control character",
            "use single quotes",
        )
    }

    /// Text for one row: line breaks and runs of spaces become one space.
    pub fn phrase(&self) -> Result<String> {
        Ok(self.text()?.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// Whether it is the word `none`.
    pub fn is_none(&self) -> bool {
        self.text().is_ok_and(|text| normal_name(text) == "none")
    }

    /// Plain text, or `{math: 'growth, $L_n$'}`.
    pub fn label(&self) -> Result<Label> {
        if !self.is_map() {
            return self.phrase().map(Label::from);
        }
        let node = self.fields(keys::LABEL)?.require("math", "'dimension $n$'")?;
        node.check(Label::parse(node.formula_text()?))
    }

    pub fn caption(&self) -> Result<Prose> {
        Ok(Prose { source: Source::new("a caption", self.text()?), origin: self.place.origin() })
    }

    pub fn parse<T>(&self, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        self.check(parse(self.text()?))
    }

    /// The items of a list. A single value stands for a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.kind {
            Kind::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// Reads each name of `[a, b]` or of `a, b`, and keeps the first of any repeats.
    pub fn names<T: PartialEq>(&self, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
        let mut found = Vec::new();
        self.items().iter().skip(1).try_for_each(Node::check_is_not_cut)?;
        for item in self.items() {
            for name in list_items(item.text()?) {
                // An error's span is in the item, which may be only a part of the text.
                let is_whole = name.len() == item.text()?.len();
                let value =
                    item.check(parse(name).map_err(|it| if is_whole { it } else { it.nowhere() }))?;
                if !found.contains(&value) {
                    found.push(value);
                }
            }
        }
        Ok(found)
    }

    /// The keys and values of a map, with `<<` merged in. Keys are the same if `same_as` says so.
    pub fn entries(&self, same_as: fn(&str) -> String) -> Result<Vec<(&Node, &Node)>> {
        let Kind::Map(written) = &self.kind else {
            return Err(self.error(
                "expected `key: value` pairs here",
                "write each on its own row, with a space after the colon",
            ));
        };
        written.iter().try_for_each(|(key, _)| key.check_is_not_cut())?;
        let mut entries = Vec::new();
        let mut seen: HashMap<String, &Node> = HashMap::new();
        let mut merged = Vec::new();
        for (key, value) in written {
            if key.text()? == "<<" {
                merged.extend(value.items());
                continue;
            }
            match seen.insert(same_as(key.text()?), value) {
                None => entries.push((key, value)),
                Some(earlier) if earlier.says_the_same_as(value) => {}
                Some(_) => {
                    let message =
                        format!("`{}` is given twice, with different values", excerpt(key.text()?));
                    return Err(key.error(message, "keep one of them"));
                }
            }
        }
        for map in merged {
            for (key, value) in map.entries(same_as)? {
                if seen.insert(same_as(key.text()?), value).is_none() {
                    entries.push((key, value));
                }
            }
        }
        Ok(entries)
    }

    /// Refuses the end of a formula that YAML has cut at a comma.
    pub fn check_is_not_cut(&self) -> Result<()> {
        let is_cut = |text: &str| text.matches(')').count() > text.matches('(').count();
        match matches!(&self.kind, Kind::Scalar(text) if is_cut(text)) {
            true => Err(self.error(
                "inside `[…]` or `{…}`, YAML cuts a formula at each comma",
                "put the whole formula in quotes",
            )),
            false => Ok(()),
        }
    }

    fn says_the_same_as(&self, other: &Self) -> bool {
        match (&self.kind, &other.kind) {
            (Kind::Empty, Kind::Empty) => true,
            (Kind::Scalar(a), Kind::Scalar(b)) => a == b,
            (Kind::List(a), Kind::List(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.says_the_same_as(b))
            }
            (Kind::Map(a), Kind::Map(b)) => {
                a.len() == b.len()
                    && a.iter()
                        .zip(b)
                        .all(|(a, b)| a.0.says_the_same_as(&b.0) && a.1.says_the_same_as(&b.1))
            }
            _ => false,
        }
    }

    /// The entries that have a value. An empty value counts as absent, and a key that starts with
    /// `_` is the user's own, to hang anchors on.
    pub fn given_entries(&self) -> Result<Vec<(&Node, &Node)>> {
        let mut entries = self.entries(normal_name)?;
        entries.retain(|(key, value)| !key.is_private() && !matches!(value.kind, Kind::Empty));
        Ok(entries)
    }

    fn is_private(&self) -> bool {
        self.text().is_ok_and(|text| text.starts_with('_'))
    }

    /// A map whose keys must be among `keys`.
    pub fn fields(&self, keys: &'static [Key]) -> Result<Fields<'_>> {
        let mut mistakes = Mistakes::default();
        let fields = self.known_fields(keys, &mut mistakes)?;
        mistakes.check().map(|()| fields)
    }

    /// The same, but each other key is noted and passed over.
    pub(crate) fn known_fields(
        &self,
        keys: &'static [Key],
        mistakes: &mut Mistakes,
    ) -> Result<Fields<'_>> {
        let mut fields = Fields { node: self, given: Vec::new() };
        for (key, value) in self.entries(normal_name)?.into_iter().filter(|it| !it.0.is_private()) {
            let name = normal_name(key.text()?);
            match keys.iter().find(|known| known.name == name) {
                Some(_) if matches!(value.kind, Kind::Empty) => {}
                Some(known) => fields.given.push((known.name, key, value)),
                None => {
                    let (error, likely) = wrong_key(key.text()?, keys);
                    mistakes.add(key.place.blame(error));
                    value.note_wrong_keys(likely, mistakes);
                }
            }
        }
        Ok(fields)
    }

    /// Checks the keys inside the value of a key that cannot be read in full.
    pub(crate) fn note_wrong_keys(&self, key: Option<&Key>, mistakes: &mut Mistakes) {
        let Some(keys) = key.and_then(|key| key.form.keys()) else { return };
        for item in self.items().iter().filter(|item| item.is_map()) {
            mistakes.note(item.fields(keys));
        }
    }
}

pub struct Fields<'a> {
    pub node: &'a Node,
    given: Vec<(&'static str, &'a Node, &'a Node)>,
}

impl<'a> Fields<'a> {
    /// A lone value that stands for a map with just this key.
    pub fn of_one(name: &'static str, node: &'a Node) -> Self {
        Self { node, given: vec![(name, node, node)] }
    }

    /// With those keys of `outer` that it lacks, and that are to be shared.
    pub fn or(mut self, outer: &Self, is_shared: impl Fn(&str) -> bool) -> Self {
        let shared = outer.given.iter().filter(|it| is_shared(it.0) && self.get(it.0).is_none());
        self.given.extend(Vec::from_iter(shared));
        self
    }

    pub fn get(&self, name: &str) -> Option<&'a Node> {
        self.given.iter().find(|(given, ..)| *given == name).map(|&(_, _, value)| value)
    }

    /// Each key that has a value, with the node of the key itself.
    pub fn keys(&self) -> impl Iterator<Item = (&'static str, &'a Node)> {
        self.given.iter().map(|&(name, key, _)| (name, key))
    }

    pub fn read<T>(
        &self,
        name: &str,
        read: impl FnOnce(&'a Node) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(name).map(read).transpose()
    }

    pub fn parse<T>(&self, name: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.read(name, |node| node.parse(parse))
    }

    /// It is false unless it is given.
    pub fn flag(&self, name: &str) -> Result<bool> {
        Ok(self.switch(name)?.unwrap_or(false))
    }

    pub fn switch(&self, name: &str) -> Result<Option<bool>> {
        self.parse(name, |word| {
            choose(&format!("value of `{name}`"), word, [("true", true), ("false", false)])
        })
    }

    pub fn require(&self, name: &str, example: &str) -> Result<&'a Node> {
        self.get(name).ok_or_else(|| {
            self.node
                .error(format!("`{name}` is missing"), format!("add it, as in `{name}: {example}`"))
        })
    }
}
