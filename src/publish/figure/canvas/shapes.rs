//! Shapes placed in CSS pixels, and drawn by plotters once the figure's size is settled.

use std::mem;

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::embed::Characters;
use super::font;
use super::geometry::{Point, Rect, ZOOM, zoomed};
use super::hover::{self, Hover, HoverPoint};
use super::label::Setting;
use super::style;
use super::svg::{self, Drawing};
use super::tag::{self, Tag};
use super::text::{Anchor, MIDDLE_TO_BASELINE, PlacedLabel, TextStyle, xml_safe};
use crate::base::diagnostic::{Error, Result};
use crate::study::plan::label::Label;
use crate::study::plan::look::{Font, Palette, Theme};

enum Shape {
    Path(Vec<Point>, RGBColor, f64),
    Dashes(Vec<Point>, RGBColor, f64),
    Polygon(Vec<Point>, RGBColor, f64),
    Ring(Point, f64, RGBColor, f64),
    Circle(Point, f64, RGBColor),
    Text(String, Point, TextStyle),
}

/// What follows a run of shapes.
enum Markup {
    Group(String),
    /// Text that plotters cannot draw, as SVG.
    Label(String),
}

#[derive(Default)]
pub struct Canvas {
    pub theme: Theme,
    /// The shapes so far: runs of them, each with the markup that follows it, and then the last run.
    earlier: Vec<(Vec<Shape>, Markup)>,
    shapes: Vec<Shape>,
    hovers: Vec<Hover>,
    spots: Vec<HoverPoint>,
    labels: Vec<PlacedLabel>,
    characters: Characters,
    smallest_text: Option<f64>,
}

impl Canvas {
    pub fn new(theme: Theme) -> Self {
        Self { theme, ..Self::default() }
    }

    pub fn path(&mut self, points: Vec<Point>, colour: RGBColor, width: f64) {
        self.shapes.push(Shape::Path(points, colour, width));
    }

    pub fn dashes(&mut self, points: Vec<Point>, colour: RGBColor, width: f64) {
        self.shapes.push(Shape::Dashes(points, colour, width));
    }

    pub fn outline(&mut self, mut corners: Vec<Point>, colour: RGBColor, width: f64) {
        corners.extend_from_within(..2);
        self.path(corners, colour, width);
    }

    pub fn polygon(&mut self, corners: Vec<Point>, fill: RGBColor) {
        self.translucent_polygon(corners, fill, 1.0);
    }

    pub fn translucent_polygon(&mut self, corners: Vec<Point>, fill: RGBColor, opacity: f64) {
        self.shapes.push(Shape::Polygon(corners, fill, opacity));
    }

    pub fn ring(&mut self, centre: Point, radius: f64, colour: RGBColor, width: f64) {
        self.shapes.push(Shape::Ring(centre, radius, colour, width));
    }

    /// Puts what `draw` draws in an element with these tags, if there are any.
    pub fn group(&mut self, tags: impl IntoIterator<Item = Tag>, draw: impl FnOnce(&mut Self)) {
        let attributes = tag::attributes(tags);
        if attributes.is_empty() {
            return draw(self);
        }
        self.earlier.push((mem::take(&mut self.shapes), Markup::Group(format!("<g{attributes}>"))));
        draw(self);
        self.earlier.push((mem::take(&mut self.shapes), Markup::Group("</g>\n".to_owned())));
    }

    pub fn circle(&mut self, centre: Point, radius: f64, fill: RGBColor) {
        self.shapes.push(Shape::Circle(centre, radius, fill));
    }

    pub fn text(&mut self, text: &str, at: Point, style: TextStyle) {
        let text = xml_safe(text);
        if text.is_empty() || self.theme.font == Font::Paper {
            return self.label(&text.into(), at, style);
        }
        self.note_size(style.size);
        self.characters.add(font::SANS, text.chars());
        self.shapes.push(Shape::Text(text, at, style));
    }

    /// One row of a label, with the middle of its height at `at`.
    pub fn label(&mut self, label: &Label, (x, y): Point, style: TextStyle) {
        let Theme { font, palette } = self.theme;
        match (font, label.as_plain()) {
            (_, Some("")) => return,
            (Font::Sans, Some(words)) => return self.text(words, (x, y), style),
            _ => self.note_size(style.size),
        }
        let drop = MIDDLE_TO_BASELINE * style.size;
        let size = style.size * font::Face { font, is_italic: false }.scale();
        let style = TextStyle { size, colour: style::printed(style.colour, palette), ..style };
        let at = if style.is_turned { (x + drop, y) } else { (x, y + drop) };
        let setting = Setting::of(label, font);
        setting
            .runs
            .iter()
            .for_each(|run| self.characters.add(run.face, xml_safe(&run.text).chars()));
        self.earlier.push((
            mem::take(&mut self.shapes),
            Markup::Label(svg::label_element(&setting, at, style)),
        ));
        // One that is written again in the same place has been covered since.
        self.labels.pop_if(|last| last.at == at);
        self.labels.push(PlacedLabel { label: label.clone(), at, style });
    }

