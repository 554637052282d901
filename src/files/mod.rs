//! The one layer through which every command opens, hashes and writes files.

mod batch;
mod commit;
mod input;
mod lock;
mod named;
mod opened;
mod output;
mod paths;
mod places;
mod platform;
mod staged;

pub use batch::{Batch, Report};
pub use commit::Staged;
pub use lock::Lock;
pub use named::{Named, ToSign};
pub use opened::Inputs;
pub use output::Target;
pub use paths::{directory_of, is_dash, is_directory, is_regular_file, metadata_at, same_file};
pub use platform::sync_file_system;
pub use ringseal_core::{
    ballots::{files_called, list_folders},
    paths::{SIGNATURE_SUFFIX, signature_of, signed_by, with_suffix},
};
pub use staged::{Output, Syncing};
