//! Polynomials in one letter, and systems of linear equations, over the rationals.

use num_rational::BigRational;
use num_traits::{One, Zero};

use crate::base::exact::whole;
use crate::maths::formula::{Budget, add, divide, multiply};

/// Coefficients from the constant up.
pub type Coefficients = Vec<BigRational>;

pub fn times(left: &[BigRational], right: &[BigRational]) -> Coefficients {
    let mut product = vec![BigRational::zero(); (left.len() + right.len()).saturating_sub(1)];
    for (i, x) in left.iter().enumerate() {
        for (j, y) in right.iter().enumerate() {
            product[i + j] = plus_product(&product[i + j], x, y);
        }
    }
    product
}

/// `total + x·y`. The library's own arithmetic takes a slow gcd even of whole numbers.
pub fn plus_product(total: &BigRational, x: &BigRational, y: &BigRational) -> BigRational {
    match total.is_integer() && x.is_integer() && y.is_integer() {
        true => whole(total.numer() + x.numer() * y.numer()),
        false => total + x * y,
    }
}

/// Without the zeros at its high end.
pub fn trimmed(mut polynomial: Coefficients) -> Coefficients {
    while polynomial.pop_if(|last| last.is_zero()).is_some() {}
    polynomial
}

/// The quotient by a polynomial whose constant is 1, if nothing is left over.
pub fn divided(top: &[BigRational], bottom: &[BigRational]) -> Option<Coefficients> {
    let length = (top.len() + 1).checked_sub(bottom.len())?;
    let mut rest = top.to_vec();
    for place in 0..length {
        let multiple = -&rest[place];
        for (ahead, coefficient) in bottom.iter().enumerate().skip(1) {
            rest[place + ahead] = plus_product(&rest[place + ahead], &multiple, coefficient);
        }
    }
    rest.split_off(length).iter().all(Zero::is_zero).then_some(rest)
}

/// The factor of 1 − xᵈ that divides no earlier such polynomial.
pub fn cyclotomic(d: usize) -> Coefficients {
    let mut all = vec![BigRational::zero(); d + 1];
    (all[0], all[d]) = (BigRational::one(), whole(-1));
    let smaller = (1..d).filter(|&each| d.is_multiple_of(each)).map(cyclotomic);
    smaller.fold(all, |rest, factor| divided(&rest, &factor).unwrap_or(rest))
}

/// A solution of equations whose last entry is their right side, with 0 for each unknown that is
/// free. `None` if there is none, or if the work passes the budget.
pub fn solve(mut rows: Vec<Coefficients>, budget: &Budget) -> Option<Coefficients> {
    let unknowns = rows.first().map_or(0, |row| row.len() - 1);
    let mut pivots = Vec::new();
    for column in 0..unknowns {
        let rank = pivots.len();
        let Some(found) = (rank..rows.len()).find(|&row| !rows[row][column].is_zero()) else {
            continue;
        };
        rows.swap(rank, found);
        let pivot = rows[rank].iter().map(|entry| divide(entry, &rows[rank][column], budget).ok());
        let pivot: Coefficients = pivot.collect::<Option<_>>()?;
        for row in rows.iter_mut().filter(|row| !row[column].is_zero()) {
            let multiple = -&row[column];
            for (entry, share) in row.iter_mut().zip(&pivot).skip(column) {
                *entry = add(entry, &multiply(&multiple, share, budget).ok()?, budget).ok()?;
            }
        }
        rows[rank] = pivot;
        pivots.push(column);
    }
    rows[pivots.len()..].iter().all(|row| row[unknowns].is_zero()).then_some(())?;
    let mut solution = vec![BigRational::zero(); unknowns];
    for (row, column) in rows.iter().zip(pivots) {
        solution[column] = row[unknowns].clone();
    }
    Some(solution)
}
