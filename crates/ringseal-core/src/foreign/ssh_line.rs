//! One line of a `.pub` file, `authorized_keys` or `allowed_signers`, with a key of any type.
//!
//! The `ssh-key` crate's line parser knows no principals, and no space in an option.

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use ssh_key::encoding::{Decode, Decoder};

use super::{
    ssh_options::{SshOptions, are_options, rejected, unquoted},
    ssh_patterns::Patterns,
    ssh_wire::{damaged, ring_type},
};
use crate::error::{Error, Result};

/// `[principals] [options] type base64 [comment]`
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SshLine<'a> {
    /// Only `allowed_signers` has them.
    pub principals: Option<Patterns>,
    options: &'a str,
    pub key_type: &'a str,
    /// The key as OpenSSH encodes it, which starts with its type.
    pub blob: Vec<u8>,
    pub comment: &'a str,
}

/// Whether every line ends in CR alone. OpenSSH would see one line, but [`lines`] sees them all.
pub fn is_old_mac(text: &str) -> bool {
    !text.contains('\n') && text.ends_with('\r')
}

/// Each line that is neither blank nor a comment, with its number from 1. No fault repeats free text
/// from a line, which could be a secret.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, Result<SshLine<'_>>)> {
    let lines = text.split(if is_old_mac(text) { '\r' } else { '\n' });
    (1..).zip(lines).flat_map(|(number, line)| {
        // Joining files leaves their byte-order marks at the starts of lines, and mail its quotes.
        let line = line.trim_start_matches(|c: char| {
            c != '\r' && c.is_whitespace() || "\u{feff}>".contains(c)
        });
        let (line, hidden) = line.split_once('\r').unwrap_or((line, ""));
        let is_blank = line.is_empty() || line.starts_with('#');
        let seen = (!is_blank).then(|| SshLine::parse(line.trim_end()));
        let hidden = hidden.split_whitespace().any(is_key).then(|| {
            let reason = "a key after a bare CR is not seen by OpenSSH";
            Err(Error::OtherKeyType(reason.into()))
        });
        (seen.into_iter().chain(hidden)).map(move |line| (number, line))
    })
}

impl<'a> SshLine<'a> {
    /// Fails only on a damaged line. Whether OpenSSH would honour it is for [`SshLine::options`].
    pub fn parse(line: &'a str) -> Result<Self> {
        let (mut before, mut rest) = (Vec::new(), line);
        let (key_type, base64, comment) = loop {
            let (word, after) = split_word(rest);
            let (base64, comment) = split_word(after);
            if ring_type(word).is_some() || declares_type(base64, word) {
                break (word, base64, comment);
            }
            if before.len() == 2 || after.is_empty() {
                return Err(Error::malformed("it holds no OpenSSH public key"));
            }
            before.push(word);
            rest = after;
        };
        let has_second_key = comment.split_whitespace().any(is_key);
        if base64.contains("\\n") || has_second_key && comment.contains("\\n") {
            return Err(Error::malformed(
                "its line ends are written out as \\n: restore them with `printf %b`",
            ));
        }
        if has_second_key {
            return Err(Error::malformed("it holds two keys: a line end is missing"));
        }
        let (principals, options) = match before[..] {
            [] => (None, ""),
            [options] if are_options(options) => (None, options),
            [principals] => (Some(principals), ""),
            [principals, options] if are_options(options) || !is_key_type(principals) => {
                (Some(principals), options)
            }
            _ => {
                return Err(Error::malformed(
                    "only principals and options may come before the key",
                ));
            }
        };
        let principals = principals.map(|list| Patterns::new(list.replace('"', "")));
        let blob = BASE64.decode(base64).ok();
        let blob = blob.filter(|_| declares_type(base64, key_type));
        Ok(Self {
            principals: principals.transpose()?,
            options,
            key_type,
            blob: blob.ok_or_else(damaged)?,
            comment,
        })
    }

    /// Its principals, without those that are negated. They may hold `*` and `?`.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.principals.iter().flat_map(Patterns::admitted)
    }

    /// Whether it has neither principals nor options, as in the list that a code forge serves.
    pub fn is_bare(&self) -> bool {
        self.principals.is_none() && self.options.is_empty()
    }

    /// Fails with [`Error::OtherKeyType`] if OpenSSH would honour the line for nobody, in no
    /// namespace or at no time.
    pub fn options(&self) -> Result<SshOptions> {
        let options = SshOptions::parse(self.options, self.principals.is_some())?;
        let is_void = |list: &Patterns| list.admitted().next().is_none();
        if self.principals.as_ref().is_some_and(is_void) {
            return Err(rejected("its principals match nobody"));
        }
        if options.namespaces.as_ref().is_some_and(is_void) {
            return Err(rejected("it allows no namespace"));
        }
        Ok(options)
    }
}

/// Every key's base64 starts so, with the high bytes of a length.
fn is_key(word: &str) -> bool {
    word.starts_with("AAAA") && word.len() >= 68
}

fn is_key_type(word: &str) -> bool {
    ["ssh-", "ecdsa-", "sk-"]
        .iter()
        .any(|start| word.starts_with(start))
}

/// Whether `base64` starts as a key of type `word` does. This holds for types yet to come, too.
fn declares_type(base64: &str, word: &str) -> bool {
    let plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-@.".contains(&byte);
    let declared = || String::decode(&mut Decoder::from_base64(base64.as_bytes()).ok()?).ok();
    (1..=64).contains(&word.len()) && word.bytes().all(plain) && declared().as_deref() == Some(word)
}

fn split_word(text: &str) -> (&str, &str) {
    let split = text.split_once(unquoted(char::is_whitespace));
    split.map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}
