//! The built-in templates, a user's own that override them, and tera's errors at their place.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use tera::{Context, Delimiters, ErrorKind, Tera};

use super::markup::Markup;
use super::rewrite::Sites;
use crate::base::diagnostic::{Error, Result, Source};
use crate::base::input;
use crate::publish::limits::{LimitedText, check_branches, with_deep_stack};
use crate::publish::writing::language::tags;
use crate::publish::writing::language::template::Template;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
/// An override reaches the template that it replaces under this prefix.
const PREFIX: &str = "builtin/";
const EXTENSIONS: [&str; 10] =
    ["md", "html", "css", "tex", "txt", "csv", "json", "svg", "xml", "tera"];
const MAX_MEGABYTES: u64 = 2;
const MAX_PAGE_MEGABYTES: usize = 200;

/// Each built-in template: its path under `templates/`, and its text.
pub fn built_in() -> impl Iterator<Item = (&'static Path, &'static str)> {
    let files = BUILT_IN.files().chain(BUILT_IN.dirs().flat_map(Dir::files));
    files.filter_map(|file| Some((file.path(), file.contents_utf8()?)))
}

/// Templates go by their file name alone, so a user's folder may be flat or sorted by format.
fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.strip_suffix(".tera").unwrap_or(&name).to_owned()
}

/// A user's templates, by name.
#[derive(Default)]
pub struct Templates(BTreeMap<String, Source>);

impl Templates {
    /// The template files in a folder and in the folders directly inside it.
    fn paths(folder: &Path) -> Result<Vec<PathBuf>> {
        let list = |folder: &Path| {
            input::list(folder).map_err(|cause| {
                Error::new(format!("cannot read the templates in {}: {cause}", folder.display()))
                    .help("`templates` is relative to the experiment's file; `toolkit init --templates` writes a set")
            })
        };
        let mut paths = Vec::new();
        for path in list(folder)? {
            paths.extend(if path.is_dir() { list(&path)? } else { vec![path] });
        }
        paths.retain(|path| {
            path.is_file()
                && path
                    .extension()
                    .is_some_and(|extension| EXTENSIONS.iter().any(|known| extension == *known))
        });
        paths.sort();
        Ok(paths)
    }

    pub fn load(folder: &Path) -> Result<Self> {
        let mut templates = BTreeMap::new();
        for path in Self::paths(folder)? {
            if let Some(other) =
                templates.insert(name_of(&path), input::read(&path, MAX_MEGABYTES)?)
            {
                return Err(Error::new(format!(
                    "{} and {} are both the template `{}`",
                    other.name,
                    path.display(),
                    name_of(&path)
                ))
                .help("keep one"));
            }
        }
        Ok(Self(templates))
    }

    /// Templates that are pages of their own: not overrides, styles, or parts named `_…`.
    pub(super) fn own_pages(&self) -> impl Iterator<Item = &str> {
        let is_page = |name: &&str| {
            !name.starts_with('_')
                && !name.ends_with(".css")
                && built_in().all(|(path, _)| name_of(path) != *name)
        };
        self.0.keys().map(String::as_str).filter(is_page)
    }

    pub(super) fn has_html_page(&self) -> bool {
        self.own_pages().any(|name| name.ends_with(".html"))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// All the templates of one markup, ready to render.
    pub(super) fn engine(&self, markup: Markup) -> Result<Engine> {
        let built_in = built_in().map(|(path, text)| {
            (
                format!("{PREFIX}{}", name_of(path)),
                Source::new(format!("{PREFIX}{}", name_of(path)), text),
            )
        });
        let sources = built_in
            .chain(self.0.clone())
            .filter(|(name, _)| Markup::of_file(name) == markup)
            .collect();
        let marks = match markup {
            Markup::Latex => tags::Delimiters::ANGLES,
            _ => tags::Delimiters::BRACES,
        };
        let mut engine = Engine { tera: Tera::new(), sources, rewritten: BTreeMap::new() };
        let mut sites = Sites::default();
        for (name, source) in engine.sources.iter().filter(|(name, _)| !name.starts_with(PREFIX)) {
            check_branches(&source.text, marks.statement[0])
                .map_err(|error| error.within(source))?;
            engine.rewritten.insert(name.clone(), sites.rewrite(name, source, marks)?);
        }
        sites.register(&mut engine.tera);
        with_deep_stack(|| engine.prepare(markup, marks).map_err(|error| engine.locate(&error)))?;
        Ok(engine)
    }
}

pub struct Engine {
    tera: Tera,
    sources: BTreeMap<String, Source>,
    /// The users' own. The built-in ones compute nothing, so Tera runs them as they are.
    rewritten: BTreeMap<String, Template>,
}

impl Engine {
    fn prepare(&mut self, markup: Markup, marks: tags::Delimiters) -> tera::TeraResult<()> {
        let tera = &mut self.tera;
        tera.set_delimiters(Delimiters {
            block_start: marks.statement[0].into(),
            block_end: marks.statement[1].into(),
            variable_start: marks.printing[0].into(),
            variable_end: marks.printing[1].into(),
            comment_start: marks.comment[0].into(),
            comment_end: marks.comment[1].into(),
        })?;
        // Every name ends with "", so every template is escaped.
        tera.autoescape_on([""]);
        tera.set_escape_fn(markup.escaper());
        tera.set_fallback_prefixes([PREFIX])?;
        tera.add_raw_templates(self.sources.iter().map(|(name, source)| {
            (name, self.rewritten.get(name).map_or(&*source.text, |template| &template.text))
        }))
    }

    pub fn escape_with(&mut self, escape: tera::EscapeFn) {
        self.tera.set_escape_fn(escape);
    }

    pub fn render(&self, name: &str, context: &Context) -> Result<String> {
        let mut page = LimitedText::of_megabytes(MAX_PAGE_MEGABYTES);
        let outcome = self.tera.render_to(name, context, &mut page);
        let text = page.finish().ok_or_else(|| {
            Error::new(format!("the page `{name}` passes the limit of {MAX_PAGE_MEGABYTES} MB"))
                .help("shorten its template's loops, or draw fewer figures")
        })?;
        outcome.map(|()| text).map_err(|error| self.locate(&error))
    }

    fn locate(&self, error: &tera::Error) -> Error {
        let (ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report)) = error.kind()
        else {
            // Its text would go on to quote the source that Tera ran, which is not the user's.
            let text = error.to_string();
            let message = text.lines().next().unwrap_or_default().trim_start_matches("error: ");
            let names = |name: &&String| text.contains(&format!("--> {name}:"));
            let file = self.sources.keys().find(names).map(|name| &self.sources[name].name);
            let place = file.map_or_else(String::new, |file| format!("{file}: "));
            return Error::new(format!("{place}{message}")).help(
                "templates go by file name alone, and the built-in ones as in `builtin/report.md`",
            );
        };
        let span = report.span().range.clone();
        let rewritten = self.rewritten.get(report.filename());
        let span = rewritten.map_or(span.clone(), |template| template.source_span(span.start));
        let error = Error::new(report.message()).at(span);
        match self.sources.get(report.filename()) {
            Some(source) => error.within(source),
            None => error,
        }
    }
}
