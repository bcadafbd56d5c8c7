//! Rewrites an author's tags as the template that Tera runs.
//!
//! Tera has no big numbers, so whatever looks into a value is sent through a filter of ours:
//!
//! | the author's | Tera's |
//! |---|---|
//! | `{{ x }}` | `{{ (x) \| _print }}` |
//! | `x + y` | `x \| _operate(sign="+", right=y)` |
//! | `x \| upper` | `x \| _prepare(name="upper") \| upper` |
//!
//! Each of our filters and functions is also given `_at`, the number of its [`Site`].

use std::ops::Range;

use super::names;
use super::piece::{self, HIDDEN_BRACE};
use super::problems::MAX_ERRORS;
use super::tags::{Kind, Tag, Token};
use crate::base::diagnostic::Error;
use crate::publish::numbers;

const TERA_FUNCTIONS: [&str; 3] = ["range", "throw", "super"];
/// What ends every operator to its left, as far back as the nearest bracket.
const SEPARATORS: [&str; 8] = [",", ":", "=", "and", "or", "if", "else", "for"];

/// Where a call, a filter or an operator stands in the source.
#[derive(Clone, Default)]
pub struct Site {
    pub span: Range<usize>,
    /// Whether an `if` may pass over it.
    pub is_conditional: bool,
}

#[derive(Default)]
pub struct Template {
    pub text: String,
    pub sites: Vec<Site>,
    /// Unknown names, with their spans in the source.
    pub errors: Vec<Error>,
    /// Whether an `if` may pass over a call that names a figure, a table or a claim.
    pub has_conditional_names: bool,
    /// Where each token starts in the text, and its span in the source.
    tokens: Vec<(usize, Range<usize>)>,
    /// The span in the text of each tag that prints.
    printing: Vec<Range<usize>>,
    open_ifs: usize,
}

/// The inside of a pair of brackets.
#[derive(Default)]
struct Group {
    /// How tightly each operator binds whose right side is still being written.
    operators: Vec<u8>,
    /// Whether it is among the arguments of one of our functions.
    is_in_call: bool,
    /// Whether the next `in` belongs to a `for`.
    is_loop: bool,
    /// Whether it holds an index, as in `list[2]`.
    is_index: bool,
}

/// Tera's own order.
fn binding(operator: &str) -> Option<u8> {
    match operator {
        "in" | "not in" | "is" => Some(1),
        "==" | "!=" | "<" | "<=" | ">" | ">=" => Some(2),
        "+" | "-" => Some(3),
        "*" | "/" | "//" | "%" | "~" => Some(4),
        "**" => Some(5),
        _ => None,
    }
}

impl Template {
    /// Adds the author's text, which starts at this byte of the source.
    pub fn add_text(&mut self, text: &str, start: usize) {
        if !text.is_empty() {
            self.text += &piece::mark(start);
            self.text += &text.replace('{', HIDDEN_BRACE);
        }
    }

    pub fn refuse(&mut self, error: Error) {
        self.errors.push(error);
    }

    /// Whether more would not be shown.
    pub fn has_enough_errors(&self) -> bool {
        self.errors.len() > MAX_ERRORS
    }

    /// With `is_whole`, even typed text is printed as one piece.
    pub fn add_tag(&mut self, tag: &Tag, is_whole: bool) {
        if tag.is_statement {
            return self.add_statement(tag);
        }
        self.text += &piece::mark(tag.span.start);
        let (start, errors) = (self.text.len(), self.errors.len());
        self.add("{{ (", tag.span.clone());
        self.add_expression(tag);
        let first = tag.tokens.first().map_or(tag.span.start, |token| token.start);
        let at = self.site(first..tag.tokens.last().map_or(first, |token| token.span().end), tag);
        let closer = tag.span.end - 2..tag.span.end;
        self.add(&format!(") | _print({at}, whole={is_whole}) }}}}"), closer);
        self.printing.push(start..self.text.len());
        if self.errors.len() > errors {
            self.drop_tag_at(start);
        }
    }

    fn add_statement(&mut self, tag: &Tag) {
        match tag.word(0) {
            "if" => self.open_ifs += 1,
            "endif" => self.open_ifs = self.open_ifs.saturating_sub(1),
            "include" | "extends" => self.errors.push(
                Error::new("a document cannot read other files")
                    .help("paste the text in; `templates` changes the page around it")
                    .at(tag.tokens[0].span()),
            ),
            _ => {}
        }
        self.add("{%", tag.span.clone());
        self.add_expression(tag);
        if tag.word(0) == "for" {
            let at = self.site(tag.span.clone(), tag);
            self.add(&format!("| _prepare({at}, name=\"for\")"), tag.span.clone());
        }
        self.add("%}", tag.span.end - 2..tag.span.end);
    }

