//! Sets a label: where each run of its letters stands, and the bars of its fractions and roots.

use super::font::{self, Face};
use super::geometry::Point;
use crate::base::exact::{RAISED, SUNK};
use crate::study::plan::label::{Atom, Label};
use crate::study::plan::look::Font;

/// The size of a script or a fraction, as a share of the text's.
const SCRIPT: f64 = 0.75;
/// The height of a fraction's bar above the baseline.
const AXIS: f64 = 0.28;
/// A paper's own font may be this much wider than ours.
const WIDER_IN_A_PAPER: f64 = 1.15;

/// A label as it is set, in ems, from the start of its baseline.
#[derive(Default)]
pub struct Setting {
    pub runs: Vec<Run>,
    pub bars: Vec<Vec<Point>>,
    pub width: f64,
    above: f64,
    below: f64,
}

/// Characters that are set alike.
pub struct Run {
    pub text: String,
    pub face: Face,
    pub size: f64,
    pub at: Point,
}

impl Setting {
    pub fn of(label: &Label, font: Font) -> Self {
        let mut setting = Self::default();
        for atom in &label.0 {
            match atom {
                // The serif font has no raised or lowered digits of its own.
                Atom::Words(words) if font == Font::Paper => setting.add_with_scripts(words, font),
                Atom::Words(words) => setting.add_text(words, font, false),
                Atom::Name(name) => setting.add_text(name, font, false),
                // As in LaTeX, Greek capitals stand upright.
                Atom::Sign(sign) => setting.add_text(
                    &sign.to_string(),
                    font,
                    sign.is_ascii_alphabetic() || sign.is_lowercase(),
                ),
                Atom::Scripts { lowered, raised } => setting.add_scripts(lowered, raised, font),
                Atom::Fraction(top, bottom) => {
                    setting.add_fraction(Self::of(top, font), Self::of(bottom, font))
                }
                Atom::Root(inside) => setting.add_root(Self::of(inside, font)),
            }
        }
        setting
    }

    fn add_text(&mut self, text: &str, font: Font, is_italic: bool) {
        let face = Face { font, is_italic };
        let end = |run: &Run| run.at.0 + face.advance(&run.text);
        match self.runs.last_mut() {
            Some(last)
                if (last.face, last.size, last.at.1) == (face, 1.0, 0.0)
                    && end(last) > self.width - 0.01 =>
            {
                last.text += text
            }
            _ => self.runs.push(Run {
                text: text.to_owned(),
                face,
                size: 1.0,
                at: (self.width, 0.0),
            }),
        }
        self.width += face.advance(text);
        (self.above, self.below) = (self.above.max(0.74), self.below.max(0.2));
    }

    fn add_with_scripts(&mut self, words: &str, font: Font) {
        let is_script = |&it: &char| SUNK.plain(it).or(RAISED.plain(it)).is_some();
        let sign = |it| Atom::Sign(if it == '-' { '−' } else { it });
        for run in Vec::from_iter(words.chars()).chunk_by(|a, b| is_script(a) == is_script(b)) {
            let [sunk, raised] = [&SUNK, &RAISED].map(|script| {
                Label(run.iter().filter_map(|&it| script.plain(it)).map(sign).collect())
            });
            match is_script(&run[0]) {
                true => self.add_scripts(&sunk, &raised, font),
                false => self.add_text(&String::from_iter(run), font, false),
            }
        }
    }

    fn add_scripts(&mut self, lowered: &Label, raised: &Label, font: Font) {
        let start = self.width + 0.03;
        self.put(Self::of(lowered, font), (start, 0.24), SCRIPT);
        self.put(Self::of(raised, font), (start, -0.38), SCRIPT);
    }

    fn add_fraction(&mut self, top: Self, bottom: Self) {
        let (start, width) = (self.width + 0.08, top.width.max(bottom.width) * SCRIPT + 0.12);
        let left = |part: &Self| start + (width - part.width * SCRIPT) / 2.0;
        let over = (left(&top), -AXIS - top.below * SCRIPT - 0.03);
        let under = (left(&bottom), -AXIS + bottom.above * SCRIPT + 0.1);
        self.put(top, over, SCRIPT);
        self.put(bottom, under, SCRIPT);
        self.bars.push(vec![(start, -AXIS), (start + width, -AXIS)]);
        self.width = start + width + 0.08;
    }

