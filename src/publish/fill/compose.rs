//! Runs a file's calls, each alone, and gathers what they print and place.

use super::scan::Call;
use super::value::Slot;
use crate::base::diagnostic::{Error, Result};
use crate::publish::page::model::{Report, Section};
use crate::publish::page::text::{Target, Text};
use crate::publish::render::Host;
use crate::publish::render::Markup;
use crate::publish::report;
use crate::publish::report::placer::{self, Placer};
use crate::publish::writing::calls::Expanded;
use crate::publish::writing::calls::Problems;
use crate::publish::writing::language::piece::{self, Piece, Placement, Segment};
use crate::publish::writing::language::template::Template;
use crate::publish::writing::prose::Composer;
use crate::study::engine::Results;
use crate::study::plan::{Plan, Prose};

/// What one call prints within its row.
pub enum Inline {
    Piece(Piece),
    Reference(Target),
    Path(Target),
    /// The name of a figure or a table of another chapter.
    Elsewhere(String),
}

/// Reports every mistake that shows without slow work.
pub fn rehearse(
    calls: &[Call],
    host: Host,
    prose: &Prose,
    plan: &Plan,
    problems: &mut Problems,
) -> Result<()> {
    let mut composer = placer::rehearser(plan);
    problems.take_errors().into_iter().for_each(|error| composer.refuse(error));
    let (expanded, has_markup) =
        (composer.run(prose, template(calls), true), host.markup() != Markup::Plain);
    for (call, piece) in pieces(&expanded, calls, &composer) {
        let Call { tag, place } = &calls[call];
        let (before, after) =
            (&prose.source.text[..tag.span.start], &prose.source.text[tag.span.end..]);
        let has_room = Slot { host, place: *place, before, after }.has_room_for_blocks();
        let (what, help, origin) = match &piece {
            Piece::Reference(_, origin) if !has_markup => {
                ("a reference", "use your own tool's labels", origin)
            }
            Piece::Placement(Placement::Block(_), origin) if !has_room => (
                "a figure or a table",
                "add `| path` to the call, and put that address in your own markup",
                origin,
            ),
            Piece::Placement(_, origin) if !has_room => {
                ("a passage", "for the formula alone, add `| math` to the call", origin)
            }
            _ => continue,
        };
        let place =
            if !has_markup { "this kind of file" } else { "a formula, a heading or a table" };
        let error = Error::new(format!("{what} cannot be written into {place}"));
        composer.refuse(origin.blame(error.help(help)));
    }
    composer.rehearse_passages()
}

/// What each call prints, and a report whose page has a section of blocks for each call.
pub fn report(
    calls: &[Call],
    prose: &Prose,
    plan: &Plan,
    results: &Results,
) -> Result<(Vec<Vec<Inline>>, Report)> {
    let mut printed = Vec::from_iter(calls.iter().map(|_| Vec::new()));
    let report = report::build_with_page(plan, results, Vec::new(), |stock| {
        let stock = stock.into_blocks();
        let mut composer = placer::composer(plan, &stock);
        let expanded = composer.run(prose, template(calls), true);
        let mut placer = Placer::new(&composer, stock, plan, results)?;
        let empty = |_| Section::new(String::new(), Text::default(), Vec::new());
        let mut sections = Vec::from_iter(calls.iter().map(empty));
        for (call, piece) in pieces(&expanded, calls, &composer) {
            printed[call].push(match piece {
                Piece::Placement(placement, _) => {
                    sections[call].blocks.extend(placer.place(&mut composer, &placement)?);
                    continue;
                }
                Piece::Reference(name, _) => {
                    composer.resolve(&name)?.map_or(Inline::Elsewhere(name), Inline::Reference)
                }
                Piece::Path(target, _) => Inline::Path(target),
                piece => Inline::Piece(piece),
            });
        }
        // A host numbers its own footnotes, so ours stand in brackets, and need no list.
        let mut page = placer.finish(composer, &mut Vec::new())?;
        if let Some(image) = page.images.first() {
            let error = Error::new("`fill` cannot copy an image for a caption or an argument");
            return Err(image.origin.blame(error.help("put the image in your own text")));
        }
        page.sections = sections;
        Ok(page)
    })?;
    Ok((printed, report))
}

fn template(calls: &[Call]) -> Template {
    let mut template = crate::publish::writing::calls::template();
    calls.iter().for_each(|call| template.add_marked_tag(&call.tag, true));
    template
}

/// Each piece that is printed, with the number of its call.
fn pieces(expanded: &Expanded, calls: &[Call], composer: &Composer) -> Vec<(usize, Piece)> {
    let ends = expanded.stretches.iter().skip(1).map(|next| next.0).chain([expanded.text.len()]);
    let mut pieces = Vec::new();
    for (&(start, source), end) in expanded.stretches.iter().zip(ends) {
        let call = calls.partition_point(|call| call.tag.span.end <= source);
        pieces.extend(piece::segments(&expanded.text[start..end]).filter_map(|part| match part {
            Segment::Handle(index) => Some((call, composer.piece(index))),
            Segment::Text(text) => Some((call, Piece::Words(text.to_owned()))),
            Segment::Mark(_) | Segment::Fragment => None,
        }));
    }
    pieces
}
