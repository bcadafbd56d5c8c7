//! Writes the source that Tera runs, from the trees of an author's tags.
//!
//! Tera has no big numbers, so each operation is sent to one filter of ours:
//!
//! | the author's | Tera's |
//! |---|---|
//! | `{{ x }}` | `{{ x \| _apply(_at=0) }}` |
//! | `x + y` | `x \| _apply(_at=1, right=y)` |
//!
//! `_at` is the number of a [`Site`], which says what to do. Our functions are given one too.

use std::ops::Range;

use super::operation::Operation;
use super::parser::Parser;
use super::piece::{self, HIDDEN_BRACE};
use super::tags::{Delimiters, Kind, Tag, in_quotes, unquoted};
use super::tree::{Arguments, Entry, Form, Node, Step, yaml};
use crate::base::diagnostic::{Error, Result};
use crate::base::exact::parse_number;
use crate::publish::numbers;

pub use super::parser::SYNTAX_HELP;

/// The filter, and the argument that names its site.
pub const APPLY: &str = "_apply";
pub const SITE: &str = "_at";
const TERA_FUNCTIONS: [&str; 3] = ["range", "throw", "super"];

/// Where a call or an operation stands in the source.
#[derive(Clone, Default)]
pub struct Site {
    pub span: Range<usize>,
    /// A call has none.
    pub operation: Option<Operation>,
    /// Whether an `if` may pass over it.
    pub is_conditional: bool,
}

pub struct Template {
    pub text: String,
    pub sites: Vec<Site>,
    /// They have their spans in the source.
    pub errors: Vec<Error>,
    /// Whether a statement is missing for its error, so that the rest cannot run.
    pub is_broken: bool,
    /// The functions that an `if` may pass over.
    pub conditional_calls: Vec<&'static str>,
    delimiters: Delimiters,
    functions: &'static [&'static str],
    /// Where each token starts in the text, and its span in the source.
    tokens: Vec<(usize, Range<usize>)>,
    /// The span in the text of each tag that prints.
    printing: Vec<Range<usize>>,
    open_ifs: usize,
    /// Of the tag that is being added.
    is_conditional: bool,
    /// Whether what is being added is among the arguments of one of `functions`.
    is_in_call: bool,
}

