//! The program in the crate's documentation.

use crate as ringseal_dualdory;

include!("../../doc/sign.rs");

#[test]
fn it_runs() {
    main().unwrap();
}
