//! Expands and transforms the commitment's matrices, which would otherwise cost each process more
//! than verifying does. A test holds the result to the crate's own expansion and transform.

#[path = "src/algebra/moduli.rs"]
mod moduli;
#[allow(dead_code)]
#[path = "src/params.rs"]
mod params;

use std::{env, fs, io, path::Path};

use moduli::{MODULI, ROOTS, SLICE_VALUES, power};
use params::{DEGREE, DOMAIN, MATRICES, Q};
use shake::{ExtendableOutput, Shake128, Update, XofReader};

/// Entry `(row, column)` of a matrix, by its coefficients as congruent `i32`s.
fn entry(label: &str, row: usize, column: usize) -> Vec<i64> {
    let mut shake = Shake128::default();
    let index = (row as u32 | (column as u32) << 16).to_le_bytes();
    for part in [DOMAIN, label.as_bytes(), b"", &index] {
        shake.update(&(part.len() as u32).to_le_bytes());
        shake.update(part);
    }
    let mut stream = shake.finalize_xof();
    let words = std::iter::repeat_with(|| {
        let mut word = [0; 4];
        stream.read(&mut word);
        u32::from_le_bytes(word)
    });
    let signed = |x: u32| i64::from(x) - i64::from(x >> 31) * i64::from(Q);
    words.filter(|&x| x < Q).take(DEGREE).map(signed).collect()
}

/// The roots of `X^128 + 1`, each with its prime, in the order in which a spectrum holds them.
fn roots() -> Vec<(i64, i64)> {
    let of_prime = |(p, root)| {
        (0..DEGREE as u8).map(move |at| {
            let transposed = at & 64 | (at & 7) << 3 | at >> 3 & 7;
            let exponent = u64::from(transposed.reverse_bits()) + 1;
            (p as i64, power(root, exponent, p) as i64)
        })
    };
    MODULI.into_iter().zip(ROOTS).flat_map(of_prime).collect()
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let encode = match env::var("CARGO_CFG_TARGET_ENDIAN").as_deref() {
        Ok("big") => i32::to_be_bytes,
        _ => i32::to_le_bytes,
    };
    let (roots, mut bytes) = (roots(), Vec::new());
    for (label, rows, columns) in MATRICES {
        let entries = (0..rows * columns).map(|at| entry(label, at / columns, at % columns));
        let entries: Vec<_> = entries.collect();
        for slice in roots.chunks(SLICE_VALUES) {
            for entry in &entries {
                for &(p, root) in slice {
                    let value = entry.iter().rfold(0, |sum, x| (sum * root + x) % p);
                    bytes.extend(encode(value as i32));
                }
            }
        }
    }
    let folder = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&folder).join("matrices"), bytes)
}
