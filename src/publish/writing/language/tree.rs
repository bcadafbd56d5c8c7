//! An expression as a tree.

use std::ops::Range;

use super::operation::Operation;
use super::tags::{Token, in_quotes, unquoted};

pub struct Node<'a> {
    pub form: Form<'a>,
    /// What an error in it points at.
    pub span: Range<usize>,
}

pub enum Form<'a> {
    Number(&'a str),
    /// With its quotation marks.
    Text(&'a str),
    /// A variable and its fields, or a word such as `true`.
    Path(String),
    List(Vec<Entry<'a>>),
    Map(Vec<Entry<'a>>),
    /// `[item for names in over if condition]`
    Comprehension {
        item: Box<Node<'a>>,
        names: String,
        over: Box<Node<'a>>,
        condition: Option<Box<Node<'a>>>,
    },
    Call(Token<'a>, Arguments<'a>),
    Component(String, Vec<Entry<'a>>),
    Apply(Box<Node<'a>>, Step<'a>),
    /// `and` or `or`, between its sides.
    Logic(Box<Node<'a>>, &'a str, Box<Node<'a>>),
    Not(Box<Node<'a>>),
    /// What it is if the condition holds, the condition, and what it is otherwise.
    Choice(Box<[Node<'a>; 3]>),
}

pub type Arguments<'a> = Vec<(&'a str, Node<'a>)>;

/// An operation, less the value that it is applied to.
pub struct Step<'a> {
    pub operation: Operation,
    pub arguments: Arguments<'a>,
    pub span: Range<usize>,
}

/// A part of a list, a map or a component.
pub enum Entry<'a> {
    Item(Node<'a>),
    Keyed(Token<'a>, Node<'a>),
    /// `...value`
    Spread(Node<'a>),
}

impl<'a> Node<'a> {
    pub fn then(self, step: Step<'a>) -> Self {
        Self { span: step.span.clone(), form: Form::Apply(Box::new(self), step) }
    }

    /// It goes through an operation that has no arguments.
    pub fn through(self, operation: Operation) -> Self {
        let span = self.span.clone();
        self.then(Step { operation, arguments: Vec::new(), span })
    }
}

/// A value as YAML, if it is only numbers and text.
pub fn yaml(node: &Node) -> Option<String> {
    let entry = |entry: &Entry| match entry {
        Entry::Item(value) => yaml(value),
        Entry::Keyed(key, value) => Some(format!("{}: {}", key.text, yaml(value)?)),
        Entry::Spread(_) => None,
    };
    let all =
        |entries: &[Entry]| Some(entries.iter().map(entry).collect::<Option<Vec<_>>>()?.join(", "));
    match &node.form {
        Form::Number(digits) => Some((*digits).to_owned()),
        Form::Text(text) => Some(in_quotes(&unquoted(text))),
        Form::List(entries) => Some(format!("[{}]", all(entries)?)),
        Form::Map(entries) => Some(format!("{{{}}}", all(entries)?)),
        _ => None,
    }
}
