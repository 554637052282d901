//! Making a vector on all threads.

use rayon::prelude::*;

/// `each` of every index below `len`, in order. It is `dyn` so that rayon's code is compiled once for
/// each `T`, and not once for each caller.
pub fn map<T: Send>(len: usize, each: &(dyn Fn(usize) -> T + Sync)) -> Vec<T> {
    let mut all = Vec::new();
    let indices = (0..len).into_par_iter();
    indices.map(each).collect_into_vec(&mut all);
    all
}