    fn note_size(&mut self, size: f64) {
        let drawn = (size * ZOOM).round() / ZOOM;
        self.smallest_text = Some(self.smallest_text.map_or(drawn, |least| least.min(drawn)));
    }

    /// Shows `text` while the pointer is within these corners.
    pub fn hover(&mut self, corners: Vec<Point>, text: &str) {
        self.tagged_hover(corners, text, []);
    }

    pub fn tagged_hover(
        &mut self,
        corners: Vec<Point>,
        text: &str,
        tags: impl IntoIterator<Item = Tag>,
    ) {
        let attributes = tag::attributes(tags);
        self.hovers.push(Hover { corners, attributes, text: xml_safe(text) });
    }

    /// Shows `text` while the pointer is in `area`, unless another point of a curve is nearer.
    pub fn hover_point(&mut self, area: Rect, text: &str) {
        self.spots.push(HoverPoint { area, text: xml_safe(text) });
    }

    pub fn finish(self, width: f64, height: f64) -> Result<Drawing> {
        let (right, bottom) = zoomed((width, height));
        let mut shapes = elements((right, bottom), |area| area.fill(&WHITE))?;
        let mut text_spans = Vec::new();
        // plotters has no groups, so it draws the shapes between their tags one run at a time.
        for (run, markup) in
            self.earlier.into_iter().chain([(self.shapes, Markup::Group(String::new()))])
        {
            if !run.is_empty() {
                let draw = |area: &Area| {
                    run.into_iter().try_for_each(|shape| shape.draw(area, self.theme.palette))
                };
                shapes += &elements((right, bottom), draw)?;
            }
            let (Markup::Group(svg) | Markup::Label(svg)) = &markup;
            text_spans.extend(
                matches!(markup, Markup::Label(_)).then(|| shapes.len()..shapes.len() + svg.len()),
            );
            shapes += svg;
        }
        Ok(Drawing {
            shapes,
            text_spans,
            labels: self.labels,
            zoomed_size: (right, bottom),
            hovers: self.hovers.into_iter().chain(hover::of_points(self.spots)).collect(),
            characters: self.characters,
            smallest_text: self.smallest_text,
            ..Drawing::default()
        })
    }
}

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// The SVG elements that `draw` makes, on a sheet of this size.
fn elements((right, bottom): (i32, i32), draw: impl FnOnce(&Area) -> Drawn) -> Result<String> {
    let mut svg = String::new();
    {
        let area =
            SVGBackend::with_string(&mut svg, (right as u32, bottom as u32)).into_drawing_area();
        draw(&area)
            .and_then(|()| area.present())
            .map_err(|cause| Error::new(format!("cannot draw this figure: {cause}")))?;
    }
    Ok(svg::inner_elements(&svg))
}

impl Shape {
    fn draw(self, area: &Area, palette: Palette) -> Drawn {
        let printed = |colour| style::printed(colour, palette);
        let all = |points: Vec<Point>| {
            let mut points: Vec<_> = points.into_iter().map(zoomed).collect();
            points.dedup();
            points
        };
        let stroke = |colour: RGBColor, width: f64| {
            printed(colour).stroke_width((width * ZOOM).round() as u32)
        };
        match self {
            Self::Path(points, colour, width) => {
                area.draw(&PathElement::new(all(points), stroke(colour, width)))
            }
            Self::Dashes(points, colour, width) => {
                let (dash, gap) = ((4.0 * ZOOM) as u32, (4.0 * ZOOM) as u32);
                area.draw(&DashedPathElement::new(all(points), dash, gap, stroke(colour, width)))
            }
            Self::Polygon(corners, fill, opacity) => {
                area.draw(&Polygon::new(all(corners), printed(fill).mix(opacity).filled()))
            }
            Self::Ring(centre, radius, colour, width) => area.draw(&Circle::new(
                zoomed(centre),
                (radius * ZOOM).round() as i32,
                stroke(colour, width),
            )),
            Self::Circle(centre, radius, fill) => area.draw(&Circle::new(
                zoomed(centre),
                (radius * ZOOM).round() as i32,
                printed(fill).filled(),
            )),
            Self::Text(text, at, style) => {
                let anchor = match style.anchor {
                    Anchor::Start => HPos::Left,
                    Anchor::Middle => HPos::Center,
                    Anchor::End => HPos::Right,
                };
                let turn =
                    if style.is_turned { FontTransform::Rotate270 } else { FontTransform::None };
                let font = font::at_size((style.size * ZOOM).round()).transform(turn);
                // plotters centres the small letters; digits and capitals stand a little taller.
                let drop = 0.09 * style.size;
                let at = if style.is_turned { (at.0 + drop, at.1) } else { (at.0, at.1 + drop) };
                area.draw(&Text::new(
                    text,
                    zoomed(at),
                    font.color(&printed(style.colour)).pos(Pos::new(anchor, VPos::Center)),
                ))
            }
        }
    }
}
