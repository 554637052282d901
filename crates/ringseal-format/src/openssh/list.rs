//! Public keys, one a line: `.pub` files, `authorized_keys`, `allowed_signers` and forges' lists.
//!
//! `ssh-key` decodes each key. Its own line parser knows no principals, and no space in an option.

use ssh_key::{
    PublicKey,
    encoding::{Decode, Decoder},
};

use super::ED25519;
use crate::{
    document::check_name,
    error::Error,
    text::{self, Text},
};

pub(super) const RFC_4716: &str = "BEGIN SSH2 PUBLIC KEY";
const CERT_AUTHORITY: &str = "cert-authority";

/// The options of `authorized_keys` that take no value. Most may follow `no-`.
const FLAGS: [&str; 9] = [
    "agent-forwarding",
    CERT_AUTHORITY,
    "port-forwarding",
    "pty",
    "restrict",
    "touch-required",
    "user-rc",
    "verify-required",
    "x11-forwarding",
];
const DATES: [&str; 3] = ["expiry-time", "valid-after", "valid-before"];

pub struct KeyList<'a>(Text<'a>);

/// A line that is neither blank nor a comment.
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub key: Result<ListedKey<'a>, LineFault<'a>>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct ListedKey<'a> {
    /// Not yet checked by any scheme.
    pub bytes: [u8; 32],
    /// Its first principal, else its comment.
    pub name: Option<&'a str>,
    /// An option limits it to a span of time.
    pub dated: bool,
}

/// None of these repeats free text from the line, which could be a secret.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum LineFault<'a> {
    #[error("the key is {0}, and only {ED25519} can join a ring")]
    OtherType(&'a str),
    #[error("a {CERT_AUTHORITY} key signs certificates, and is no member's")]
    Authority,
    #[error("the key's name is longer than the limit of 255 bytes")]
    LongName,
    #[error("{0}")]
    Malformed(&'static str),
}

impl<'a> KeyList<'a> {
    pub const MAX_LEN: u64 = 16 << 20;

    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        // A comment is in the encoding of the machine that made the key.
        let text = text::decode_lossy(bytes)?;
        if text.contains(RFC_4716) {
            return Err(Error::malformed(
                "this key is in the SSH2 format: convert it with `ssh-keygen -i -f FILE`",
            ));
        }
        Ok(Self(text))
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let lines = self.0.lines().flat_map(|line| line.split('\r'));
        // Joining files leaves their byte-order marks at the starts of lines.
        let lines = lines.map(|line| line.trim_start_matches('\u{feff}').trim());
        (1..)
            .zip(lines)
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
            .map(|(number, line)| Line {
                number,
                key: parse_line(line),
            })
    }
}

/// `[principals] [options] type base64 [comment]`
fn parse_line(line: &str) -> Result<ListedKey<'_>, LineFault<'_>> {
    let (mut before, mut rest) = (Vec::new(), line);
    let (key_type, base64, comment) = loop {
        let (word, after) = split_word(rest);
        let (base64, comment) = split_word(after);
        if word == ED25519 || declares_type(base64, word) {
            break (word, base64, comment);
        }
        if before.len() == 2 || after.is_empty() {
            return Err(LineFault::Malformed("it holds no OpenSSH public key"));
        }
        before.push(word);
        rest = after;
    };
    // Every key's base64 starts so, with the high bytes of a length.
    let is_key = |word: &str| word.starts_with("AAAA") && word.len() >= 68;
    if comment.split_whitespace().any(is_key) {
        return Err(LineFault::Malformed(
            "it holds two keys: a line end is missing",
        ));
    }
    let (principals, options) = match before[..] {
        [] => (None, ""),
        [options] if are_options(options) => (None, options),
        [principals] => (Some(principals), ""),
        [principals, options] if are_options(options) => (Some(principals), options),
        _ => {
            return Err(LineFault::Malformed(
                "only principals and options may come before the key",
            ));
        }
    };
    let has_option = |wanted: &str| option_names(options).any(|name| name == wanted);
    if has_option(CERT_AUTHORITY) {
        return Err(LineFault::Authority);
    }
    if key_type != ED25519 {
        return Err(LineFault::OtherType(key_type));
    }
    let key = PublicKey::from_openssh(&format!("{ED25519} {base64}")).ok();
    let key = key.as_ref().and_then(|key| key.key_data().ed25519());
    let key = key.ok_or(LineFault::Malformed("the key is damaged or cut short"))?;

    let principal = principals.and_then(|list| list.split(',').next());
    let names = [principal.unwrap_or_default().trim_matches('"'), comment];
    let name = names.into_iter().find(|name| !name.is_empty());
    check_name(name.unwrap_or_default()).map_err(|_| LineFault::LongName)?;
    Ok(ListedKey {
        bytes: key.0,
        name,
        dated: DATES.into_iter().any(has_option),
    })
}

