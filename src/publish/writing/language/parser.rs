//! Reads the tokens of a tag by Tera's grammar. An error has its span in the tag's source.

use std::ops::Range;

use super::names::{self, FILTERS, Known, Reads, TESTS};
use super::operation::{Operation, Operator};
use super::tags::{Kind, Tag, Token};
use super::tree::{Arguments, Entry, Form, Node, Step};
use crate::base::diagnostic::{Error, Result, excerpt};

pub const SYNTAX_HELP: &str =
    "a tag reads `{{ name | filter(key=…) }}`; to show braces, put them in code or in `{% raw %}`";

/// Tera's own limits on the brackets inside one another, and on the operations in a row.
const MAX_DEPTH: usize = 40;
const MAX_STEPS: usize = 256;

/// How tightly these bind, beside the operators.
const OR: u8 = 1;
const AND: u8 = 3;
const NOT: u8 = 5;
const PIPE: u8 = 17;
const SIGN: u8 = 20;

pub struct Parser<'t, 'a> {
    tag: &'t Tag<'a>,
    next: usize,
    depth: usize,
    steps: usize,
}

impl<'t, 'a> Parser<'t, 'a> {
    /// It starts at the token with this index.
    pub fn new(tag: &'t Tag<'a>, next: usize) -> Self {
        Self { tag, next, depth: 0, steps: 0 }
    }

    /// Reads all the rest of the tag with `read`.
    pub fn all<T>(mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let value = read(&mut self)?;
        if self.peek().is_empty() { Ok(value) } else { Err(self.expected("the end of the tag")) }
    }

