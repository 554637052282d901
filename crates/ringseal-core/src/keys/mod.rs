//! Public keys, secret keys, and the files that hold them.

mod encryption;
mod passphrase;
mod public;
mod secret;
mod stored;

pub use encryption::Sealed;
pub use passphrase::Passphrase;
pub use public::{Fingerprint, PublicKey};
pub use secret::{SecretKey, entry_of, seed_of};
pub use stored::StoredKey;
