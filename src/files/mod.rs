//! The one layer through which every command opens, hashes and writes files.

mod batch;
mod commit;
mod folder;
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
pub use folder::{files_called, is_input, list_folders};
pub use lock::Lock;
pub use named::{Named, ToSign};
pub use opened::Inputs;
pub use output::{Replaces, Target};
pub use paths::{
    EntryKind, SIGNATURE_SUFFIX, directory_of, has_extension, is_dash, is_directory, is_hidden,
    is_regular_file, kind_at, same_file, signature_of, signed_by, with_suffix,
};
pub use platform::sync_file_system;
pub use staged::{Output, Syncing};
