//! From a key file and a passphrase to a secret key.

mod passphrase;
mod unlock;

pub use passphrase::{PASSPHRASE_ROLE, ask_new_passphrase, passphrase_for, read_passphrase};
pub use unlock::{KeyFile, SIGNING_KEY};