    fn add_root(&mut self, inside: Self) {
        let (start, top, foot) = (self.width + 0.05, -inside.above - 0.1, inside.below * 0.6);
        self.put(inside, (start + 0.62, 0.0), 1.0);
        let sign = [
            (0.0, -0.3),
            (0.13, -0.37),
            (0.3, foot),
            (0.55, top),
            (self.width + 0.06 - start, top),
        ];
        self.bars.push(sign.map(|(x, y)| (start + x, y)).into());
        (self.width, self.above) = (self.width + 0.12, self.above.max(0.05 - top));
    }

    fn put(&mut self, part: Self, (left, down): Point, scale: f64) {
        let moved = |(x, y): Point| (left + x * scale, down + y * scale);
        if !part.runs.is_empty() {
            self.width = self.width.max(left + part.width * scale);
            self.above = self.above.max(part.above * scale - down);
            self.below = self.below.max(part.below * scale + down);
        }
        self.runs.extend(part.runs.into_iter().map(|run| Run {
            at: moved(run.at),
            size: run.size * scale,
            ..run
        }));
        self.bars.extend(part.bars.into_iter().map(|bar| bar.into_iter().map(moved).collect()));
    }
}

/// The room that a row needs across.
pub fn width(row: &Label, font: Font, size: f64) -> f64 {
    match (font, row.as_plain()) {
        (Font::Sans, Some(words)) => font::width(words, size),
        (Font::Sans, None) => Setting::of(row, font).width * size,
        (Font::Paper, _) => {
            Setting::of(row, font).width
                * size
                * Face { font, is_italic: false }.scale()
                * WIDER_IN_A_PAPER
        }
    }
}

/// A row's height in ems, with room for scripts and fractions to stand clear of the next row.
pub fn height(row: &Label) -> f64 {
    if row.as_plain().is_some() {
        return 1.25;
    }
    let Setting { above, below, .. } = Setting::of(row, Font::Sans);
    (above + below + 0.31).max(1.25)
}

/// The label in rows no wider than `room`. It breaks at spaces, and cuts a word that is still too wide.
pub fn rows(label: &Label, font: Font, size: f64, room: f64) -> Vec<Label> {
    if let (Font::Sans, Some(words)) = (font, label.as_plain()) {
        return font::wrap(words, size, room)
            .into_iter()
            .filter(|row| !row.is_empty())
            .map(Label::from)
            .collect();
    }
    let letters = Vec::from_iter(label.0.iter().flat_map(|atom| match atom {
        Atom::Words(words) => words.chars().map(|letter| Atom::Words(letter.into())).collect(),
        atom => vec![atom.clone()],
    }));
    let fits = |atoms: &[Atom], room| width(&joined(atoms), font, size) <= room;
    let is_space =
        |atom: &Atom| matches!(atom, Atom::Sign(' ')) || *atom == Atom::Words(" ".into());
    let mut rows: Vec<Vec<Atom>> = Vec::new();
    for word in letters.split_inclusive(is_space) {
        match rows.last_mut() {
            Some(row) if fits(&[row, word].concat(), room) => row.extend_from_slice(word),
            _ if fits(word, room) => rows.push(word.into()),
            _ => {
                let kept =
                    (0..word.len()).take_while(|&count| fits(&word[..count], room - size)).last();
                rows.push([&word[..kept.unwrap_or(0)], &[Atom::Words("…".into())]].concat());
            }
        }
    }
    rows.iter_mut().for_each(|row| _ = row.pop_if(|last| is_space(last)));
    rows.iter().map(|row| joined(row)).collect()
}

fn joined(atoms: &[Atom]) -> Label {
    atoms.iter().fold(Label::default(), |mut label, atom| match atom {
        Atom::Words(words) => label.and(words),
        atom => {
            label.0.push(atom.clone());
            label
        }
    })
}
