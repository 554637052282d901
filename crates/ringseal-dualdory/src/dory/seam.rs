//! `dory` behind the seam that the library uses.

use ringseal_scheme::internal::{ALL_LINK_KINDS, Info};

use super::{bases, proof, sign::sign};
use crate::{constants::MAX_ROUNDS, seam::Protocol};

static INFO: Info = Info {
    name: "dory",
    id: 8,
    max_members: 1 << MAX_ROUNDS,
    max_dimension: None,
    links_by: ALL_LINK_KINDS,
    post_quantum: false,
    foreign_keys: None,
    prepares: true,
    flaw: None,
};

/// `dory`, for the library.
pub static DORY: Protocol = Protocol {
    info: &INFO,
    proof_len: proof::proof_len,
    tag_base: bases::tag_base,
    unowned_key: Some(bases::unowned_key),
    sign,
    check: proof::verify,
};
