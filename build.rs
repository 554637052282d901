//! The tests start the command thousands of times. Unoptimised, it has some 100,000 addresses for the
//! loader to fill in at each start, so that build alone is linked at a fixed address.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is = |name, value| env::var(name).is_ok_and(|found| found == value);
    if is("PROFILE", "debug") && is("TARGET", "x86_64-unknown-linux-gnu") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
