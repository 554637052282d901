//! Public keys, one a line: `.pub` files, `authorized_keys`, `allowed_signers` and forges' lists.
//!
//! The `ssh-key` crate's line parser knows no principals, no space in an option and no ML-DSA key.

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use ringseal_scheme::internal::ForeignKeys;
use ssh_key::encoding::{Decode, Decoder};

use super::{
    key::{ForeignKey, KeyList, ListedKey, SSH_ED25519, SSH_ML_DSA},
    ml_dsa::PUBLIC_KEY_LENS,
};
use crate::{
    error::{Error, Result},
    format::{MAX_NAME_LEN, Text},
    warning::{Warning, WarningCode},
};

const RFC_4716: &str = "---- BEGIN SSH2 PUBLIC KEY";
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

/// No fault repeats free text from a line, which could be a secret.
pub fn parse(bytes: &[u8]) -> Result<KeyList> {
    // A comment is in the encoding of the machine that made the key.
    let text = Text::decode_lossy(bytes)?;
    let mut list = KeyList::new("line");
    // OpenSSH ends a line at LF alone. So does this, unless every line of the file ends in CR.
    let is_old_mac = !text.contains('\n') && text.ends_with('\r');
    let lines = text.split(if is_old_mac { '\r' } else { '\n' });
    for (number, line) in (1..).zip(lines) {
        // Joining files leaves their byte-order marks at the starts of lines, and mail its quotes.
        let line = line.trim_start_matches(|c: char| {
            c != '\r' && c.is_whitespace() || "\u{feff}>".contains(c)
        });
        let (line, hidden) = line.split_once('\r').unwrap_or((line, ""));
        if hidden.split_whitespace().any(is_key) && list.warnings.is_empty() {
            let detail = format!("line {number}: a key after a bare CR is left out, as in OpenSSH");
            list.warnings
                .push(Warning::new(WarningCode::LeftOut, detail));
        }
        if line.starts_with(RFC_4716) {
            return Err(Error::Unconverted(
                "this key is in the SSH2 format: convert it with `ssh-keygen -i -f FILE`",
            ));
        }
        let is_blank = line.is_empty() || line.starts_with('#');
        if !is_blank && !list.add(number, parse_line(line.trim_end()))? {
            break;
        }
    }
    if list.keys.is_empty() && list.faults.is_empty() {
        return Err(Error::malformed("it holds only comments"));
    }
    if is_old_mac && list.keys.len() > 1 {
        let detail = "its lines end in CR alone, so OpenSSH would not see all of these keys";
        list.warnings
            .push(Warning::new(WarningCode::LineEnds, detail));
    }
    Ok(list)
}

/// Every key's base64 starts so, with the high bytes of a length.
fn is_key(word: &str) -> bool {
    word.starts_with("AAAA") && word.len() >= 68
}

/// `[principals] [options] type base64 [comment]`
fn parse_line(line: &str) -> Result<ListedKey> {
    let (mut before, mut rest) = (Vec::new(), line);
    let (key_type, base64, comment) = loop {
        let (word, after) = split_word(rest);
        let (base64, comment) = split_word(after);
        if [SSH_ED25519, SSH_ML_DSA].contains(&word) || declares_type(base64, word) {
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
        [principals, options] if are_options(options) => (Some(principals), options),
        _ => {
            return Err(Error::malformed(
                "only principals and options may come before the key",
            ));
        }
    };
    let has_option = |wanted: &str| option_names(options).any(|name| name == wanted);
    if has_option(CERT_AUTHORITY) {
        let reason = format!("a {CERT_AUTHORITY} key signs certificates, and is no member's");
        return Err(Error::OtherKeyType(reason));
    }
    if ![SSH_ED25519, SSH_ML_DSA].contains(&key_type) {
        return Err(other_type(key_type));
    }
    let blob = BASE64.decode(base64).ok();
    let blob = blob.filter(|_| declares_type(base64, key_type));
    let key = key_of_blob(&blob.ok_or_else(damaged)?)?;

    let principal = principals.and_then(|list| list.split(',').next());
    let names = [principal.unwrap_or_default().trim_matches('"'), comment];
    let name = names.into_iter().find(|name| !name.is_empty());
    if name.is_some_and(|name| name.len() > MAX_NAME_LEN) {
        return Err(Error::Limit(
            "the key's name is longer than the limit of 255 bytes",
        ));
    }
    Ok(ListedKey {
        key,
        name: name.map(String::from),
        dated: DATES.into_iter().any(has_option),
        bare: before.is_empty(),
    })
}

fn damaged() -> Error {
    Error::malformed("the key is damaged or cut short")
}

fn other_type(name: &str) -> Error {
    Error::OtherKeyType(format!(
        "the key is {name}, and only {SSH_ED25519} and {SSH_ML_DSA} can join a ring"
    ))
}

/// Takes one of SSH's strings: four bytes of length, big-endian, and that many more.
pub fn string<'a>(rest: &mut &'a [u8]) -> Result<&'a [u8]> {
    let len = number(rest)?;
    rest.split_off(..len as usize).ok_or_else(damaged)
}

pub fn number(rest: &mut &[u8]) -> Result<u32> {
    let bytes = rest.split_off(..4).and_then(|bytes| bytes.try_into().ok());
    bytes.map(u32::from_be_bytes).ok_or_else(damaged)
}

/// Decodes a public key's type and bytes. The ML-DSA key comes before its Ed25519 companion.
pub fn key_of_blob(mut blob: &[u8]) -> Result<ForeignKey> {
    let (algorithm, len) = match str::from_utf8(string(&mut blob)?) {
        Ok(SSH_ED25519) => (ForeignKeys::Ed25519, 32),
        Ok(SSH_ML_DSA) => (ForeignKeys::MlDsa, PUBLIC_KEY_LENS[0] + 32),
        _ => return Err(other_type("of another type")),
    };
    let whole = string(&mut blob)?.to_vec();
    let is_exact = whole.len() == len && blob.is_empty();
    is_exact
        .then_some(ForeignKey { algorithm, whole })
        .ok_or_else(damaged)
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
            assert_eq!(parse_line(&line).unwrap().name.as_deref(), name, "{line}");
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
