//! Puts formulas in place of the caller's variables.

use crate::maths::formula::expr::{Expr, Role, Sign};
use crate::maths::formula::{Formula, Parameter};
use num_rational::BigRational;

/// What a variable stands for. A formula has no free index.
pub enum Meaning {
    Number(Formula),
    /// A breakdown whose keys run from 1 to the dimension, as a formula in Δ that holds from 1 up.
    ByDelta(Formula),
}

/// The meaning of a name, given its key where that is written as a number.
type Meanings<'a> = dyn FnMut(&str, Option<u64>) -> Option<Meaning> + 'a;

impl Formula {
    /// With each variable that has a `meaning` replaced by it. `None` if a key might be below 1.
    pub fn expanded(&self, meaning: &mut Meanings) -> Option<Self> {
        let mut whole = self.expr.clone();
        expand(&mut whole, meaning, &mut Vec::new())?;
        Some(self.with_expr(whole))
    }

    /// With this number for a parameter, though it be no whole number.
    pub fn with_value(mut self, parameter: Parameter, value: &BigRational) -> Self {
        let number = Expr::integer(value.numer()).over(Expr::integer(value.denom()));
        replace(&mut self.expr, &Expr::Parameter(parameter), &number);
        self
    }

    /// The names of the caller's variables in it.
    pub fn variables(&self) -> Vec<&str> {
        let (mut names, mut pending) = (Vec::new(), vec![&self.expr]);
        while let Some(expr) = pending.pop() {
            if let Expr::Variable(name) | Expr::Entry(name, _) = expr {
                names.push(&**name);
            }
            pending.extend(expr.children());
        }
        names
    }

    /// Whether it is one entry over one variable, as `by_delta(delta) / lines` is.
    pub fn is_entry_over_variable(&self) -> bool {
        matches!(&self.expr, Expr::Product(factors)
            if matches!(&factors[..], [(_, Expr::Entry(..)), (Role::Over, Expr::Variable(_))]))
    }

    /// Whether a variable stands in a divisor, or under a negative power.
    pub fn divides_by_a_variable(&self) -> bool {
        let is_variable = |expr: &Expr| matches!(expr, Expr::Variable(_) | Expr::Entry(..));
        self.expr.any(&|expr| match expr {
            Expr::Product(factors) => {
                factors.iter().any(|(role, it)| *role == Role::Over && it.any(&is_variable))
            }
            Expr::Power(base, exponent) => {
                matches!(&**exponent, Expr::Sum(terms) if terms[0].0 == Sign::Minus)
                    && base.any(&is_variable)
            }
            _ => false,
        })
    }
}

/// `indices` has each enclosing index, with whether it is at least 1.
fn expand(expr: &mut Expr, meaning: &mut Meanings, indices: &mut Vec<(char, bool)>) -> Option<()> {
    let is_positive = |expr: &Expr, indices: &[(char, bool)]| match expr {
        Expr::Number(number) => number.bits() > 0,
        Expr::Index(letter) => indices.iter().rfind(|it| it.0 == *letter).is_some_and(|it| it.1),
        expr => matches!(expr, Expr::Parameter(_)),
    };
    match expr {
        Expr::Variable(name) if let Some(Meaning::Number(formula)) = meaning(name, None) => {
            *expr = formula.expr
        }
        Expr::Entry(name, keys)
            if let [Expr::Number(key)] = &keys[..]
                && let Ok(key) = key.try_into()
                && let Some(Meaning::Number(formula)) = meaning(name, Some(key)) =>
        {
            *expr = formula.expr
        }
        Expr::Entry(name, keys)
            if let Some(Meaning::ByDelta(mut formula)) = meaning(name, None) =>
        {
            let key = keys.first().filter(|key| is_positive(key, indices))?;
            replace(&mut formula.expr, &Expr::Parameter(Parameter::Delta), key);
            *expr = formula.expr;
        }
        Expr::Series(series) => {
            match series.breakdown().map(|name| meaning(name, None)) {
                Some(Some(Meaning::ByDelta(_))) => {
                    (series.from, series.to) =
                        (Expr::number(1u8), Expr::Parameter(Parameter::Dimension));
                }
                Some(_) => {}
                None => expand(&mut series.from, meaning, indices).and(expand(
                    &mut series.to,
                    meaning,
                    indices,
                ))?,
            }
            indices.push((series.index, is_positive(&series.from, indices)));
            expand(&mut series.body, meaning, indices)?;
            indices.pop();
        }
        _ => {
            expr.children_mut().into_iter().try_for_each(|child| expand(child, meaning, indices))?
        }
    }
    Some(())
}

fn replace(expr: &mut Expr, old: &Expr, new: &Expr) {
    match expr == old {
        true => *expr = new.clone(),
        false => expr.children_mut().into_iter().for_each(|child| replace(child, old, new)),
    }
}