/// Whether `base64` starts as a key of type `word` does. This holds for types yet to come, too.
fn declares_type(base64: &str, word: &str) -> bool {
    let plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-@.".contains(&byte);
    let declared = || String::decode(&mut Decoder::from_base64(base64.as_bytes()).ok()?).ok();
    (1..=64).contains(&word.len()) && word.bytes().all(plain) && declared().as_deref() == Some(word)
}

/// Matches `separator` outside double quotes, within which `\"` is a quotation mark.
fn unquoted(separator: fn(char) -> bool) -> impl FnMut(char) -> bool {
    let (mut quoted, mut previous) = (false, ' ');
    move |c| {
        quoted ^= c == '"' && previous != '\\';
        previous = c;
        !quoted && separator(c)
    }
}

fn split_word(text: &str) -> (&str, &str) {
    let split = text.split_once(unquoted(char::is_whitespace));
    split.map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn option_names(options: &str) -> impl Iterator<Item = String> {
    let options = options.split(unquoted(|c| c == ','));
    options.map(|option| option.split('=').next().unwrap_or(option).to_lowercase())
}

/// Tells options from principals, either of which may stand alone before a key.
fn are_options(word: &str) -> bool {
    let is_flag = |name: String| FLAGS.contains(&name.strip_prefix("no-").unwrap_or(&name));
    word.contains("=\"") || option_names(word).any(is_flag)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The key of 32 zero bytes.
    const KEY: &str =
        "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA";

    #[test]
    fn a_key_is_named_by_its_principal_else_its_comment() {
        for (line, name) in [
            ("KEY", None),
            ("KEY\tAl \"B # c", Some("Al \"B # c")),
            ("al@x,b@x KEY comment", Some("al@x")),
            ("\"Al B\" KEY", Some("Al B")),
            ("al namespaces=\"git,file\"  KEY comment", Some("al")),
            ("No-X11-Forwarding KEY al", Some("al")),
            ("restrict,pty KEY", None),
            (r#"command="echo \" KEY,cert-authority" KEY al"#, Some("al")),
        ] {
            let line = line.replace("KEY", KEY);
            assert_eq!(parse_line(&line).map(|key| key.name), Ok(name), "{line}");
        }
    }

    #[test]
    fn a_line_that_could_be_misread_is_a_fault() {
        for (line, cause) in [
            ("cert-authority KEY", "cert-authority"),
            ("*@x namespaces=\"a\",CERT-AUTHORITY KEY", "cert-authority"),
            ("@revoked host KEY", "only principals and options"),
            ("ssh-rsa damaged KEY", "only principals and options"),
            ("KEY alKEY bob", "two keys"),
            ("KEYKEY", "two keys"),
            ("KEYAAAA", "damaged"),
            ("ssh-ed25519", "damaged"),
            ("command=\"open KEY", "no OpenSSH public key"),
            ("a b c KEY", "no OpenSSH public key"),
            ("new AAAAA25ldw==", "the key is new"),
            (&format!("KEY {}", "n".repeat(256)), "255 bytes"),
        ] {
            let line = line.replace("KEY", KEY);
            let fault = parse_line(&line).unwrap_err().to_string();
            assert!(fault.contains(cause), "{line}: {fault}");
        }
    }
}
