//! The members in a `.pub` file, `authorized_keys`, `allowed_signers` or a code forge's list.

use std::collections::{HashMap, HashSet};

use super::{
    key::SSH_ED25519,
    list::{KeyList, ListedKey},
    ssh_line::{SshLine, is_old_mac, lines},
    ssh_wire::{SSH_ML_DSA, key_of_blob},
};
use crate::{
    error::{Error, Result},
    format::{Text, check_name},
    warning::{Warning, WarningCode},
};

const RFC_4716: &str = "---- BEGIN SSH2 PUBLIC KEY";

pub fn parse(bytes: &[u8]) -> Result<KeyList> {
    // A comment is in the encoding of the machine that made the key.
    let text = Text::decode_lossy(bytes)?;
    if (text.lines()).any(|line| line.trim_start().starts_with(RFC_4716)) {
        return Err(Error::Unconverted(
            "this key is in the SSH2 format: convert it with `ssh-keygen -i -f FILE`",
        ));
    }
    let mut aliases = HashMap::new();
    let entries = lines(&text).map(|(number, line)| {
        if let Ok(line) = &line
            && line.names().nth(1).is_some()
        {
            aliases.insert(number, line.names().skip(1).map(String::from).collect());
        }
        (number, line.and_then(listed))
    });
    let mut list = KeyList::new("line", entries)?;
    if !aliases.is_empty() {
        unite_aliases(&mut list, aliases);
    }
    if list.keys.is_empty() && list.faults.is_empty() {
        return Err(Error::malformed("it holds only comments"));
    }
    if is_old_mac(&text) && list.keys.len() > 1 {
        let detail = "its lines end in CR alone, so OpenSSH would not see all of these keys";
        list.warnings
            .push(Warning::new(WarningCode::LineEnds, detail));
    }
    Ok(list)
}

/// A key is named by its first principal. Where that is also a later principal of another line, the
/// two keys are one person's, and get one name. A role that several lines share is nobody's first.
fn unite_aliases(list: &mut KeyList, mut aliases: HashMap<usize, Vec<String>>) {
    let firsts = HashSet::<_>::from_iter(list.keys.iter().filter_map(|(_, key)| key.name.clone()));
    let mut united = HashMap::<String, String>::new();
    for (number, listed) in &mut list.keys {
        let names = listed
            .name
            .clone()
            .into_iter()
            .chain(aliases.remove(number).unwrap_or_default());
        let names = Vec::from_iter(names.filter(|name| firsts.contains(name)));
        let known = names.iter().find_map(|name| united.get(name));
        listed.name = known.or(names.first()).cloned();
        for (alias, name) in names.into_iter().zip(listed.name.iter().cycle()) {
            united.entry(alias).or_insert_with(|| name.clone());
        }
    }
}

fn listed(line: SshLine) -> Result<ListedKey> {
    let (key, options) = (key_of_blob(&line.blob)?, line.options()?);
    if options.is_authority {
        let reason = "a cert-authority key signs certificates, and is no member's";
        return Err(Error::OtherKeyType(reason.into()));
    }
    let key = key.ok_or_else(|| {
        Error::OtherKeyType(format!(
            "the key is {}, and only {SSH_ED25519} and {} can join a ring",
            line.key_type, SSH_ML_DSA[0]
        ))
    })?;
    let name = (line.names().next()).or(Some(line.comment).filter(|name| !name.is_empty()));
    name.map_or(Ok(()), check_name)?;
    Ok(ListedKey {
        key,
        name: name.map(String::from),
        validity: options.validity,
        certified: None,
        bare: line.is_bare(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The key of 32 zero bytes.
    const KEY: &str =
        "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA";

    fn parse_line(line: &str) -> Result<ListedKey> {
        listed(SshLine::parse(line)?)
    }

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
            ("!bob,al KEY", Some("al")),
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
            ("@revoked host KEY", "no option of allowed_signers"),
            ("ssh-rsa damaged KEY", "only principals and options"),
            ("KEY alKEY bob", "two keys"),
            ("KEYKEY", "two keys"),
            ("al,!a* KEY", "match nobody"),
            ("al no-pty KEY", "no option of allowed_signers"),
            ("pty,colour KEY", "no option of authorized_keys"),
            ("namespaces=\"git\" KEY", "no option of authorized_keys"),
            ("command=ls KEY", "double quotes"),
            ("expiry-time=\"2030\" KEY", "YYYYMMDD"),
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
