//! Blocks in the markup of a user's own file.

use tera::Context;

use super::context;
use super::markup::{Host, Markup};
use super::spans::Writer;
use super::templates::Templates;
use crate::base::diagnostic::Result;
use crate::publish::page::model::{Block, Section};

/// The blocks of each section, by the template `_hosted` of the writer's markup.
pub fn blocks(sections: &[Section], writer: Writer, templates: &Templates) -> Result<Vec<String>> {
    let name = match writer.markup {
        _ if sections.iter().all(|section| section.blocks.is_empty()) => {
            return Ok(vec![String::new(); sections.len()]);
        }
        Markup::Html => "_hosted.html",
        Markup::Latex => "_hosted.tex",
        Markup::Markdown | Markup::Plain => "_hosted.md",
    };
    let engine = templates.engine(Markup::of_file(name))?;
    let block = |block: &Block| {
        let mut context = Context::new();
        context.insert_value("block", context::block(block, writer));
        context.insert("is_quarto", &(writer.host == Some(Host::Quarto)));
        Ok(engine.render(name, &context)?.trim().to_owned())
    };
    let section = |section: &Section| -> Result<String> {
        Ok(section.blocks.iter().map(block).collect::<Result<Vec<_>>>()?.join("\n\n"))
    };
    sections.iter().map(section).collect()
}
