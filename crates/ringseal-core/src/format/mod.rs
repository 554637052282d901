//! The three forms of a file, up to the point at which each kind of content has its own fields.

pub(crate) mod armor;
mod base64;
mod binary;
mod bytes;
mod codec;
mod fields;
#[cfg(feature = "mail")]
mod html;
mod json;
mod mailbox;
#[cfg(feature = "mail")]
mod mime;
mod pasted;
pub(crate) mod sniff;
mod source;
mod stored_ring;
pub(crate) mod text;

pub(crate) use base64::encode_public;
pub(crate) use binary::{Code, preamble};
pub use binary::{Cursor, MAGIC};
pub use bytes::Bytes;
pub(crate) use codec::{
    Body, Codec, as_text, decode, file_methods, is_only, read, search_file, search_mail, write,
};
pub use codec::{read_binary, read_json, read_stored};
pub(crate) use fields::{Fields, must_be};
pub(crate) use json::{Object, key_type_field, to_json};
pub(crate) use mailbox::Lines;
pub use pasted::Found;
pub(crate) use pasted::{MAX_FILES, Search};
pub(crate) use source::MAX_SEARCHED_LEN;
#[cfg(feature = "parallel")]
pub(crate) use source::OnDisk;
pub use source::Source;
pub(crate) use stored_ring::{
    StoredNames, StoredRing, check_members, check_name, check_prepared_len,
};
pub use text::Text;
