//! Shamir's sharing of 32 bytes, each on its own, in the field of AES. Trustee `i`, from 0, holds
//! the value at `i + 1`. No byte of a secret reaches a branch or an index.

use zeroize::Zeroizing;

pub type Share = [u8; 32];

fn times(mut secret: u8, public: u8) -> u8 {
    let mut product = 0;
    for bit in 0..8 {
        product ^= secret & (public >> bit & 1).wrapping_neg();
        secret = secret << 1 ^ 0x1b & (secret >> 7).wrapping_neg();
    }
    product
}

fn inverse(value: u8) -> u8 {
    let found = (1..=255).find(|other| times(value, *other) == 1);
    found.expect("only 0 has no inverse")
}

fn point_of(trustee: usize) -> u8 {
    u8::try_from(trustee + 1).expect("there are few trustees")
}

/// `higher` holds the polynomial's coefficients from degree 1 up.
pub fn share(secret: &Share, higher: &[Share], trustee: usize) -> Zeroizing<Share> {
    let mut value = Zeroizing::new([0; 32]);
    for coefficient in higher.iter().rev().chain([secret]) {
        for (byte, term) in value.iter_mut().zip(coefficient) {
            *byte = times(*byte, point_of(trustee)) ^ term;
        }
    }
    value
}

/// Lagrange's factor, for the value at 0, of each of these distinct trustees' shares.
pub fn factors(trustees: &[usize]) -> Vec<u8> {
    let points = || trustees.iter().map(|trustee| point_of(*trustee));
    let factor = |own: u8| {
        let others = points().filter(|other| *other != own);
        others.fold(1, |product, other| {
            times(times(product, other), inverse(other ^ own))
        })
    };
    points().map(factor).collect()
}

/// Adds one share, times its factor, to the secret that is being rebuilt.
pub fn add(secret: &mut Share, share: &Share, factor: u8) {
    for (byte, term) in secret.iter_mut().zip(share) {
        *byte ^= times(*term, factor);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_three_of_five_rebuild_the_secret_and_no_two_do() {
        // FIPS 197, section 4.2.
        assert_eq!(times(0x57, 0x83), 0xc1);
        let [secret, higher @ ..] = ["a", "b", "c"].map(|word| blake3::derive_key(word, &[]));
        for set in 1..32u32 {
            let trustees: Vec<_> = (0..5).filter(|at| set >> at & 1 == 1).collect();
            let mut rebuilt = [0; 32];
            for (trustee, factor) in trustees.iter().zip(factors(&trustees)) {
                add(&mut rebuilt, &share(&secret, &higher, *trustee), factor);
            }
            assert_eq!(rebuilt == secret, trustees.len() >= 3, "{trustees:?}");
        }
    }
}
