//! Cheating provers. Each breaks one thing, so that each check of the verifier has a test of its own.

mod first_version;
mod second_version;
