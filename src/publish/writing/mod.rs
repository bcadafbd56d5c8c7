//! An author's text: `calls` runs its tags, and `prose` makes blocks of its Markdown.

pub mod language;

pub mod calls;

pub mod prose;
