//! Trustees, who shuffle an election's ballots and keep their answers sealed until the count.

mod public;
mod record;
mod secret;

pub use public::Trustee;
pub(crate) use public::{MAX_LAYERS, MAX_NAME_LEN, OpeningKey, PAPER_KEY, Purpose, check_title};
pub(crate) use record::Record;
pub use secret::{StoredTrusteeKey, TrusteeKey};
