//! Tells a chapter of a LaTeX thesis from a whole paper, and finds the way to it from the main file.

use std::path::{Path, PathBuf};

use crate::base::input;
use crate::base::path::resolved;

/// How many folders above a chapter its main file is sought.
const MAX_FOLDERS: usize = 4;
const MAX_MEGABYTES: u64 = 20;

/// `None` for a whole paper, and otherwise what keeps the labels of the file `to` apart from others'.
pub fn label_prefix(text: &str, to: &Path) -> Option<String> {
    if text.contains(r"\documentclass") {
        return included(text).next().map(|_| String::new());
    }
    let name = to.with_extension("").to_string_lossy().into_owned();
    let steps = Vec::from_iter(name.rsplit(['/', '\\']).take(2));
    let words =
        steps.into_iter().rev().flat_map(|step| step.split(|c: char| !c.is_ascii_alphanumeric()));
    Some(words.filter(|word| !word.is_empty()).map(|word| word.to_owned() + "-").collect())
}

/// The folder by which a main file, near the chapter or its source, includes it. LaTeX looks for
/// figures from the main file's folder.
pub fn folder_from_main(to: &Path, source: &Path) -> Option<PathBuf> {
    let [to, source] = [resolved(to).ok()?, resolved(source).ok()?];
    let folders =
        [&to, &source].into_iter().flat_map(|file| file.ancestors().skip(1).take(MAX_FOLDERS));
    let files = folders.flat_map(Path::read_dir).flatten().flatten().map(|entry| entry.path());
    files.filter(|file| file.is_file() && file.extension().is_some_and(|it| it == "tex")).find_map(
        |file| {
            let bytes = input::peek(&file, MAX_MEGABYTES).ok()?;
            let text = String::from_utf8_lossy(&bytes);
            let is_chapter =
                |name: &&Path| to.with_extension("").ends_with(name.with_extension(""));
            included(&text).map(Path::new).find(is_chapter)?.parent().map(Path::to_owned)
        },
    )
}

fn included(text: &str) -> impl Iterator<Item = &str> {
    let after_each =
        [r"\input{", r"\include{"].into_iter().flat_map(|command| text.split(command).skip(1));
    after_each.filter_map(|rest| Some(rest.split_once('}')?.0.trim().trim_start_matches("./")))
}
