//! Making, protecting and opening the files of secret keys.

mod pair;
mod passphrase;
mod unlock;

pub use pair::PairFiles;
pub use passphrase::{
    NewPassphraseFlags, PASSPHRASE_ROLE, ask_new_passphrase, passphrase_for, read_passphrase,
};
pub use unlock::{KeyFile, SIGNING_KEY};
