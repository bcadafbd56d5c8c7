//! Parts a Markdown file into its front matter and its body, keeping the place of every byte.

use std::path::Path;

use crate::base::diagnostic::{Error, Result, Source};
use crate::base::front_matter::{self, Language};
use crate::study::plan::{Origin, Prose};

const HOST_SUFFIXES: [&str; 10] =
    ["qmd", "rmd", "mdx", "tex", "typ", "html", "htm", "rst", "adoc", "org"];
pub const USE_FILL: &str = "for a file that another tool builds, such as Hugo, Jekyll, Quarto or LaTeX, \
    use `toolkit fill SOURCE --to FILE`";

pub struct Parts<'a> {
    file: &'a Source,
    pub front_matter: Source,
    body_start: usize,
}

pub fn is_markdown(path: &Path) -> bool {
    path.extension().is_some_and(|extension| {
        ["md", "markdown"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    })
}

pub fn check_suffix(path: &Path) -> Result<()> {
    let suffix = path.extension().unwrap_or_default();
    match HOST_SUFFIXES.iter().any(|known| suffix.eq_ignore_ascii_case(known)) {
        true => {
            Err(Error::new(format!("{} is neither an experiment nor a document", path.display()))
                .help(USE_FILL))
        }
        false => Ok(()),
    }
}

pub fn has_front_matter(text: &str) -> bool {
    front_matter::find(text).is_some_and(|found| found.language == Language::Yaml)
}

pub fn split(file: &Source) -> Result<Parts<'_>> {
    let text = &*file.text;
    let parts = |end: usize, body_start| Parts {
        file,
        front_matter: Source::new(file.name.clone(), &text[..end]),
        body_start,
    };
    if text.trim().is_empty() {
        return Err(Error::new(format!("{} is empty", file.name))
            .help("`toolkit init --post` writes a document to start from"));
    }
    let Some(found) = front_matter::find(text) else { return Ok(parts(0, 0)) };
    let error = match (found.language, found.closing) {
        (Language::Yaml, Some(closing)) => return Ok(parts(closing.start, closing.end)),
        (Language::Yaml, None) => {
            Error::new("this front matter is never closed").help("end it with a row of `---`")
        }
        (Language::Toml, _) => {
            Error::new("this front matter is TOML, and a document's is YAML").help(USE_FILL)
        }
    };
    Err(error.at(found.opening).within(file))
}

impl Parts<'_> {
    /// The body, less a first heading of plain text that is the title, or can serve as one.
    pub fn body(&self, title: Option<&str>) -> (Option<String>, Prose) {
        let text = &*self.file.text;
        let rest = text[self.body_start..].trim_start_matches('\n');
        let row = rest.lines().next().unwrap_or_default();
        let heading = row.strip_prefix("# ").map(str::trim).filter(|heading| match title {
            Some(title) => title == *heading,
            None => !heading.contains(['$', '{', '*', '_', '`', '[', '\\', '&', '<']),
        });
        let start = text.len() - rest.len() + heading.map_or(0, |_| row.len());
        let blank: String =
            text[..start].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        let (source, file) =
            (Source::new(self.file.name.clone(), blank + &text[start..]), self.file.clone());
        (
            heading.map(str::to_owned),
            Prose { source, origin: Origin::new(move |error| error.within(&file)) },
        )
    }
}
