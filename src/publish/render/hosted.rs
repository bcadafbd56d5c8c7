//! Blocks in the markup of a user's own file.

use tera::Context;

use super::context;
use super::markup::latex;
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
    let (mut engine, is_paper) =
        (templates.engine(Markup::of_file(name))?, writer.markup == Markup::Latex);
    if is_paper {
        engine.escape_with(|text, out| out.write_all(latex::escape_for_paper(text).as_bytes()));
    }
    let block = |block: &Block| {
        let mut context = Context::new();
        context.insert_value("block", context::block(block, writer));
        context.insert("is_quarto", &(writer.host == Some(Host::Quarto)));
        let text = engine.render(name, &context)?;
        Ok(if is_paper { latex::with_few_packages(text.trim()) } else { text.trim().to_owned() })
    };
    let section = |section: &Section| -> Result<String> {
        Ok(section.blocks.iter().map(block).collect::<Result<Vec<_>>>()?.join("\n\n"))
    };
    sections.iter().map(section).collect()
}