    fn add_expression(&mut self, tag: &Tag) {
        let (mut groups, mut follows_operand, mut index) = (vec![Group::default()], false, 0);
        // A component's `<`, `/` and `>` are no operators.
        let mut has_component = tag.is_statement && tag.word(0) == "component";
        while let (Some(&token), Some(group)) = (tag.tokens.get(index), groups.last_mut()) {
            let before = index.checked_sub(1).map_or("", |index| tag.word(index));
            let is_field = matches!(before, "." | "?.") || tag.word(index + 1) == "=";
            let word = match token.text {
                _ if is_field && token.kind == Kind::Name => "",
                "not" if follows_operand && tag.word(index + 1) == "in" => "not in",
                word => word,
            };
            has_component |= matches!(word, "<" | "</") && !follows_operand;
            let is_keyword = tag.is_statement && index == 0 || word == "not";
            let was_after_operand = std::mem::take(&mut follows_operand);
            match word {
                "(" | "[" | "?[" | "{" => {
                    if let Some(last) = literal_end(tag, index).filter(|_| group.is_in_call) {
                        // YAML reads more than Tera does, such as `{z: 0}` and lists three deep.
                        let words = (index..=last).map(|index| tag.word(index));
                        let yaml = words.collect::<Vec<_>>().join(" ");
                        self.add(&quoted(&yaml, false), token.span());
                        (index, follows_operand) = (last + 1, true);
                        continue;
                    }
                    let is_ours = word == "(" && is_ours(tag, index - usize::from(index > 0));
                    let is_in_call = group.is_in_call || is_ours && before_is_function(tag, index);
                    let is_index = word == "?[" || word == "[" && was_after_operand;
                    groups.push(Group { is_in_call, is_index, ..Group::default() });
                    self.add(word, token.span());
                    if is_ours {
                        let end =
                            tag.partner(index).map_or(tag.span.end, |at| tag.tokens[at].start + 1);
                        let at = self.site(tag.tokens[index - 1].start..end, tag);
                        self.add(&format!("{at},"), token.span());
                    }
                }
                ")" | "]" | "}" => {
                    self.close(group, 0, token);
                    if group.is_index && was_after_operand {
                        self.add_preparation("|", "[…]", "", token, tag);
                    }
                    groups.truncate((groups.len() - 1).max(1));
                    self.add(word, token.span());
                    follows_operand = true;
                }
                "in" if std::mem::take(&mut group.is_loop) => self.add(word, token.span()),
                _ if let Some(binding) =
                    binding(word).filter(|_| was_after_operand && !has_component) =>
                {
                    // Only `**` groups from the right.
                    self.close(group, binding + u8::from(word == "**"), token);
                    if word == "is" {
                        let test = tag.word(index + 1 + usize::from(tag.word(index + 1) == "not"));
                        self.add_preparation("|", test, "is", token, tag);
                    } else {
                        let at = self.site(token.span(), tag);
                        self.add(
                            &format!("| _operate({at}, sign=\"{word}\", right="),
                            token.span(),
                        );
                        group.operators.push(binding);
                        index += usize::from(word == "not in");
                    }
                }
                _ if SEPARATORS.contains(&word) || is_keyword => {
                    self.close(group, if word == "not" { u8::MAX } else { 0 }, token);
                    group.is_loop |= word == "for";
                    self.add(token.text, token.span());
                }
                _ => {
                    follows_operand = token.kind != Kind::Sign;
                    match token.kind {
                        Kind::Quoted => {
                            self.add(&requoted(token.text, group.is_in_call), token.span())
                        }
                        Kind::Name if !is_field && !has_component => self.add_name(tag, index),
                        _ => self.add(token.text, token.span()),
                    }
                }
            }
            index += 1;
        }
        if let (Some(group), Some(&last)) = (groups.first_mut(), tag.tokens.last()) {
            self.close(group, 0, last);
        }
    }

    /// A variable, or the name of a function, a filter or a test.
    fn add_name(&mut self, tag: &Tag, index: usize) {
        let token = tag.tokens[index];
        let known = match role(tag, index) {
            Role::Variable => return self.add(token.text, token.span()),
            Role::Function => ("function", [names::functions(), &TERA_FUNCTIONS].concat()),
            Role::Test => ("test", names::tests().collect()),
            Role::Filter => {
                let ours = numbers::FORMATS.map(|(name, _)| name).into_iter().chain(["path"]);
                ("filter", ours.chain(numbers::COMPARISONS).chain(names::filters()).collect())
            }
        };
        if !known.1.contains(&token.text) {
            self.errors.push(Error::unknown(known.0, token.text, &known.1).at(token.span()));
        }
        match role(tag, index) {
            Role::Filter if !is_ours(tag, index) => {
                self.add_preparation("", token.text, &format!("| {}", token.text), token, tag)
            }
            Role::Filter if tag.word(index + 1) != "(" => {
                let at = self.site(token.span(), tag);
                self.add(&format!("{}({at})", token.text), token.span())
            }
            _ => self.add(token.text, token.span()),
        }
    }

