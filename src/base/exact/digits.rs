//! All the decimal digits of a number. Writing them is most of the work of a large run.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::Signed;

use super::power;

/// Up to this many words, short division on the stack beats the general method's allocations.
const SHORT_WORDS: usize = 32;
/// From here a conversion takes milliseconds, so a second core pays.
const SHARED_BITS: u64 = 200_000;
const CHUNK: u64 = 1_000_000_000_000_000_000;
const CHUNK_DIGITS: usize = 18;

pub fn digits(number: &BigUint) -> String {
    match number.bits() {
        bits if bits <= 64 * SHORT_WORDS as u64 => by_short_division(number),
        SHARED_BITS.. => in_two_halves(number),
        _ => number.to_string(),
    }
}

pub fn signed_digits(number: &BigInt) -> String {
    let digits = digits(number.magnitude());
    if number.is_negative() { format!("-{digits}") } else { digits }
}

fn by_short_division(number: &BigUint) -> String {
    let mut words = [0; SHORT_WORDS];
    let mut length = number.iter_u64_digits().len();
    words.iter_mut().zip(number.iter_u64_digits()).for_each(|(word, digit)| *word = digit);
    let (mut chunks, mut count) = ([0; SHORT_WORDS + 4], 0);
    while length > 0 {
        let mut rest = 0;
        for word in words[..length].iter_mut().rev() {
            let dividend = u128::from(rest) << 64 | u128::from(*word);
            *word = (dividend / u128::from(CHUNK)) as u64;
            rest = (dividend as u64).wrapping_sub(word.wrapping_mul(CHUNK));
        }
        (chunks[count], count) = (rest, count + 1);
        length -= usize::from(words[length - 1] == 0);
    }
    let mut buffer = itoa::Buffer::new();
    let mut text = String::with_capacity(count * CHUNK_DIGITS + 1);
    let leading = count.saturating_sub(1);
    text += buffer.format(chunks[leading]);
    for chunk in chunks[..leading].iter().rev() {
        // The added 1 keeps the chunk's leading zeros.
        text += &buffer.format(CHUNK + chunk)[1..];
    }
    text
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
