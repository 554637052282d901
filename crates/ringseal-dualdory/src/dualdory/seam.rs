//! `dualdory` behind the seam that the library uses.

use ringseal_scheme::internal::{ALL_LINK_KINDS, Broken, Flaw, Info};

use super::{sign::sign, signature::verify, tag::tag_base};
use crate::{constants::MAX_ROUNDS, seam::Protocol};

static INFO: Info = Info {
    name: "dualdory",
    id: 4,
    max_members: 1 << MAX_ROUNDS,
    max_dimension: None,
    links_by: ALL_LINK_KINDS,
    post_quantum: false,
    foreign_keys: None,
    prepares: true,
    flaw: Some(Flaw {
        broken: Broken::Linking,
        attack: "Whoever holds two keys of the ring can make any number of signatures that do not \
            link, which the scheme dory prevents.",
    }),
};

/// `dualdory`, for the library.
pub static DUALDORY: Protocol = Protocol {
    info: &INFO,
    proof_len: |rounds| 816 + 2880 * rounds,
    tag_base,
    unowned_key: None,
    sign,
    check: verify,
};