    fn add_preparation(&mut self, before: &str, name: &str, after: &str, token: Token, tag: &Tag) {
        let (at, name) = (self.site(token.span(), tag), quoted(name, false));
        self.add(&format!("{before} _prepare({at}, name={name}) {after}"), token.span());
    }

    /// Ends the operators that bind at least this tightly.
    fn close(&mut self, group: &mut Group, binding: u8, token: Token) {
        while group.operators.pop_if(|open| *open >= binding).is_some() {
            self.add(")", token.span());
        }
    }

    fn add(&mut self, text: &str, source: Range<usize>) {
        self.tokens.push((self.text.len(), source));
        self.text += text;
        // Tokens stay apart, so that the braces of two maps do not end the tag.
        self.text += if text.ends_with("%}") || text.ends_with("}}") { "" } else { " " };
    }

    /// Notes a site, and gives the argument that names it.
    fn site(&mut self, span: Range<usize>, tag: &Tag) -> String {
        let mut words = tag.tokens.iter().map(|token| token.text);
        let is_conditional =
            self.open_ifs > 0 || words.any(|word| matches!(word, "if" | "and" | "or"));
        let mut words = tag.tokens.iter().map(|token| token.text);
        self.has_conditional_names |=
            is_conditional && words.any(|word| names::OF_THE_PAGE.contains(&word));
        self.sites.push(Site { span, is_conditional });
        format!("_at={}", self.sites.len() - 1)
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

#[derive(PartialEq)]
enum Role {
    Variable,
    Function,
    Filter,
    Test,
}

fn role(tag: &Tag, index: usize) -> Role {
    let before = |places| index.checked_sub(places).map_or("", |index| tag.word(index));
    match (before(2), before(1)) {
        (_, "|") => Role::Filter,
        ("", "filter") if tag.is_statement => Role::Filter,
        (_, "is") | ("is", "not") => Role::Test,
        _ if tag.word(index + 1) == "(" => Role::Function,
        _ => Role::Variable,
    }
}

/// Whether this token names a function or a filter that takes `_at`.
fn is_ours(tag: &Tag, index: usize) -> bool {
    let name = tag.word(index);
    match role(tag, index) {
        Role::Function => names::functions().contains(&name),
        Role::Filter => name == "path" || numbers::FORMATS.iter().any(|(known, _)| *known == name),
        Role::Variable | Role::Test => false,
    }
}

fn before_is_function(tag: &Tag, bracket: usize) -> bool {
    role(tag, bracket - 1) == Role::Function
}

/// Where the list or map that starts here ends, if it is a whole argument and holds no variable.
fn literal_end(tag: &Tag, open: usize) -> Option<usize> {
    let is_argument = matches!(tag.word(open), "[" | "{") && tag.word(open.checked_sub(1)?) == "=";
    let last = is_argument.then(|| tag.partner(open))??;
    let is_literal = |index: usize| match tag.tokens[index].kind {
        Kind::Name => tag.word(index + 1) == ":",
        Kind::Quoted => tag.word(index).starts_with(['"', '\'']) && !tag.word(index).contains('\\'),
        Kind::Number => true,
        Kind::Sign | Kind::Foreign => matches!(tag.word(index), "[" | "]" | "{" | "}" | "," | ":"),
    };
    (matches!(tag.word(last + 1), "," | ")") && (open..last).all(is_literal)).then_some(last)
}

/// A quoted token in straight quotes. In a call, a backslash is itself unless a quotation mark or
/// a backslash follows, so that `"\times"` does not gain a tab.
fn requoted(token: &str, is_in_call: bool) -> String {
    let mut characters = token.chars();
    let (opener, _) = (characters.next(), characters.next_back());
    match is_in_call || opener.is_some_and(|opener| !opener.is_ascii()) {
        true => quoted(characters.as_str(), true),
        false => token.to_owned(),
    }
}

fn quoted(text: &str, has_escapes: bool) -> String {
    let (mut quoted, mut characters) = (String::from('"'), text.chars().peekable());
    while let Some(character) = characters.next() {
        let is_escape = character == '\\' && has_escapes;
        let escaped = characters.next_if(|next| is_escape && "\"'\\".contains(*next));
        let character = escaped.unwrap_or(character);
        quoted
            .extend(matches!(character, '"' | '\\').then_some('\\').into_iter().chain([character]));
    }
    quoted + "\""
}