    pub fn expression(&mut self) -> Result<Node<'a>> {
        self.tighter_than(0)
    }

    /// `upper | trim`
    pub fn filters(&mut self) -> Result<Vec<Step<'a>>> {
        let mut filters = vec![self.step("filter", FILTERS, Operation::Filter)?];
        while self.take("|") {
            filters.push(self.step("filter", FILTERS, Operation::Filter)?);
        }
        Ok(filters)
    }

    /// What follows a component's `<`, as far as its `>`.
    pub fn component(&mut self, is_closed: bool) -> Result<(String, Vec<Entry<'a>>)> {
        let (mut name, mut entries) = (self.name()?.text.to_owned(), Vec::new());
        while self.take(".") {
            name = format!("{name}.{}", self.name()?.text);
        }
        while !matches!(self.peek(), "/" | ">") {
            if self.take("{") {
                self.need("...")?;
                entries.push(Entry::Spread(self.closed_by("}")?));
                continue;
            }
            let key = self.name()?;
            let value = match self.take("=") {
                false => Node { form: Form::Path(key.text.to_owned()), span: key.span() },
                true if self.take("{") => self.closed_by("}")?,
                true => self.operand()?,
            };
            entries.push(Entry::Keyed(key, value));
        }
        if is_closed {
            self.need("/")?;
        }
        self.need(">").map(|()| (name, entries))
    }

    /// An expression whose operators all bind at least as tightly as `least`.
    fn tighter_than(&mut self, least: u8) -> Result<Node<'a>> {
        self.depth += 1;
        let has_sign = self.peek() == "-";
        let mut left = self.operand()?;
        for position in 0.. {
            let (word, span) = (self.peek(), self.span());
            let operator = Operator::starting_with(word);
            let binding = match word {
                "if" => 0,
                "or" => OR,
                "and" => AND,
                "is" => NOT,
                "|" => PIPE,
                "[" | "?[" | "." | "?." => u8::MAX,
                _ if let Some((_, binding)) = operator => binding,
                _ => break,
            };
            if binding < least {
                break;
            }
            if word == "**" && has_sign && position == 0 {
                let error = Error::new("a minus sign before a power can be read in two ways");
                return Err(error.help("write `-(a ** 2)` or `(-a) ** 2`").at(left.span));
            }
            (self.next, self.steps) = (self.next + 1, self.steps + 1);
            left = match operator {
                Some((operator, _)) => self.operator(left, operator, binding, span)?,
                None => self.continued(left, word, binding, span)?,
            };
            self.check_size()?;
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operator(
        &mut self,
        left: Node<'a>,
        operator: Operator,
        binding: u8,
        span: Range<usize>,
    ) -> Result<Node<'a>> {
        if operator == Operator::NotIn {
            self.need("in")?;
        }
        // Only a power groups from the right.
        let right = self.tighter_than(binding + u8::from(operator != Operator::Power))?;
        let is_text = |side: &Node| {
            matches!(side.form, Form::Apply(_, Step { operation: Operation::Filter(filter), .. })
                if filter.reads == Reads::Format && filter.name != "plain")
        };
        if operator.needs_numbers() && (is_text(&left) || is_text(&right)) {
            return Err(super::values::formatted().at(span));
        }
        let (operation, arguments) = (Operation::Operator(operator), vec![("right", right)]);
        Ok(left.then(Step { operation, arguments, span }))
    }

    /// `left`, and what follows the `word` after it.
    fn continued(
        &mut self,
        left: Node<'a>,
        word: &'a str,
        binding: u8,
        span: Range<usize>,
    ) -> Result<Node<'a>> {
        let is_optional = word.starts_with('?');
        let form = match word {
            "if" => {
                let condition = self.closed_by("else")?.through(Operation::Truth);
                Form::Choice(Box::new([left, condition, self.expression()?]))
            }
            "or" | "and" => {
                let right = self.tighter_than(binding + 1)?;
                Form::Logic(Box::new(left.through(Operation::Truth)), word, Box::new(right))
            }
            "is" if self.take("not") => {
                Form::Not(Box::new(left.then(self.step("test", TESTS, Operation::Test)?)))
            }
            "is" => return Ok(left.then(self.step("test", TESTS, Operation::Test)?)),
            "|" => return Ok(left.then(self.step("filter", FILTERS, Operation::Filter)?)),
            "[" | "?[" => return Ok(left.then(self.subscript(is_optional, span.start)?)),
            _ => {
                let field = self.name()?;
                if let Form::Path(path) = &left.form {
                    let form = Form::Path(format!("{path}{word}{}", field.text));
                    return Ok(Node { form, span: self.since(left.span.start) });
                }
                let arguments = vec![("key", Node { form: Form::Text(field.text), span })];
                let operation = Operation::Index { is_optional };
                return Ok(left.then(Step { operation, arguments, span: field.span() }));
            }
        };
        Ok(Node { form, span })
    }

    fn operand(&mut self) -> Result<Node<'a>> {
        self.check_size()?;
        let is_operand = |token: &&Token| match token.kind {
            Kind::Name | Kind::Number | Kind::Quoted => true,
            Kind::Sign | Kind::Foreign => matches!(token.text, "(" | "[" | "{" | "<" | "-" | "+"),
        };
        let token = self.tag.tokens.get(self.next).filter(is_operand);
        let token = *token.ok_or_else(|| self.expected("a value"))?;
        self.next += 1;
        let form = match (token.kind, token.text) {
            (Kind::Number, digits) => Form::Number(digits),
            (Kind::Quoted, text) => Form::Text(text),
            (_, "not") => Form::Not(Box::new(self.tighter_than(NOT)?.through(Operation::Truth))),
            (_, sign @ ("-" | "+")) => {
                let operator = if sign == "-" { Operator::Subtract } else { Operator::Add };
                let zero = Node { form: Form::Number("0"), span: token.span() };
                return self.operator(zero, operator, SIGN, token.span());
            }
            (_, "(") => return self.closed_by(")"),
            (_, "[") => self.list()?,
            (_, "{") => Form::Map(self.separated("}", Self::keyed)?),
            (_, "<") => {
                self.component(true).map(|(name, entries)| Form::Component(name, entries))?
            }
            _ if self.take("(") => Form::Call(token, self.arguments()?),
            (_, name) => Form::Path(name.to_owned()),
        };
        Ok(Node { form, span: self.since(token.start) })
    }

    fn list(&mut self) -> Result<Form<'a>> {
        let mut loop_form = None;
        let entries = self.separated("]", |parser| {
            if parser.take("...") {
                return Ok(Some(Entry::Spread(parser.expression()?)));
            }
            let item = parser.expression()?;
            if !parser.take("for") {
                return Ok(Some(Entry::Item(item)));
            }
            loop_form = Some(parser.comprehension(item)?);
            Ok(None)
        })?;
        match loop_form {
            Some(_) if entries.len() > 1 => Err(self.expected("only a loop in these brackets")),
            Some(form) => Ok(form),
            None => Ok(Form::List(entries.into_iter().flatten().collect())),
        }
    }

    fn comprehension(&mut self, item: Node<'a>) -> Result<Form<'a>> {
        let mut names = self.name()?.text.to_owned();
        if self.take(",") {
            names = format!("{names}, {}", self.name()?.text);
        }
        self.need("in")?;
        let over = Box::new(self.tighter_than(OR)?.through(Operation::Items));
        let condition = self.take("if").then(|| self.tighter_than(OR)).transpose()?;
        let condition = condition.map(|node| Box::new(node.through(Operation::Truth)));
        Ok(Form::Comprehension { item: Box::new(item), names, over, condition })
    }

    fn keyed(&mut self) -> Result<Entry<'a>> {
        if self.take("...") {
            return Ok(Entry::Spread(self.expression()?));
        }
        let key = self.tag.tokens.get(self.next);
        let key = key.filter(|key| matches!(key.kind, Kind::Name | Kind::Number | Kind::Quoted));
        let key = *key.ok_or_else(|| self.expected("a key"))?;
        self.next += 1;
        self.need(":")?;
        Ok(Entry::Keyed(key, self.expression()?))
    }

    /// What follows a `[` that starts at this byte.
    fn subscript(&mut self, is_optional: bool, start: usize) -> Result<Step<'a>> {
        let (mut arguments, mut operation) = (Vec::new(), Operation::Index { is_optional });
        for (position, name) in ["start", "end", "step"].into_iter().enumerate() {
            if !(self.peek() == ":" || self.peek() == "]" && position > 0) {
                arguments.push((name, self.expression()?));
            }
            if !self.take(":") {
                break;
            }
            operation = Operation::Slice { is_optional };
        }
        self.need("]")?;
        if let (Operation::Index { .. }, [(name, _)]) = (operation, &mut arguments[..]) {
            *name = "key";
        }
        Ok(Step { operation, arguments, span: self.since(start) })
    }

    /// A filter or a test, with its arguments.
    fn step(
        &mut self,
        what: &str,
        list: &'static [Known],
        operation: fn(&'static Known) -> Operation,
    ) -> Result<Step<'a>> {
        let name = self.name()?;
        let known = names::find(what, name.text, list).map_err(|error| error.at(name.span()))?;
        let arguments = if self.take("(") { self.arguments()? } else { Vec::new() };
        let span = self.since(name.start);
        for (argument, _) in &arguments {
            known.check_argument(argument).map_err(|error| error.at(span.clone()))?;
        }
        Ok(Step { operation: operation(known), arguments, span })
    }

    fn arguments(&mut self) -> Result<Arguments<'a>> {
        self.separated(")", |parser| {
            if parser.tag.word(parser.next + 1) != "=" {
                let help = "each argument has a name, as in `lines(board=\"3^3\")`";
                return Err(parser.expected("a name and `=`").help(help));
            }
            let name = parser.name()?.text;
            parser.next += 1;
            Ok((name, parser.expression()?))
        })
    }

    /// Items with commas between them, as far as `closer`.
    fn separated<T>(
        &mut self,
        closer: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let (mut items, steps) = (Vec::new(), self.steps);
        while !self.take(closer) {
            items.push(item(self)?);
            self.steps = steps;
            if !self.take(",") && self.peek() != closer {
                return Err(self.expected(&format!("`,` or `{closer}`")));
            }
        }
        Ok(items)
    }

    fn closed_by(&mut self, closer: &str) -> Result<Node<'a>> {
        let inside = self.expression()?;
        self.need(closer).map(|()| inside)
    }

    fn check_size(&self) -> Result<()> {
        match self.depth > MAX_DEPTH || self.steps > MAX_STEPS {
            true => Err(Error::new("this expression is too complex")
                .help("give a part of it a name, with `set`")
                .at(self.span())),
            false => Ok(()),
        }
    }

    fn name(&mut self) -> Result<Token<'a>> {
        let name = self.tag.tokens.get(self.next).filter(|token| token.kind == Kind::Name);
        let name = *name.ok_or_else(|| self.expected("a name"))?;
        self.next += 1;
        Ok(name)
    }

    fn peek(&self) -> &'a str {
        self.tag.word(self.next)
    }

    fn take(&mut self, word: &str) -> bool {
        let is_next = self.peek() == word;
        self.next += usize::from(is_next);
        is_next
    }

    fn need(&mut self, word: &str) -> Result<()> {
        if self.take(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    /// Of the next token, or else of the tag's closer.
    fn span(&self) -> Range<usize> {
        let end = self.tag.span.end;
        self.tag.tokens.get(self.next).map_or(end - 2..end, Token::span)
    }

    /// From this byte to the end of what has been read.
    fn since(&self, start: usize) -> Range<usize> {
        start..self.tag.tokens[self.next - 1].span().end
    }

    fn expected(&self, what: &str) -> Error {
        let found = match self.peek() {
            "" => "the end of the tag".to_owned(),
            word => format!("`{}`", excerpt(word)),
        };
        Error::new(format!("expected {what}, and found {found}")).help(SYNTAX_HELP).at(self.span())
    }
}
