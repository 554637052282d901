//! `compact` and `mldsa`: against FAEST, against `lattice` for each member, and in the largest ring.

use std::cell::Cell;

use faest::{FAEST128sSignature, FAEST128sSigningKey, Keypair, Signer, Verifier};

use crate::{
    fixture::{self, Folder, KeyType, MESSAGE, SIGN, Signed, VERIFY},
    row,
    timing::{Times, heading, in_turn, shown},
};

pub const SCHEMES: [&str; 2] = ["compact", "mldsa"];

/// One thread, 1,024 members.
pub fn against_faest() {
    let key = FAEST128sSigningKey::try_from(&[4; 32][..]).unwrap();
    let (public, signature): (_, FAEST128sSignature) = (key.verifying_key(), key.sign(MESSAGE));
    // Its signer is deterministic, so a new message gives the grinding its usual spread.
    let number = Cell::new(0u32);
    let faest_signs = || {
        let _: FAEST128sSignature = key.sign(&number.replace(number.get() + 1).to_le_bytes());
    };
    let [compact, mldsa] = SCHEMES.map(|name| Signed::new(name, 1024));
    let [faest_sign, faest_verify, ours @ ..] = in_turn(
        200,
        [
            &faest_signs,
            &|| public.verify(MESSAGE, &signature).unwrap(),
            &|| drop(compact.sign()),
            &|| compact.verify(1),
            &|| drop(mldsa.sign()),
            &|| mldsa.verify(1),
        ],
    );

    heading(&[
        "Scheme",
        "Sign",
        "Verify",
        "Share of FAEST's signing",
        "Of its verifying",
    ]);
    let mut times = vec![("FAEST-128s", &faest_sign, &faest_verify)];
    times.extend(
        SCHEMES
            .into_iter()
            .zip(ours.chunks(2))
            .map(|(name, t)| (name, &t[0], &t[1])),
    );
    for (name, sign, verify) in times {
        row!(
            name,
            shown(sign.mean()),
            shown(verify.median()),
            format!("{:.2}", sign.mean() / faest_sign.mean()),
            format!("{:.2}", verify.median() / faest_verify.median())
        );
    }
}

/// What a member adds to each ballot of a batch: the difference between two sizes of ring.
pub fn each_member() {
    const SIZES: [usize; 2] = [1 << 10, 1 << 19];
    const BALLOTS: usize = 32;
    let all = ["lattice", SCHEMES[0], SCHEMES[1]];
    let rings = all.map(|name| SIZES.map(|members| Signed::new(name, members)));
    let mut costs = all.map(|_| Times::default());
    for _ in 0..9 {
        for ([small, large], cost) in rings.iter().zip(&mut costs) {
            let [small, large] = in_turn(1, [&|| small.verify(BALLOTS), &|| large.verify(BALLOTS)]);
            let members = BALLOTS * (SIZES[1] - SIZES[0]);
            cost.0
                .push(1e6 * (large.mean() - small.mean()) / members as f64);
        }
    }
    heading(&[
        "Scheme",
        "A member, for each ballot",
        "Share of `lattice`'s",
    ]);
    for (name, cost) in all.into_iter().zip(&costs) {
        let share = cost.median() / costs[0].median();
        row!(
            name,
            format!("{:.1} ns", cost.median()),
            format!("{share:.3}")
        );
    }
}

/// Whole processes, with a binary ring of 2^24 members.
pub fn largest_ring() {
    heading(&["Scheme", "`sign`", "Its memory", "`verify`", "Its memory"]);
    for name in SCHEMES {
        let folder = Folder::of(&fixture::ring(KeyType::named(name), 1 << 24));
        let [sign, verify] = in_turn(
            3,
            [&|| folder.run_on(1, SIGN), &|| folder.run_on(1, VERIFY)],
        );
        row!(
            name,
            shown(sign.median()),
            folder.peak_memory(SIGN),
            shown(verify.median()),
            folder.peak_memory(VERIFY)
        );
    }
}
