//! Taking one layer off a list.

use std::cmp::Reverse;

use ringseal_core::{Hash, Result, extend::map_in_shares};
use ringseal_scheme::internal::with_wiped_stack;
use zeroize::{DefaultIsZeroes, Zeroizing};

use super::lists::Lists;
use crate::{
    ballot_box::step::{List, StepKind},
    sealing::{Opened, Opener, STACK_USED},
};

/// One thread opens this many packets between two wipings of its stack.
const SHARE_LEN: usize = 8;

/// Of the packets that open under one header, the least by this is taken: the highest order, and
/// then the first in its list, which has the lowest bytes.
pub fn precedence(order: u128, at: usize) -> impl Ord {
    (Reverse(order), at)
}

/// A packet that has opened. Together these are the trustee's permutation, so they are wiped.
#[derive(Clone, Copy, Default)]
pub struct Peeled {
    header: [u8; 32],
    order: u128,
    at: usize,
    /// That of its content.
    pub digest: [u8; 32],
    /// Where `keep` put its content.
    pub kept: u64,
}

impl DefaultIsZeroes for Peeled {}

impl Lists<'_> {
    /// What list `number` must hold, in no useful order. `keep` is given every content that opens.
    pub(super) fn peel(
        &self,
        number: usize,
        ring: usize,
        opener: &Opener,
        mut keep: impl FnMut(&[u8]) -> Result<u64>,
    ) -> Result<Zeroizing<Vec<Peeled>>> {
        let open = |at: usize| -> Result<Option<(Zeroizing<Peeled>, Opened)>> {
            let packet = self.packet(number - 1, ring, at)?;
            let layer = self.election.layer(ring, number, packet.tag);
            Ok(layer.open(opener, &packet.bytes).map(|opened| {
                let peeled = Peeled {
                    header: layer.header_of(&packet.bytes).0,
                    order: opened.order,
                    at,
                    digest: List::digest_of(&opened.content).0,
                    kept: 0,
                };
                (Zeroizing::new(peeled), opened)
            }))
        };
        let (len, mut all) = (self.len(number - 1, ring), Zeroizing::new(Vec::new()));
        all.try_reserve_exact(len)?;
        // A vector that grew, or whose items were moved out, would leave copies behind.
        let work = |share: &[usize]| {
            with_wiped_stack::<STACK_USED, _>(|| {
                let mut opened = Vec::with_capacity(share.len());
                for at in share {
                    opened.extend(open(*at)?);
                }
                Ok(opened)
            })
        };
        map_in_shares(0..len, SHARE_LEN, work, |share| {
            for (peeled, opened) in &share {
                let kept = keep(&opened.content)?;
                all.push(Peeled { kept, ..**peeled });
            }
            Ok(())
        })?;
        all.sort_unstable_by_key(|it| (it.header, precedence(it.order, it.at)));
        all.dedup_by_key(|it| it.header);
        all.sort_unstable_by_key(|it| it.digest);
        all.dedup_by_key(|it| it.digest);
        Ok(all)
    }

    /// Nobody signs the lists of a skip, so everyone makes them again from its keys.
    pub(super) fn check_skips(&self) -> crate::Result<()> {
        for (step, lists) in self
            .steps
            .with_lists()
            .filter(|(step, _)| step.kind == StepKind::Keys)
        {
            let opener = Opener::new(&step.keys());
            for ring in self.rings() {
                let mut listed = lists[ring].digests.clone();
                listed.sort_unstable();
                let peeled = self.peel(step.layer, ring, &opener, |_| Ok(0))?;
                if !peeled.iter().map(|it| Hash(it.digest)).eq(listed) {
                    return Err(self.refusal(step, NOT_FROM_KEYS));
                }
            }
        }
        Ok(())
    }
}

pub const NOT_FROM_KEYS: &str = "a list that does not follow from its keys";
