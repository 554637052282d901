//! The program in the crate's documentation.

include!("../../doc/election.rs");

#[test]
fn it_runs() {
    main().unwrap();
}
