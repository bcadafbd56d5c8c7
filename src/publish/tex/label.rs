//! A label of a figure or a table, as words and LaTeX.

use crate::study::plan::label::{Atom, Label};

pub enum Run {
    Words(String),
    Mathematics(String),
}

/// `upright` sets words inside mathematics, and `sign` one character.
pub fn runs(label: &Label, upright: fn(&str) -> String, sign: fn(char) -> String) -> Vec<Run> {
    let is_words = |atom: &Atom| matches!(atom, Atom::Words(_));
    let run = |atoms: &[Atom]| match is_words(&atoms[0]) {
        true => Run::Words(Label(atoms.into()).to_string()),
        false => Run::Mathematics(mathematics(atoms, upright, sign)),
    };
    label.0.chunk_by(|a, b| is_words(a) == is_words(b)).map(run).collect()
}

fn mathematics(atoms: &[Atom], upright: fn(&str) -> String, sign: fn(char) -> String) -> String {
    let inner = |label: &Label| mathematics(&label.0, upright, sign);
    let atom = |atom: &Atom| match atom {
        Atom::Words(words) => upright(words),
        Atom::Sign(it) if "#%&~\"`".contains(*it) || it.is_control() => upright(&it.to_string()),
        Atom::Sign(it) => sign(*it),
        Atom::Name(name) => format!(r"\{name} "),
        Atom::Scripts { lowered, raised } => {
            let scripts =
                [('_', lowered), ('^', raised)].into_iter().filter(|(_, it)| !it.0.is_empty());
            scripts.map(|(sign, script)| format!("{sign}{{{}}}", inner(script))).collect()
        }
        Atom::Fraction(top, bottom) => format!(r"\frac{{{}}}{{{}}}", inner(top), inner(bottom)),
        Atom::Root(inside) => format!(r"\sqrt{{{}}}", inner(inside)),
    };
    atoms.iter().map(atom).collect()
}
