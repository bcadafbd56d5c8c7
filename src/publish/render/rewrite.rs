//! Puts a user's templates into the language of documents, so that their arithmetic is exact.

use tera::{Kwargs, State, Tera, TeraResult, Value};

use super::quoting::{Quoting, Scanner};
use crate::base::diagnostic::{Error, Result, Source};
use crate::publish::writing::language::names::{FILTERS, Reads};
use crate::publish::writing::language::operation::Operation;
use crate::publish::writing::language::tags::{Delimiters, Tag};
use crate::publish::writing::language::template::Site;
use crate::publish::writing::language::template::{APPLY, SITE, Template};
use crate::publish::writing::language::values::Values;

/// The sites of all the templates of one engine.
#[derive(Default)]
pub struct Sites {
    sites: Vec<Site>,
    /// For each of them, how its file quotes text there.
    quotings: Vec<Quoting>,
}

impl Sites {
    /// The source that Tera runs in place of the template of this name.
    pub fn rewrite(&mut self, name: &str, source: &Source, marks: Delimiters) -> Result<Template> {
        let (text, mut template) = (&*source.text, Template::new(marks, &[]));
        let (mut scanner, mut copied, mut next) = (Scanner::of_file(name), 0, 0);
        template.sites = std::mem::take(&mut self.sites);
        for (start, _) in text.match_indices(&marks.printing[0][..1]) {
            let pairs = [marks.printing, marks.statement, marks.comment];
            let pair = pairs.into_iter().find(|pair| text[start..].starts_with(pair[0]));
            let Some(pair @ [_, closer]) = pair.filter(|_| start >= next) else { continue };
            let unclosed = |closer: &str| {
                let error = Error::new(format!("this is never closed with `{closer}`"));
                error.help("check its quotes").at(start..start + 2).within(source)
            };
            scanner.read(&text[next..start]);
            if pair == marks.comment {
                next = start + text[start..].find(closer).ok_or_else(|| unclosed(closer))? + 2;
                continue;
            }
            let tag = Tag::read_between(marks, text, start).ok_or_else(|| unclosed(closer))?;
            if tag.is_statement && tag.word(0) == "raw" {
                let end = tag.end_of_raw(marks, text).ok_or_else(|| unclosed("endraw"))?;
                scanner.read(&text[tag.span.end..end.span.start]);
                next = end.span.end;
                continue;
            }
            template.add_source(&text[copied..start], copied..start);
            template.add_tag(&tag, false);
            (copied, next) = (tag.span.end, tag.span.end);
            self.quotings.resize(template.sites.len(), scanner.at_tag(&text[next..]));
        }
        template.add_source(&text[copied..], copied..text.len());
        self.sites = std::mem::take(&mut template.sites);
        let errors = template.errors.drain(..).map(|error| error.within(source));
        errors.reduce(Error::and).map_or(Ok(()), Err).map(|()| template)
    }

    pub fn register(self, tera: &mut Tera) {
        // The built-in templates are not rewritten, and ask for these by name.
        for filter in FILTERS.iter().filter(|filter| filter.reads == Reads::Format) {
            tera.register_filter(
                filter.name,
                move |value: &Value, given: Kwargs, state: &State| {
                    for_tera(Values::of_template().apply(
                        Operation::Filter(filter),
                        value,
                        &given,
                        state,
                    ))
                },
            );
        }
        tera.register_filter(APPLY, move |value: &Value, given: Kwargs, state: &State| {
            let site = given.must_get::<usize>(SITE)?;
            match self.sites.get(site).and_then(|site| site.operation) {
                Some(operation) => {
                    for_tera(self.quotings[site].apply(operation, value, &given, state))
                }
                None => Ok(value.clone()),
            }
        });
    }
}

fn for_tera(outcome: Result<Value>) -> TeraResult<Value> {
    outcome.map_err(|error| tera::Error::message(error.in_a_row()))
}
