//! Reads the numbers of a file as a spreadsheet in any country saves them.

use num_rational::BigRational;
use num_traits::Signed;

use crate::base::diagnostic::{Error, Result, excerpt};
use crate::base::exact::{parse_number, whole};
use crate::maths::formula::Real;

/// What starts the decimals of a file's numbers. The other sign then groups their digits.
#[derive(Clone, Copy, PartialEq)]
pub enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    /// The mark that a field needs, if it can be read with only one.
    pub fn shown_by(field: &str) -> Option<Self> {
        match [Self::Point, Self::Comma].map(|mark| mark.plain(field).is_some()) {
            [true, false] => Some(Self::Point),
            [false, true] => Some(Self::Comma),
            _ => None,
        }
    }

    /// The field with a point for its mark, no grouping and no per cent sign, if it is a number.
    fn plain(self, field: &str) -> Option<String> {
        let (mark, grouping) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        let field = field.trim_end_matches('%').trim().trim_start_matches('+');
        let (units, decimals) =
            field.split_at(field.find([mark, 'e', 'E', '/']).unwrap_or(field.len()));
        let is_grouping = |c: char| c == grouping || c.is_whitespace() || "'’_".contains(c);
        let groups = Vec::from_iter(units.trim_start_matches(['-', '−']).split(is_grouping));
        let is_grouped = (1..=3).contains(&groups[0].len())
            && !groups[0].starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3);
        let plain = units.replace(is_grouping, "") + &decimals.replace(mark, ".");
        let is_number = (groups.len() == 1 || is_grouped) && !decimals.contains(grouping);
        (is_number && parse_number(&plain).is_some()).then_some(plain)
    }
}

pub fn is_number(field: &str) -> bool {
    [DecimalMark::Point, DecimalMark::Comma].iter().any(|mark| mark.plain(field).is_some())
}

/// What a file shows of one column's decimal mark.
#[derive(Clone, Copy)]
pub struct Marks {
    pub known: Option<DecimalMark>,
    /// Whether, with no known mark, `1.234` is what it seems.
    pub is_point_usual: bool,
}

pub fn read(field: &str, Marks { known: mark, is_point_usual }: Marks) -> Result<Real> {
    if mark.is_none()
        && is_number(field)
        && (field.contains(',') || field.contains('.') && !is_point_usual)
    {
        return Err(Error::new(format!(
            "`{}` may be a decimal, or have its thousands marked",
            excerpt(field)
        ))
        .help("save the file with no separator of thousands, or write one more decimal place"));
    }
    let text = mark.unwrap_or(DecimalMark::Point).plain(field);
    let Some((number, text)) = text.and_then(|text| Some((parse_number(&text)?, text))) else {
        let help = match is_number(field) {
            true => "the column's other numbers have a different decimal mark",
            false => "write a number, or leave the field empty",
        };
        return Err(Error::new(format!("cannot read `{}` as a number", excerpt(field))).help(help));
    };
    Ok(match (field.ends_with('%'), cut_digits(&text)) {
        (true, _) => (number / whole(100)).into(),
        (false, Some(unit)) => {
            // A little under half of its last place, so that both ends round back to it.
            let reach = unit * whole(499_999) / whole(1_000_000);
            // Just under a power of ten, the places are ten times finer.
            let is_power =
                text.trim_start_matches(['-', '−']).split(['e', 'E']).next().and_then(parse_number)
                    == Some(whole(1));
            let inwards = if is_power { &reach / whole(10) } else { reach.clone() };
            let [down, up] = if number.is_negative() { [reach, inwards] } else { [inwards, reach] };
            Real::between([&number - down, number + up])
        }
        (false, None) => number.into(),
    })
}

/// For a number such as `4.66E+20`, whose last digits a spreadsheet has cut, its last place.
fn cut_digits(text: &str) -> Option<BigRational> {
    let (mantissa, power) =
        text.to_lowercase().split_once("e+").map(|(a, b)| (a.to_owned(), b.to_owned()))?;
    let places = mantissa.split_once('.').map_or(0, |(_, places)| places.len());
    let missing =
        power.parse::<usize>().ok()?.checked_sub(places).filter(|&missing| missing > 0)?;
    parse_number(&format!("1e{missing}"))
        .filter(|_| mantissa.contains(|c| ('1'..='9').contains(&c)))
}
