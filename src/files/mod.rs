//! The one layer through which every command opens, hashes and writes files.

mod batch;
mod folder;
mod hash;
mod input;
mod lock;
mod opened;
mod output;
mod paths;
mod platform;
mod staged;

pub use batch::Batch;
pub use folder::{EntryKind, Folder};
pub use input::Input;
pub use lock::Lock;
pub use opened::Inputs;
pub use output::{Replaces, Target};
pub use paths::{
    Named, SIGNATURE_SUFFIX, check_key_name, directory_of, has_extension, is_dash, is_directory,
    is_hidden, is_regular_file, kind_at, same_file, signature_of, signed_by, with_suffix,
};
pub use platform::{FileId, sync_file_system};
pub use staged::{Output, Staged, Syncing};
