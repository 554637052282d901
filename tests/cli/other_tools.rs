//! ML-DSA keys, PEM, DER and PuTTY's files, on those in `tests/other-tools`, which the tools wrote.

use serde_json::json;

use crate::{harness::*, rings::names};

const SIGN_AS: &str = "ringseal sign -r team.ring doc --force --passphrase-file passphrase -k";

/// The fixtures, `doc`, and `team.ring` of every kind of ML-DSA key.
fn team() -> Dir {
    let dir = Dir::copy_of(&in_repository("tests/other-tools"));
    dir.ok("echo text > doc; ringseal keygen own --scheme mldsa
        ringseal ring build ml44.pem ml65.der ml87.pem ssh44.pub ssh44-locked.pub own.pub -o team.ring");
    dir
}

fn tag(dir: &Dir, key: &str) -> serde_json::Value {
    dir.ok(&format!("{SIGN_AS} {key} -q --lower-strength"));
    dir.ok(&format!("{VERIFY} doc --json")).json()["link_tag"].take()
}

#[test]
fn all_kinds_of_ml_dsa_key_share_a_ring_and_each_form_of_one_gives_its_tag() {
    let dir = team();
    assert_eq!(dir.fact("team.ring", "scheme"), "mldsa");
    let mut tags = Vec::new();
    for forms in [
        &["ml44.key", "ml44-seed-only.key", "ml44-scrypt.key"][..],
        &["ml65.key", "ml65-der.key"],
        &["ml87.key", "ml87-locked.key"],
        &["ssh44"],
        &["ssh44-locked"],
        &["own.key"],
    ] {
        let first = tag(&dir, forms[0]);
        assert!(forms[1..].iter().all(|form| tag(&dir, form) == first) && !tags.contains(&first));
        tags.push(first);
    }
    dir.refuses(
        "duplicate-key",
        "ringseal ring add team.ring ml65.pem -o out",
    );
    for key in ["ml87-locked.key", "ml44-scrypt.key", "ssh44-locked"] {
        dir.refuses(
            "passphrase",
            &format!("ringseal sign -r team.ring doc -k {key} --passphrase-file doc"),
        );
    }
}

#[test]
fn a_stronger_key_needs_the_flag_and_then_looks_like_any_other() {
    let dir = team();
    let sign = |key: &str| format!("{SIGN_AS} {key}.key --scope s --force");
    let usual = dir.ok(&sign("ml44"));
    let [a, b] = ["ml65", "ml87"].map(|key| {
        let refused = dir.refuses("lower-strength", &format!("rm doc.sig; {}", sign(key)));
        assert!(!dir.exists("doc.sig"));
        let allowed = dir.ok(&format!("{} --lower-strength --strict", sign(key)));
        assert_eq!((&allowed.out, &allowed.err), (&usual.out, &usual.err));
        let claim =
            format!("ringseal claim make -k {key}.key -r team.ring doc.sig -o claim --force");
        dir.refuses("lower-strength", &claim);
        assert_eq!(dir.ok(&format!("{claim} --lower-strength")).err, "");
        refused.says("category 1").says("--lower-strength").err
    });
    assert_eq!(a, b);
}

#[test]
fn the_library_lowers_a_key_only_if_allowed() {
    use ringseal_core::{Error, Ring, Scope, SecretKey};
    let dir = team();
    let key = SecretKey::from_bytes(&dir.read("ml65.key")).unwrap();
    let (ring, scope) = (
        Ring::from_bytes(&dir.read("team.ring")).unwrap(),
        Scope::message(),
    );
    assert!(matches!(
        key.sign(&ring, b"m", &scope),
        Err(Error::LowersStrength)
    ));
    let signature = key
        .clone()
        .allow_lower_strength()
        .sign(&ring, b"m", &scope)
        .unwrap();
    assert!(matches!(
        key.claim(&ring, &signature, ""),
        Err(Error::LowersStrength)
    ));
    assert!(matches!(
        key.claim_all_in_scope(&ring, &signature, ""),
        Err(Error::LowersStrength)
    ));
}

#[test]
fn a_key_without_its_seed_or_with_anothers_is_refused() {
    let dir = team();
    dir.refuses("unsupported", &format!("{SIGN_AS} ml44-priv-only.key"))
        .says("without its seed");
    dir.refuses("unsupported", &format!("{SIGN_AS} p256.key"));
    dir.refuses("not-member", &format!("{SIGN_AS} ed.key"));
    // In the seed, and in the hash of the public key, which lies far from its ring entry.
    for at in [40, 66 + 100] {
        let mut key = dir.read("ml65-der.key");
        key[at] ^= 1;
        dir.write("changed", key);
        dir.refuses("malformed", &format!("{SIGN_AS} changed"))
            .says("does not give its public key");
    }
    let text = dir.text("ssh44");
    let digits: String = text.lines().filter(|line| !line.starts_with('-')).collect();
    let mut key = decode(&digits.into());
    let public = decode(&dir.text("ssh44.pub").split(' ').nth(1).unwrap().into());
    let places: Vec<_> = (0..key.len())
        .filter(|at| key[*at..].starts_with(&public))
        .collect();
    assert_eq!(places.len(), 2);
    places.iter().for_each(|at| key[at + 1000] ^= 1);
    let lines = [
        text.lines().next(),
        encode(&key).as_str(),
        text.lines().last(),
    ]
    .map(Option::unwrap)
    .join("\n");
    dir.write("changed", lines);
    dir.refuses("malformed", &format!("{SIGN_AS} changed"))
        .says("does not give its public key");
}

#[test]
fn a_folder_of_pem_files_makes_a_ring_of_their_kind_alone() {
    let dir = team();
    dir.ok("mkdir keys; cp ml44.pem ml65.der ed.pem keys; ringseal ring build keys -o out")
        .says("keys/ed.pem: left out");
    assert_eq!(names(&dir, "out"), ["ml44", "ml65"]);
    dir.ok("ringseal keygen keys/k --count 2; rm keys/*.key; ringseal ring build keys -o lattice")
        .says("keys/ml44.pem: left out");
    assert_eq!(names(&dir, "lattice"), ["k-0001", "k-0002"]);
}

#[test]
fn a_list_gives_each_scheme_its_own_keys() {
    let dir = team();
    dir.ok("cat ssh44.pub putty.pub ssh44-locked.pub ssh-latin-1.pub > list");
    for (flag, members) in [
        ("", ["ssh44", "ssh44-locked"]),
        ("--scheme clsag", ["ssh-latin-1", "thirteen-byte"]),
    ] {
        let build = format!("ringseal ring build list -o out --force {flag}");
        dir.refuses("unsupported", &build)
            .says("--skip-unsupported");
        dir.ok(&format!("{build} --skip-unsupported"))
            .says("and 1 other");
        assert_eq!(names(&dir, "out"), members);
    }
    dir.refuses(
        "mixed-keys",
        "ringseal ring build ml44.pem ml87.pem --scheme lattice -o no",
    )
    .says("--scheme mldsa");
    // No scheme takes it, so none is advised.
    dir.refuses("unsupported", "ringseal ring build p256.pem -o no")
        .never_shows("--scheme");
}

#[test]
fn an_ml_dsa_member_is_known_by_her_key_and_not_by_a_fingerprint_that_the_ring_cannot_tell() {
    let dir = team();
    dir.ok("ringseal ring contains team.ring ml65.pem; ringseal ring contains team.ring \"$(cat ssh44.pub)\"");
    dir.refuses(
        "unsupported",
        &format!("ringseal ring contains team.ring SHA256:{}", "A".repeat(43)),
    );
}

#[test]
fn a_claim_is_for_the_whole_published_key_and_not_for_a_copy_of_its_ring_entry() {
    let dir = team();
    let mut copy = dir.read("ml65.der");
    *copy.last_mut().unwrap() ^= 1;
    dir.write("copy.der", copy);
    dir.ok(&format!(
        "{SIGN_AS} ml65.key --lower-strength; ringseal ring contains team.ring copy.der
        ringseal claim make -k ml65.key -r team.ring doc.sig -o claim --lower-strength --all-in-scope"
    ));
    let verify = "ringseal claim verify -r team.ring -s doc.sig claim -p";
    dir.ok(&format!("{verify} ml65.pem; {verify} ml65.der"));
    dir.finds_invalid("bad-claim", &format!("{verify} copy.der"));
}

#[test]
fn ed25519_keys_work_in_their_common_forms_or_name_the_way_to_convert() {
    let dir = team();
    dir.ok(
        "ringseal ring build --scheme lsag ed.pem putty.pub ssh-latin-1.pub -o team.ring --force",
    );
    assert_ne!(tag(&dir, "ed.key"), tag(&dir, "putty"));
    dir.ok(
        "ringseal claim make -k putty --passphrase-file passphrase -r team.ring doc.sig -o claim --all-in-scope
        ringseal claim verify -r team.ring -p putty.pub -s doc.sig claim
        ringseal sign -r team.ring doc --force -k ssh-latin-1 --passphrase-file latin-1",
    );
    dir.refuses(
        "passphrase",
        "ringseal keygen new --passphrase-file latin-1",
    )
    .says("UTF-8");
    dir.refuses("unsupported", &format!("{SIGN_AS} putty.ppk"))
        .says("puttygen KEY.ppk -O private-openssh-new");
    dir.write(
        "rsa.ppk",
        dir.text("putty.ppk").replace("ssh-ed25519", "ssh-rsa"),
    );
    dir.refuses("unsupported", &format!("{SIGN_AS} rsa.ppk"))
        .says("PuTTY")
        .never_shows("puttygen");
}

#[test]
fn a_key_from_an_environment_file_signs() {
    let dir = team();
    for key in ["ssh44", "ml44.key", "own.key"] {
        let flat = dir.text(key).replace('\n', "\\n");
        let quoted = json!(dir.text(key)).to_string();
        for text in [&flat[..], quoted.trim_matches('"')] {
            dir.write("flat", text);
            assert_eq!(tag(&dir, "flat"), tag(&dir, key));
        }
    }
    dir.write(
        "flat.pub",
        dir.text("ssh44.pub").repeat(2).replace('\n', "\\n"),
    );
    dir.refuses("malformed", "ringseal ring build flat.pub -o out")
        .says("written out as \\n");
}
