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
    let sign = |key: &str| format!("{SIGN_AS} {key}.key --scope s");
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
fn a_stronger_key_votes_only_with_the_flag() {
    let dir = team();
    dir.write(
        "e.toml",
        "title = 'T'\nballots = 'open'\nvoters = [{ ring = 'team.ring' }]\n\
         question = [{ id = 'q', method = 'choice', options = ['a', 'b'] }]",
    );
    let created = dir.ok("ringseal election create e.toml -o e --json").json();
    let vote = format!(
        "ringseal vote -k ml87.key -e e --election-digest {} --answer q=a -o ballot",
        created["election"]
    );
    dir.refuses("lower-strength", &vote);
    assert!(!dir.exists("ballot"));
    dir.ok(&format!("{vote} --lower-strength"))
        .never_shows("category");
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
fn a_key_without_its_seed_or_of_another_algorithm_is_refused() {
    let dir = team();
    dir.refuses("unsupported", &format!("{SIGN_AS} ml44-priv-only.key"))
        .says("without its seed");
    dir.refuses("unsupported", &format!("{SIGN_AS} p256.key"));
    dir.refuses("not-member", &format!("{SIGN_AS} ed.key"));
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

#[test]
fn signing_holds_a_file_to_its_ring_entry_and_claiming_to_its_whole_key() {
    let dir = team();
    let flipped = |at: usize| {
        let mut key = dir.read("ml65-der.key");
        key[at] ^= 1;
        key
    };
    let text = dir.text("ssh44");
    let digits: String = text.lines().filter(|line| !line.starts_with('-')).collect();
    let public = decode(&dir.text("ssh44.pub").split(' ').nth(1).unwrap().into());
    let ssh_flipped = |offset: usize| {
        let mut key = decode(&digits.clone().into());
        let places = Vec::from_iter((0..key.len()).filter(|at| key[*at..].starts_with(&public)));
        assert_eq!(places.len(), 2);
        places.iter().for_each(|at| key[at + offset] ^= 1);
        let digits = encode(&key);
        let lines = [text.lines().next(), digits.as_str(), text.lines().last()];
        lines.map(Option::unwrap).join("\n").into_bytes()
    };
    let sign = format!("{SIGN_AS} changed --lower-strength");
    // In the seed, and in `ρ`.
    for key in [flipped(40), flipped(66 + 10), ssh_flipped(50)] {
        dir.write("changed", key);
        dir.refuses("malformed", &sign)
            .says("does not give its public key");
    }
    // Only key generation could find these, so signing has not run it.
    let claim = "ringseal claim make -k changed --lower-strength -r team.ring doc.sig -o claim";
    for key in [flipped(66 + 100), ssh_flipped(1000)] {
        dir.write("changed", key);
        dir.ok(&format!("{sign} --scope s; {VERIFY} doc"));
        dir.refuses("malformed", claim)
            .says("does not give its public key");
    }
    dir.write("e.toml", "title = 'T'\nballots = 'open'\nvoters = [{ ring = 'team.ring' }]\nquestion = [{ id = 'q', method = 'choice', options = ['a', 'b'] }]");
    dir.ok("ringseal election create e.toml -o e");
    let digest = dir.fact("e", "election");
    dir.ok(&format!(
        "ringseal vote -k changed -e e --election-digest {digest} --answer q=a --revision 1 -o ballot"
    ));
}

#[test]
fn the_composite_key_has_one_seat_under_either_name() {
    let dir = team();
    let field = |name: &str| [&(name.len() as u32).to_be_bytes(), name.as_bytes()].concat();
    let name = "ssh-mldsa44-ed25519";
    let (old, new) = (field(&format!("{name}@openssh.com")), field(name));
    let public = decode(&dir.text("ssh44.pub").split(' ').nth(1).unwrap().into());
    let blob = [&new, &public[old.len()..]].concat();
    dir.write(
        "new.pub",
        format!("{name} {} ssh44\n", encode(&blob).as_str().unwrap()),
    );

    // The header; the public key; and the private section: a check, the type, the keys and a comment.
    let text = dir.text("ssh44");
    let file =
        decode(&String::from_iter(text.lines().filter(|line| !line.starts_with('-'))).into());
    let (header, rest) = file.split_at(39);
    let section = &rest[4 + public.len() + 4..];
    let fields = &section[8 + old.len()..][..4 + 1344 + 4 + 64 + 4 + 5];
    let mut section = [&section[..8], &new, fields].concat();
    section.extend((1..).take(section.len().wrapping_neg() % 8));
    let lens = [&blob, &section].map(|part| (part.len() as u32).to_be_bytes());
    let digits = encode(&[header, &lens[0], &blob, &lens[1], &section].concat());
    let lines = [text.lines().next(), digits.as_str(), text.lines().last()];
    dir.write("new", lines.map(Option::unwrap).join("\n"));

    dir.ok("ringseal ring add team.ring new.pub --dedupe -o - | cmp - team.ring");
    assert_eq!(tag(&dir, "new"), tag(&dir, "ssh44"));
    dir.ok(
        "ringseal claim make -k new -r team.ring doc.sig -o claim --all-in-scope
        ringseal claim verify -r team.ring -s doc.sig claim -p ssh44.pub",
    );
}

#[test]
fn a_certificate_serves_as_its_key() {
    let dir = team();
    dir.ok("cat ml44.crt ml87.crt > chain.pem; cat ml44.pem ml44.crt > both.pem; cat ml65.pem ml44.crt > bundle.pem");
    dir.ok(&format!("{SIGN_AS} ml44.key; ringseal claim make -k ml44.key -r team.ring doc.sig -o claim --all-in-scope"));
    for file in ["ml44.crt", "chain.pem", "both.pem"] {
        dir.ok(&format!(
            "ringseal ring contains team.ring {file} --strict; ringseal claim verify -r team.ring -s doc.sig claim -p {file}
             ringseal ring build {file} ml65.cer --skip-unsupported -o out --force"
        ));
        let mut expected = [file.split('.').next().unwrap(), "ml65"];
        expected.sort();
        assert_eq!(names(&dir, "out"), expected);
    }
    dir.ok("ringseal ring contains team.ring --strict -- \"$(cat ml87.crt)\"; ringseal ring build bundle.pem -o out --force");
    assert_eq!(names(&dir, "out"), ["Holder of ml44", "bundle"]);

    dir.refuses(
        "unsupported",
        "ringseal ring build ml44.crt ml65.cer ml87.crt -o no",
    )
    .says("ml87.crt: key 1: this certificate issued");
    dir.refuses(
        "malformed",
        "cat ml65.cer ml65.cer > two.cer; ringseal ring build two.cer ml44.pem -o no",
    );
    let build = "ringseal ring build --scheme clsag putty.pub -o curve";
    dir.refuses("unsupported", &format!("{build} ed-expired.crt"))
        .says("has expired");
    dir.ok(&format!(
        "{build} ed.crt; ringseal ring contains curve ed.pem"
    ));
}

#[test]
fn any_other_container_or_encoding_is_named_with_the_way_out() {
    let dir = team();
    let wide = |text: String| Vec::from_iter(text.bytes().flat_map(|byte| [byte, 0]));
    dir.write(
        "public.json",
        r#"{"kty": "AKP", "alg": "ML-DSA-44", "pub": "AA"}"#,
    );
    dir.write(
        "private.json",
        r#"{"kty": "AKP", "pub": "AA", "priv": "AA"}"#,
    );
    dir.write("raw", &dir.read("ml65.der")[22..]);
    dir.write(
        "pgp",
        "-----BEGIN PGP PUBLIC KEY BLOCK-----\n\nAAAA\n-----END PGP PUBLIC KEY BLOCK-----\n",
    );
    dir.write("wide", wide(dir.text("ssh44.pub")));
    dir.write(
        "narrow-wide",
        [dir.read("ssh44-locked.pub"), dir.read("wide")].concat(),
    );
    dir.write(
        "wide-narrow",
        [
            vec![0xff, 0xfe],
            wide(dir.text("ml44.pem")),
            dir.read("ml87.pem"),
        ]
        .concat(),
    );
    dir.ok("grep -v '^-' ml44.pem > bare; grep -v '^-' ml44.key > bare-key");
    for (file, name, way_out) in [
        ("public.json", "JSON Web Key", "SPKI"),
        ("private.json", "private JSON Web Key", "SPKI"),
        ("ed.p12", "PKCS#12", "-nokeys"),
        ("ed.p7b", "PKCS#7", "-print_certs"),
        ("ed.csr", "certificate request", "openssl req"),
        ("raw", "bare ML-DSA", "SPKI"),
        ("pgp", "OpenPGP", "ringseal keygen"),
        ("bare", "without BEGIN", "openssl base64"),
        ("wide", "UTF-16", "as UTF-8"),
        ("narrow-wide", "UTF-16", "as UTF-8"),
        ("wide-narrow", "UTF-16", "as UTF-8"),
    ] {
        for command in ["build -o out own.pub", "contains team.ring"] {
            dir.exits(2, &format!("ringseal ring {command} ./{file}"))
                .says(name)
                .says(way_out);
        }
    }
    for (file, words) in [
        ("private.json", "PKCS#8"),
        ("ed.p12", "-nocerts"),
        ("bare-key", "openssl base64"),
        ("p256-sec1.key", "only an ssh-ed25519 key"),
    ] {
        dir.refuses("unsupported", &format!("{SIGN_AS} {file}"))
            .says(words);
    }
}

#[test]
fn a_seed_is_found_in_each_of_its_layouts_and_is_never_falsely_missed() {
    let dir = Dir::empty();
    let write = |file: &str, private: &[u8]| {
        let algorithm = b"\x02\x01\x00\x30\x0b\x06\x09\x60\x86\x48\x01\x65\x03\x04\x03\x11\x04";
        let len = private.len() as u8;
        dir.write(
            file,
            [&[0x30, 18 + len][..], algorithm, &[len], private].concat(),
        );
    };
    // A bare seed may start as a sequence does.
    let seed = [0x30; 32];
    dir.write("seed", "30".repeat(32));
    dir.ok(
        "ringseal keygen a --scheme mldsa --seed-file seed; ringseal keygen b --scheme mldsa
        ringseal ring build a.pub b.pub -o team.ring; echo text | tee doc > passphrase",
    );
    for start in [&[][..], &[0x80, 32], &[0x04, 32]] {
        write("key", &[start, &seed].concat());
        assert_eq!(tag(&dir, "key"), tag(&dir, "a.key"));
    }
    write("key", &[&[0x81, 32][..], &seed].concat());
    dir.refuses("unsupported", &format!("{SIGN_AS} key"))
        .says("early draft")
        .never_shows("without its seed");
}

#[test]
fn pem_files_in_a_ring_of_another_kind_stop_it_unless_skipped() {
    let dir = team();
    dir.ok("mkdir keys; cp ml44.pem keys; ringseal keygen keys/k --count 2; rm keys/*.key");
    let build = "ringseal ring build keys -o lattice";
    dir.refuses("mixed-keys", build).says("keys/ml44.pem");
    dir.ok(&format!("{build} --skip-unsupported"))
        .says("keys/ml44.pem: skipped");
    assert_eq!(names(&dir, "lattice"), ["k-0001", "k-0002"]);
}

#[test]
fn the_library_judges_dates_at_its_callers_time_and_refuses_a_repeated_name() {
    use std::time::{Duration, UNIX_EPOCH};

    use ringseal_core::{Error, KeySet, PublicKey, Ring, RingBuilder, Source};
    let dir = Dir::copy_of(&in_repository("tests/other-tools"));
    let build = |seconds| {
        let mut builder = RingBuilder::new("clsag".parse().ok());
        for file in ["ed-expired.crt", "putty.pub"] {
            builder.add(KeySet::read(file, Source::open(dir.path(file))?)?);
        }
        builder
            .at(UNIX_EPOCH + Duration::from_secs(seconds))
            .build(drop)
    };
    let (first, last) = (1_577_836_800, 1_609_459_200);
    assert_eq!(
        [first - 1, first, last, last + 1].map(|at| build(at).is_ok()),
        [false, true, true, false]
    );

    let key = |file| PublicKey::from_bytes(&dir.read(file)).unwrap();
    let ring = Ring::new([("Ann", key("ml44.pem")), ("ann", key("ml65.pem"))]);
    assert!(matches!(ring, Err(Error::SeveralKeys(_))));
}
