//! The author's own images: where each comes from, and where it goes.

use std::path::Path;

use crate::base::diagnostic::{Error, Result, excerpt};
use crate::base::input;
use crate::publish::page::model::ImageFile;
use crate::publish::page::text::Image;
use crate::study::plan::{Format, Origin, Plan};

/// What pdflatex reads as it is. An SVG is converted.
const PRINTABLE: [&str; 4] = ["png", "jpg", "jpeg", "pdf"];
/// What only browsers show.
const OTHER_IMAGES: [&str; 8] = ["svg", "gif", "webp", "avif", "apng", "bmp", "ico", "jfif"];

/// Notes the file among `files`, unless it is on the web.
pub fn place(
    url: &str,
    description: String,
    origin: &Origin,
    plan: &Plan,
    files: &mut Vec<ImageFile>,
) -> Result<Image> {
    if url.contains("://") || url.starts_with("data:") {
        return Ok(Image { description, path: url.to_owned(), printed: None });
    }
    let source = plan.folder.join(&*percent_encoding::percent_decode_str(url).decode_utf8_lossy());
    input::note(&source);
    if !source.is_file() {
        let error = Error::new(format!("there is no image `{}`", excerpt(url)));
        return Err(error.help("its path starts from this file's folder"));
    }
    let extension = source.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_printable = PRINTABLE.contains(&&*extension);
    if !is_printable && !OTHER_IMAGES.contains(&&*extension) {
        let error = Error::new(format!("`{}` is not an image", excerpt(url)));
        return Err(error.help("link to it without the `!`, or save it as PNG, JPEG or SVG"));
    }
    if plan.writes(Format::Latex) && !is_printable && extension != "svg" {
        let error = Error::new(format!("LaTeX cannot show `{}`", excerpt(url)));
        return Err(error.help("save it as PNG, JPEG or SVG"));
    }
    let position = files.iter().position(|file| file.source == source).unwrap_or_else(|| {
        let stem = unused_stem(&source, files);
        let converted =
            (plan.writes(Format::Latex) && !is_printable).then(|| format!("{stem}.pdf"));
        files.push(ImageFile {
            source,
            path: format!("{stem}.{}", plain(&extension)),
            converted,
            origin: origin.clone(),
        });
        files.len() - 1
    });
    let ImageFile { path, converted, .. } = &files[position];
    Ok(Image {
        description,
        path: path.clone(),
        printed: Some(converted.as_ref().unwrap_or(path).clone()),
    })
}

/// The name with only the characters that are safe in a link and in LaTeX.
fn plain(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric(), "-")
}

fn unused_stem(source: &Path, files: &[ImageFile]) -> String {
    let stem =
        format!("images/{}", plain(&source.file_stem().unwrap_or_default().to_string_lossy()));
    let is_free = |stem: &String| {
        !files
            .iter()
            .any(|file| file.path.to_lowercase().starts_with(&format!("{}.", stem.to_lowercase())))
    };
    [stem.clone()]
        .into_iter()
        .chain((2..).map(|number| format!("{stem}-{number}")))
        .find(is_free)
        .unwrap_or(stem)
}