impl Template {
    /// Its tags may call `functions`, beside Tera's own.
    pub fn new(delimiters: Delimiters, functions: &'static [&'static str]) -> Self {
        Self {
            text: String::new(),
            sites: Vec::new(),
            errors: Vec::new(),
            is_broken: false,
            conditional_calls: Vec::new(),
            delimiters,
            functions,
            tokens: Vec::new(),
            printing: Vec::new(),
            open_ifs: 0,
            is_conditional: false,
            is_in_call: false,
        }
    }

    /// Adds an author's prose, which starts at this byte of the source.
    pub fn add_text(&mut self, text: &str, start: usize) {
        if !text.is_empty() {
            self.text += &piece::mark(start);
            self.text += &text.replace('{', HIDDEN_BRACE);
        }
    }

    /// Adds a tag of some prose. With `is_whole`, even typed text is printed as one piece.
    pub fn add_marked_tag(&mut self, tag: &Tag, is_whole: bool) {
        if !tag.is_statement {
            self.text += &piece::mark(tag.span.start);
        }
        self.add_tag(tag, is_whole);
    }

    /// Adds what Tera is to read as it stands.
    pub fn add_source(&mut self, text: &str, source: Range<usize>) {
        self.tokens.push((self.text.len(), source));
        self.text += text;
    }

    pub fn add_tag(&mut self, tag: &Tag, is_whole: bool) {
        let is_choice = |word: &str| matches!(word, "if" | "and" | "or");
        self.is_conditional = self.open_ifs > 0 || tag.tokens.iter().any(|it| is_choice(it.text));
        let [opener, closer] = self.delimiters.of(tag.is_statement);
        let [before, after] = tag.trims.map(|trims| if trims { "-" } else { "" });
        let (start, tokens) = (self.text.len(), self.tokens.len());
        self.add(&format!("{opener}{before}"), &tag.span);
        let written =
            if tag.is_statement { self.statement(tag) } else { self.printed(tag, is_whole) };
        self.add_source(&format!("{after}{closer}"), tag.span.end - 2..tag.span.end);
        if let Err(error) = written {
            self.errors.push(error);
            self.is_broken |= tag.is_statement;
            self.text.replace_range(start.., &piece::handle(piece::UNKNOWN));
            self.tokens.truncate(tokens);
        } else if !tag.is_statement {
            self.printing.push(start..self.text.len());
        }
    }

    fn printed(&mut self, tag: &Tag, is_whole: bool) -> Result<()> {
        let value = Parser::new(tag, 0).all(Parser::expression)?;
        let span = tag.tokens[0].start..tag.tokens[tag.tokens.len() - 1].span().end;
        let operation = Operation::Print { is_whole };
        self.node(&value.then(Step { operation, arguments: Vec::new(), span }))
    }

    fn statement(&mut self, tag: &Tag) -> Result<()> {
        match tag.word(0) {
            "if" => self.open_ifs += 1,
            "endif" => self.open_ifs = self.open_ifs.saturating_sub(1),
            _ => {}
        }
        let (head, operation) = match (tag.word(0), tag.word(2)) {
            ("if" | "elif", _) => (1, Some(Operation::Truth)),
            ("for", "in") => (3, Some(Operation::Items)),
            ("for", ",") => (5, Some(Operation::Items)),
            ("set" | "set_global", "=") => (3, None),
            ("set" | "set_global", "|") => return self.filtered_block(tag, 3),
            ("filter", _) => return self.filtered_block(tag, 1),
            ("<", _) => {
                let (name, entries) = Parser::new(tag, 1).all(|parser| parser.component(false))?;
                return self.component(&name, &entries, ">", &tag.span);
            }
            _ => {
                self.copy(tag, tag.tokens.len());
                return Ok(());
            }
        };
        self.copy(tag, head);
        let value = Parser::new(tag, head).all(Parser::expression)?;
        self.node(&operation.into_iter().fold(value, Node::through))
    }

    fn filtered_block(&mut self, tag: &Tag, head: usize) -> Result<()> {
        self.copy(tag, head);
        let steps = Parser::new(tag, head).all(Parser::filters)?;
        self.each(&steps, "|", &tag.span, Self::step)
    }

    /// Adds this many of a tag's tokens as they are.
    fn copy(&mut self, tag: &Tag, count: usize) {
        tag.tokens.iter().take(count).for_each(|token| self.add(token.text, &token.span()));
    }

    fn node(&mut self, Node { form, span }: &Node) -> Result<()> {
        match form {
            Form::Number(digits) => return self.number(digits, span),
            Form::Text(text) => self.add(&self.quoted(text), span),
            Form::Path(path) => self.add(path, span),
            Form::List(entries) => self.bracketed(["[", "]"], entries, span, Self::entry)?,
            Form::Map(entries) => self.bracketed(["{", "}"], entries, span, Self::entry)?,
            Form::Comprehension { item, names, over, condition } => {
                self.after("[", item)?;
                self.after(&format!("for {names} in"), over)?;
                condition.iter().try_for_each(|condition| self.after("if", condition))?;
                self.add("]", span);
            }
            Form::Call(name, arguments) => self.call(name.text, arguments, span)?,
            Form::Component(name, entries) => self.component(name, entries, "/ >", span)?,
            Form::Apply(value, step) => {
                self.node(value)?;
                self.add("|", span);
                self.step(step)?;
            }
            Form::Logic(left, word, right) => self.group([("(", left), (word, right)], span)?,
            Form::Not(value) => self.group([("( not", value)], span)?,
            Form::Choice(parts) => {
                self.group([("(", &parts[0]), ("if", &parts[1]), ("else", &parts[2])], span)?
            }
        }
        Ok(())
    }

    fn number(&mut self, digits: &str, span: &Range<usize>) -> Result<()> {
        let number = parse_number(digits).ok_or_else(|| {
            let error = Error::new(format!("cannot read `{digits}` as a number"));
            error.help("put a range in quotes").at(span.clone())
        })?;
        if numbers::typed(&number).is_number() && digits.len() < 16 {
            self.add(digits, span);
            return Ok(());
        }
        self.node(&Node { form: Form::Text(digits), span: span.clone() }.through(Operation::Digits))
    }

    fn call(&mut self, name: &str, arguments: &Arguments, span: &Range<usize>) -> Result<()> {
        let Some(&function) = self.functions.iter().find(|known| **known == name) else {
            if !TERA_FUNCTIONS.contains(&name) {
                let error =
                    Error::unknown("function", name, &[self.functions, &TERA_FUNCTIONS].concat());
                return Err(error.at(span.start..span.start + name.len()));
            }
            let operation = if name == "range" { Operation::Whole } else { Operation::Items };
            self.add(name, span);
            return self.bracketed(["(", ")"], arguments, span, |template, (name, value)| {
                template.after(&format!("{name} ="), value)?;
                template.add("|", &value.span);
                template.step(&Step { operation, arguments: Vec::new(), span: value.span.clone() })
            });
        };
        self.conditional_calls.extend(self.is_conditional.then_some(function));
        let was_in_call = std::mem::replace(&mut self.is_in_call, true);
        let written = self.at_site(name, None, arguments, span);
        self.is_in_call = was_in_call;
        written
    }

    fn step(&mut self, step: &Step) -> Result<()> {
        self.at_site(APPLY, Some(step.operation), &step.arguments, &step.span)
    }

    fn at_site(
        &mut self,
        name: &str,
        operation: Option<Operation>,
        arguments: &Arguments,
        span: &Range<usize>,
    ) -> Result<()> {
        self.add(&format!("{name}({SITE}={}", self.sites.len()), span);
        self.sites.push(Site {
            span: span.clone(),
            operation,
            is_conditional: self.is_conditional,
        });
        for (name, value) in arguments {
            let is_nested =
                operation.is_none() && matches!(value.form, Form::List(_) | Form::Map(_));
            // Tera reads lists only two deep.
            match is_nested.then(|| yaml(value)).flatten() {
                Some(yaml) => self.add(&format!(", {name} = {}", in_quotes(&yaml)), &value.span),
                None => self.after(&format!(", {name} ="), value)?,
            }
        }
        self.add(")", span);
        Ok(())
    }

    fn entry(&mut self, entry: &Entry) -> Result<()> {
        match entry {
            Entry::Item(value) => self.node(value),
            Entry::Spread(value) => self.after("...", value),
            Entry::Keyed(key, value) => {
                let is_bare = key.kind == Kind::Number || matches!(key.text, "true" | "false");
                let key = if is_bare { key.text.to_owned() } else { self.quoted(key.text) };
                self.after(&format!("{key} :"), value)
            }
        }
    }

    fn component(
        &mut self,
        name: &str,
        entries: &[Entry],
        closer: &str,
        span: &Range<usize>,
    ) -> Result<()> {
        self.add(&format!("< {name}"), span);
        for entry in entries {
            match entry {
                Entry::Keyed(key, value) => self.after(&format!("{} = {{", key.text), value)?,
                Entry::Spread(value) | Entry::Item(value) => self.after("{ ...", value)?,
            }
            self.add("}", span);
        }
        self.add(closer, span);
        Ok(())
    }

    /// Values, each after its words, and then a closing bracket.
    fn group<const N: usize>(
        &mut self,
        parts: [(&str, &Node); N],
        span: &Range<usize>,
    ) -> Result<()> {
        parts.into_iter().try_for_each(|(words, value)| self.after(words, value))?;
        self.add(")", span);
        Ok(())
    }

    fn bracketed<T>(
        &mut self,
        [opener, closer]: [&str; 2],
        items: &[T],
        span: &Range<usize>,
        write: impl FnMut(&mut Self, &T) -> Result<()>,
    ) -> Result<()> {
        self.add(opener, span);
        self.each(items, ",", span, write)?;
        self.add(closer, span);
        Ok(())
    }

    fn each<T>(
        &mut self,
        items: &[T],
        separator: &str,
        span: &Range<usize>,
        mut write: impl FnMut(&mut Self, &T) -> Result<()>,
    ) -> Result<()> {
        items.iter().enumerate().try_for_each(|(index, item)| {
            self.add(if index == 0 { "" } else { separator }, span);
            write(self, item)
        })
    }

    fn after(&mut self, words: &str, value: &Node) -> Result<()> {
        self.add(words, &value.span);
        self.node(value)
    }

    /// Tokens stay apart, so that the braces of two maps do not end the tag.
    fn add(&mut self, text: &str, source: &Range<usize>) {
        self.add_source(text, source.clone());
        self.text.push(' ');
    }

    /// Text in the quotes that Tera reads.
    fn quoted(&self, token: &str) -> String {
        let is_teras = !self.is_in_call && token.starts_with(['"', '\'', '`']);
        if is_teras { token.to_owned() } else { in_quotes(&unquoted(token)) }
    }

    /// The span in the source of what stands at this byte of the text.
    pub fn source_span(&self, at: usize) -> Range<usize> {
        let next = self.tokens.partition_point(|(start, _)| *start <= at);
        self.tokens.get(next.saturating_sub(1)).map_or(0..0, |(_, span)| span.clone())
    }

    /// Makes the tag at this byte of the text print an unknown value, so that the rest can run.
    /// It is false if no tag that prints is there.
    pub fn drop_tag_at(&mut self, at: usize) -> bool {
        let Some(index) = self.printing.iter().rposition(|span| span.contains(&at)) else {
            return false;
        };
        let (span, unknown) = (self.printing.remove(index), piece::handle(piece::UNKNOWN));
        let padding = " ".repeat(span.len() - unknown.len() - 4);
        self.text.replace_range(span, &format!("{unknown}{{#{padding}#}}"));
        true
    }
}
