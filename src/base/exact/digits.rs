//! All the decimal digits of a number. Writing them is most of the work of a large run.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::Signed;

use super::power;

/// Up to this many words, short division on the stack beats the general method's allocations.
const SHORT_WORDS: usize = 32;
/// From here a conversion takes milliseconds, so a second core pays.
const SHARED_BITS: u64 = 200_000;
const CHUNK: u64 = 10_000_000_000_000_000_000;
const CHUNK_DIGITS: usize = 19;
const EIGHT: u64 = 100_000_000;
/// The low word of (2¹²⁸ − 1)/`CHUNK`.
const RECIPROCAL: u64 = (u128::MAX / CHUNK as u128) as u64;

pub fn digits(number: &BigUint) -> String {
    with_digits(number, str::to_owned)
}

/// Passes the digits to a closure, so that a short number needs no allocation.
pub fn with_digits<T>(number: &BigUint, take: impl FnOnce(&str) -> T) -> T {
    match number.bits() {
        bits if bits <= 64 * SHORT_WORDS as u64 => by_short_division(number, take),
        SHARED_BITS.. => take(&in_two_halves(number)),
        _ => take(&number.to_string()),
    }
}

pub fn signed_digits(number: &BigInt) -> String {
    let digits = digits(number.magnitude());
    if number.is_negative() { format!("-{digits}") } else { digits }
}

fn by_short_division<T>(number: &BigUint, take: impl FnOnce(&str) -> T) -> T {
    let mut words = [0; SHORT_WORDS];
    let mut length = number.iter_u64_digits().len();
    words.iter_mut().zip(number.iter_u64_digits()).for_each(|(word, digit)| *word = digit);
    let mut text = [b'0'; (SHORT_WORDS + 2) * CHUNK_DIGITS];
    let mut start = text.len();
    while length > 0 {
        let mut rest = 0;
        for word in words[..length].iter_mut().rev() {
            (*word, rest) = divided_by_chunk(rest, *word);
        }
        // The first group has only three digits, and the next chunk writes over its zeros.
        for (back, group) in
            [(8, rest % EIGHT), (16, rest / EIGHT % EIGHT), (24, rest / EIGHT / EIGHT)]
        {
            text[start - back..][..8].copy_from_slice(&eight_digits(group));
        }
        start -= CHUNK_DIGITS;
        length -= usize::from(words[length - 1] == 0);
    }
    let zeros = text[start..].iter().take_while(|&&digit| digit == b'0').count();
    let digits = &text[(start + zeros).min(text.len() - 1)..];
    take(str::from_utf8(digits).unwrap_or_default())
}

/// Halves the digits three times over, in the lanes of one word. The method is Paul Khuong's.
fn eight_digits(number: u64) -> [u8; 8] {
    let fours = (number / 10_000) | ((number % 10_000) << 32);
    let high = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let twos = high | ((fours - 100 * high) << 16);
    let high = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    (high | ((twos - 10 * high) << 8) | u64::from_le_bytes([b'0'; 8])).to_le_bytes()
}

/// The quotient and remainder of two words, of which `high` is below `CHUNK`. This is Möller and
/// Granlund's division by a reciprocal, which is several times quicker than the processor's own.
fn divided_by_chunk(high: u64, low: u64) -> (u64, u64) {
    let estimate =
        u128::from(RECIPROCAL) * u128::from(high) + (u128::from(high) << 64 | u128::from(low));
    let mut quotient = ((estimate >> 64) as u64).wrapping_add(1);
    let mut rest = low.wrapping_sub(quotient.wrapping_mul(CHUNK));
    if rest > estimate as u64 {
        (quotient, rest) = (quotient.wrapping_sub(1), rest.wrapping_add(CHUNK));
    }
    if rest >= CHUNK { (quotient + 1, rest - CHUNK) } else { (quotient, rest) }
}

fn in_two_halves(number: &BigUint) -> String {
    // Dividing by 10ᵖ is a shift, and then a shorter division by 5ᵖ.
    let places = number.bits() * 3 / 20;
    let shifted = number >> places;
    let (high, rest) = shifted.div_rem(&power(5u8, places));
    let low = (rest << places) + (number - (shifted << places));
    let (high, low) = rayon::join(|| high.to_string(), || low.to_string());
    high + &"0".repeat(places as usize - low.len()) + &low
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reciprocal_divides_as_the_processor_does() {
        let mut random = fastrand::Rng::with_seed(1);
        let edges = [0, 1, CHUNK / 2, CHUNK - 1, CHUNK, u64::MAX];
        let pairs = edges.into_iter().flat_map(|high| edges.map(|low| (high % CHUNK, low)));
        for (high, low) in pairs.chain((0..200_000).map(|_| (random.u64(..CHUNK), random.u64(..))))
        {
            let (quotient, rest) =
                (u128::from(high) << 64 | u128::from(low)).div_rem(&CHUNK.into());
            assert_eq!(divided_by_chunk(high, low), (quotient as u64, rest as u64));
        }
    }

    #[test]
    fn every_lane_gives_its_digits() {
        for number in (0..10_000).map(|four| four * 10_000 + (9_999 - four)) {
            assert_eq!(eight_digits(number), format!("{number:08}").as_bytes());
        }
    }

    #[test]
    fn every_method_agrees_with_the_library() {
        let powers = (0..700).chain([61_000]).map(|exponent| power(10u8, exponent));
        let twos = (0..2200).step_by(8).map(|exponent| power(2u8, exponent));
        for number in powers.chain(twos).chain([power(3u8, 1200), power(7u8, 80_000)]) {
            for number in [&number - 1u8, &number + 1u8, number] {
                assert_eq!(digits(&number), number.to_string());
            }
        }
    }
}
