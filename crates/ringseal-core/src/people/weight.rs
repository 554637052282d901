//! Reading a weight from its cell, and choosing the one that a ring is for.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use crate::{
    error::{Breach, Error, Result},
    shown::quote,
};

/// An election's weights stay under this together.
const MAX_WEIGHT: f64 = 1e10;

/// A whole number, in any spelling that has one meaning.
pub fn parse(cell: &str) -> Result<u64> {
    let refusal = |why| Error::malformed(format!("the weight {} {why}", quote(cell)));
    let plain: String = cell.nfkc().collect();
    let groups: Vec<_> = plain.split([' ', '\'', '\u{2019}', ',', '.']).collect();
    let is_thousands = |group: &&str| group.len() == 3 && group.bytes().all(|b| b.is_ascii_digit());
    let is_grouped = groups.len() > 1 && groups[1..].iter().all(is_thousands);
    let mut marks = plain.matches([',', '.']);
    let number = match (marks.next(), marks.next_back()) {
        _ if !is_grouped => plain.replace(',', "."),
        (None, _) => groups.concat(),
        (first, last) if first == last => groups.concat(),
        _ => {
            return Err(refusal(
                "has a mark that may set off thousands or decimals: leave it out",
            ));
        }
    };
    match number.parse::<f64>() {
        Ok(weight) if weight.fract() == 0.0 && (0.0..MAX_WEIGHT).contains(&weight) => {
            Ok(weight as u64)
        }
        _ => Err(refusal("is not a whole number under 10,000,000,000")),
    }
}

/// The weight of the ring, given each person's.
pub fn choose(weights: impl Iterator<Item = u64>, wanted: Option<u64>) -> Result<u64> {
    let mut counts = BTreeMap::<_, usize>::new();
    weights.for_each(|weight| *counts.entry(weight).or_default() += 1);
    let found = counts.iter().map(|(weight, count)| match count {
        1 => format!("{weight} (one person, whom no ring can hide)"),
        _ => format!("{weight} ({count} people)"),
    });
    let found = found.collect::<Vec<_>>().join(", ");
    let refusal = |detail| Err(Error::People(Breach::Weight, detail));
    match wanted.map(|weight| (weight, counts.get(&weight))) {
        None if counts.len() > 1 => {
            refusal(format!("a ring is of one weight, and the list has {found}"))
        }
        None => Ok(counts.into_keys().next().unwrap_or(1)),
        Some((weight, None)) => refusal(format!(
            "nobody has the weight {weight}: the list has {found}"
        )),
        Some((weight, Some(1))) => refusal(format!(
            "only one person has the weight {weight}, so a ring of that weight cannot hide her"
        )),
        Some((weight, Some(_))) => Ok(weight),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weight_is_read_only_where_it_has_one_meaning() {
        for cell in [
            "1200",
            "1200.0",
            "1200,00",
            "1.2E+03",
            "1,2e3",
            "1\u{a0}200",
            "1'200",
            "１２００",
        ] {
            assert_eq!(parse(cell).unwrap(), 1200, "{cell}");
        }
        assert_eq!(parse("1,200,000").unwrap(), 1_200_000);
        for cell in [
            "1,200",
            "1.000",
            "1,200.000",
            "1 200,000",
            "1 2",
            "0.5",
            "-1",
            "NaN",
            "inf",
            "",
            "n/a",
        ] {
            assert!(parse(cell).is_err(), "{cell}");
        }
    }
}
