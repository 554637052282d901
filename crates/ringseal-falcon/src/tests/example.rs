//! The program in the crate's documentation.

use crate as ringseal_falcon;

include!("../../doc/aggregate.rs");

#[test]
fn it_runs() {
    main().unwrap();
}
