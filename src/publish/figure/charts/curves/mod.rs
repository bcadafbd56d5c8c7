//! Charts of marks: points, lines, curves and bars on one pair of axes, with rules, notes and a legend.

mod marks;
mod notes;
mod pens;
mod plane;
mod space;

use self::marks::Painter;
use self::plane::Plane;
use self::space::Space;
use crate::base::diagnostic::{Error, Result};
use crate::base::exact::fraction;
use crate::publish::figure::canvas::geometry::Rect;
use crate::publish::figure::canvas::label;
use crate::publish::figure::canvas::pen::Pen;
use crate::publish::figure::canvas::sheet::{LegendKey, Sheet, SheetSpec};
use crate::publish::figure::canvas::style::{MUTED, PAPER, RULE};
use crate::publish::figure::canvas::svg::Drawing;
use crate::publish::page::plot::{Curves, Series};
use crate::study::plan::label::Label;
use crate::study::plan::look::{Font, Mark};

/// Shares of the height to leave free above the data, tried in turn until the notes have room.
const HEADROOM: [f64; 3] = [0.0, 0.2, 0.4];

type Legend = Vec<(LegendKey, Label)>;

pub fn draw(curves: &Curves, spec: &SheetSpec) -> Result<Drawing> {
    let pens = pens::of(&curves.series, spec.frame.theme.palette);
    let legend = if spec.frame.hides_legend { Vec::new() } else { legend(curves, &pens) };
    let may_be_inside = !legend.is_empty()
        && (curves.is_styled || spec.letter.is_some() || spec.frame.theme.font == Font::Paper);
    let attempts =
        may_be_inside.then_some((true, 0.0)).into_iter().chain(HEADROOM.map(|it| (false, it)));
    for (is_inside, headroom) in attempts {
        let mut sheet = Sheet::new(spec, None);
        sheet.has_long_keys =
            pens.iter().any(|pen| pen.dashes.is_some_and(|dashes| !dashes.is_empty()));
        sheet.legend(if is_inside { &[] } else { &legend });
        let plane = Plane::draw(curves, &mut sheet, headroom)?;
        let mut space = Space::of(plane.whole, is_inside || !curves.notes.is_empty());
        notes::draw_rules(&curves.notes, &plane, &mut sheet.canvas, &mut space);
        Painter { curves, plane: &plane, canvas: &mut sheet.canvas, space: &mut space }.draw(&pens);
        let has_legend =
            !is_inside || draw_inside(&legend, plane.whole, &mut sheet, &mut space).is_some();
        if has_legend
            && curves
                .notes
                .iter()
                .all(|note| notes::write(note, &plane, &mut sheet, &mut space).is_some())
        {
            return sheet.finish();
        }
    }
    Err(Error::new("the notes of this chart have no room clear of its data")
        .help("raise its `width` or `height`, or write shorter or fewer notes"))
}

fn legend(curves: &Curves, pens: &[Pen]) -> Legend {
    let entry = |(series, pen): (&Series, &Pen)| {
        (
            if series.mark == Mark::Bars { LegendKey::Bar } else { LegendKey::Series }(*pen),
            series.label.clone(),
        )
    };
    let mut entries = Vec::from_iter(
        curves.series.iter().zip(pens).filter(|it| !it.0.label.0.is_empty()).map(entry),
    );
    match &curves.series[..] {
        [Series { limit: Some(limit), .. }] => {
            entries.push((LegendKey::Dashes(MUTED), format!("limit, {}", fraction(limit)).into()))
        }
        [only] if !only.has_own_label => entries.clear(),
        all if all.iter().any(|series| series.limit.is_some()) => {
            entries.push((LegendKey::Dashes(MUTED), "limits".into()))
        }
        _ => {}
    }
    entries
}

/// Puts the legend in a free corner of the area, or beside one of its edges. `None` if there is no room.
fn draw_inside(legend: &Legend, area: Rect, sheet: &mut Sheet, space: &mut Space) -> Option<()> {
    let (size, font) = (sheet.small(), sheet.font());
    let heights =
        Vec::from_iter(legend.iter().map(|(_, label)| size * (label::height(label) + 0.2)));
    let width = sheet.key_room()
        + legend.iter().map(|(_, label)| label::width(label, font, size)).fold(0.0, f64::max);
    let height: f64 = heights.iter().sum();
    let centres =
        Rect::around(area.centre(), area.width() - width - 20.0, area.height() - height - 10.0);
    let places = [
        (0.0, 1.0),
        (1.0, 1.0),
        (1.0, 0.0),
        (0.0, 0.0),
        (1.0, 0.5),
        (0.0, 0.5),
        (0.5, 1.0),
        (0.5, 0.0),
    ];
    let mut rooms =
        places.into_iter().map(|(across, up)| Rect::around(centres.at(across, up), width, height));
    let room = rooms.find(|room| space.is_free(room.grown(4.0)))?;
    let frame = Rect::around(room.centre(), width + 8.0, height + 4.0);
    sheet.canvas.polygon(frame.corners(), PAPER);
    if font == Font::Sans {
        sheet.canvas.outline(frame.corners(), RULE, 0.6);
    }
    space.take_for_text(frame);
    let mut top = room.top;
    for ((key, label), height) in legend.iter().zip(heights) {
        sheet.legend_entry(*key, std::slice::from_ref(label), (room.left, top + height / 2.0), 0.0);
        top += height;
    }
    Some(())
}
