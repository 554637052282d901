//! Schulze's method, with winning votes as the strength of a defeat.

use super::papers::Papers;

/// The weight that prefers the row's option to the column's. Those left out share the last place.
pub fn pairs(options: usize, papers: &Papers) -> Vec<Vec<u64>> {
    let mut pairs = vec![vec![0; options]; options];
    for (marks, weight) in papers {
        for (row, own) in pairs.iter_mut().zip(marks).filter(|(_, own)| **own != 0) {
            for (pair, other) in row.iter_mut().zip(marks) {
                *pair += weight * u64::from(*other == 0 || other > own);
            }
        }
    }
    pairs
}

/// A path of defeats is as strong as its weakest. This is Floyd and Warshall's algorithm.
pub fn strongest_paths(pairs: &[Vec<u64>]) -> Vec<Vec<u64>> {
    let options = 0..pairs.len();
    let defeat = |a: usize, b: usize| {
        if pairs[a][b] > pairs[b][a] {
            pairs[a][b]
        } else {
            0
        }
    };
    let row = |a| options.clone().map(|b| defeat(a, b)).collect();
    let mut paths: Vec<Vec<u64>> = options.clone().map(row).collect();
    for via in options.clone() {
        for from in options.clone() {
            for to in options.clone().filter(|to| *to != from) {
                paths[from][to] = paths[from][to].max(paths[from][via].min(paths[via][to]));
            }
        }
    }
    paths
}
