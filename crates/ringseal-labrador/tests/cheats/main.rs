//! Cheating provers. Each breaks one thing, so that each check of the verifier has a test of its own.

mod first_version;
mod second_version;

use ringseal_labrador::internal::{Element, Lanes, Weights, Zq};

const ONE: Element = {
    let mut slot = [Zq::ZERO; _];
    slot[0] = Zq::ONE;
    Element([slot; _])
};

fn add(sum: &mut Lanes, weights: Weights) {
    for (lane, weight) in sum.0.iter_mut().zip(weights) {
        *lane += weight.value();
    }
}
