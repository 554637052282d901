//! The options before a key, in `allowed_signers` (ssh-keygen(1)) and `authorized_keys` (sshd(8)).

use std::time::{Duration, SystemTime};

use jiff::{civil::DateTime, tz::TimeZone};

use super::{ssh_patterns::Patterns, validity::Validity};
use crate::{
    error::{Error, Result},
    shown::quote_word,
};

/// Those of `authorized_keys` that take no value, and may follow `no-`.
const LOGIN_FLAGS: [&str; 7] = [
    "agent-forwarding",
    "port-forwarding",
    "pty",
    "touch-required",
    "user-rc",
    "verify-required",
    "x11-forwarding",
];
/// Those of `authorized_keys` that take a value, which says nothing of who holds the key.
const LOGIN_SETTINGS: [&str; 7] = [
    "command",
    "environment",
    "from",
    "permitlisten",
    "permitopen",
    "principals",
    "tunnel",
];
const SIGNER_SETTINGS: [&str; 3] = ["namespaces", "valid-after", "valid-before"];

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SshOptions {
    /// The key signs certificates, and is nobody's own.
    pub is_authority: bool,
    pub namespaces: Option<Patterns>,
    pub validity: Validity,
}

impl SshOptions {
    /// Those of `allowed_signers` if `of_signer`, and else those of `authorized_keys`. What OpenSSH
    /// would reject is [`Error::OtherKeyType`].
    pub fn parse(text: &str, of_signer: bool) -> Result<Self> {
        let mut options = Self::default();
        if text.ends_with(',') {
            return Err(rejected("its options end in a comma"));
        }
        for (name, value) in split(text) {
            let Validity { from, until } = &mut options.validity;
            let value = value.map(dequoted).transpose()?;
            let is_repeated = match (&*name, value, of_signer) {
                ("", None, _) => false,
                ("cert-authority", None, _) => {
                    options.is_authority = true;
                    false
                }
                ("namespaces", Some(list), true) => {
                    options.namespaces.replace(Patterns::new(list)?).is_some()
                }
                ("valid-after", Some(text), true) => from.replace(time(&text)?).is_some(),
                ("valid-before", Some(text), true) => until.replace(time(&text)?).is_some(),
                ("expiry-time", Some(text), false) => {
                    *until = until.iter().copied().chain([time(&text)?]).min();
                    false
                }
                (name, None, false) if is_login_flag(name) => false,
                (name, Some(_), false) if LOGIN_SETTINGS.contains(&name) => false,
                (name, ..) => {
                    let file = ["authorized_keys", "allowed_signers"][usize::from(of_signer)];
                    let name = quote_word(name);
                    return Err(rejected(&format!("{name} is no option of {file}")));
                }
            };
            if is_repeated {
                return Err(rejected(&format!("it has {name} twice")));
            }
        }
        match options.validity.from.zip(options.validity.until) {
            Some((from, until)) if until <= from => Err(rejected("it expires before it starts")),
            _ => Ok(options),
        }
    }
}

pub fn rejected(reason: &str) -> Error {
    Error::OtherKeyType(format!("OpenSSH rejects this line: {reason}"))
}

/// Tells options from principals, either of which may stand alone before a key.
pub fn are_options(word: &str) -> bool {
    let settings = [&LOGIN_SETTINGS[..], &SIGNER_SETTINGS, &["expiry-time"]].concat();
    split(word).any(|(name, value)| match value {
        Some(value) => value.starts_with('"') || settings.contains(&&*name),
        None => name == "cert-authority" || is_login_flag(&name),
    })
}

fn is_login_flag(name: &str) -> bool {
    name == "restrict" || LOGIN_FLAGS.contains(&name.strip_prefix("no-").unwrap_or(name))
}

/// Matches `separator` outside double quotes, within which `\"` is a quotation mark.
pub fn unquoted(separator: fn(char) -> bool) -> impl FnMut(char) -> bool {
    let (mut quoted, mut previous) = (false, ' ');
    move |c| {
        quoted ^= c == '"' && previous != '\\';
        previous = c;
        !quoted && separator(c)
    }
}

/// Each option's name, in lower case, and its value.
fn split(options: &str) -> impl Iterator<Item = (String, Option<&str>)> {
    options.split(unquoted(|c| c == ',')).map(|option| {
        let (name, value) = option.split_once('=').unzip();
        (name.unwrap_or(option).to_ascii_lowercase(), value)
    })
}

fn dequoted(value: &str) -> Result<String> {
    let inner = value.strip_prefix('"').and_then(|v| v.strip_suffix('"'));
    let inner = inner.filter(|inner| !inner.replace("\\\"", "").contains('"'));
    let inner = inner.ok_or_else(|| rejected("an option's value is not in double quotes"))?;
    Ok(inner.replace("\\\"", "\""))
}

/// `YYYYMMDD[HHMM[SS]]`, in the system's time zone unless `Z` or `UTC` follows.
fn time(text: &str) -> Result<SystemTime> {
    let text = text.to_ascii_uppercase();
    let (digits, zone) = match text.strip_suffix('Z').or(text.strip_suffix("UTC")) {
        Some(digits) => (digits, TimeZone::UTC),
        None => (&*text, TimeZone::system()),
    };
    let seconds = || {
        let is_digits = digits.bytes().all(|byte| byte.is_ascii_digit());
        let full = (is_digits && [8, 12, 14].contains(&digits.len())).then_some(digits)?;
        let civil = DateTime::strptime("%Y%m%d%H%M%S", format!("{full:0<14}")).ok()?;
        // The last days of the year 9999, which people write for "never", are past jiff's range.
        let civil = civil.min(jiff::civil::date(9999, 12, 1).at(0, 0, 0, 0));
        u64::try_from(zone.to_timestamp(civil).ok()?.as_second()).ok()
    };
    let seconds = seconds().filter(|seconds| *seconds > 0);
    let seconds = seconds.ok_or_else(|| rejected("a date is not YYYYMMDD[HHMM[SS]][Z]"))?;
    Ok(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds))
}
