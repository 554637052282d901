//! Lists of people, and vouchers. Nothing panics, and one key is never a ring.

use std::time::{Duration, UNIX_EPOCH};

use ringseal_core::{
    Source,
    people::{People, Roll},
};

use super::show;

const SIGNERS: &[u8] = include_bytes!("../../../tests/vouchers/allowed_signers");
const KEY: &[u8] = include_bytes!("../../../tests/vouchers/keys/flo.pub");

pub fn check(input: &[u8]) {
    let now = UNIX_EPOCH + Duration::from_secs(1_800_000_000);
    let roll = |name, list| Roll::new(People::read([(name, list)], now)?, None);
    for name in ["list.csv", "allowed_signers", "ann.keys"] {
        let built = roll(name, input).and_then(|roll| roll.build(|warning| show(&warning)));
        let _ = built.inspect_err(show);
    }
    let mut roll = roll("allowed_signers", SIGNERS).unwrap();
    roll.add("flo.pub", Source::bytes(KEY).unwrap()).unwrap();
    let _ = roll.add("flo.pub.sig", Source::bytes(input).unwrap());
    assert!(roll.build(drop).inspect_err(show).is_err());
}
