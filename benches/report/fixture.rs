//! Rings and files to measure with.

use std::{
    env,
    fs::{self, File},
    path::PathBuf,
    process::{Command, Stdio},
};

use rayon::prelude::*;
use ringseal_core::{Form, KeySet, PublicKey, RingBuilder, SecretKey, internal::SCHEMES};
use ringseal_scheme::{
    MessageDigest, Scope,
    internal::{Parameters, Ring, Scheme, Seed, Signer, Statement},
};
use tempfile::TempDir;

pub const MESSAGE: &[u8] = b"yes\n";
const OWNED_KEYS: usize = 1024;

#[derive(Clone, Copy)]
pub struct KeyType {
    pub scheme: &'static dyn Scheme,
    pub parameters: Parameters,
}

impl KeyType {
    pub fn named(name: &str) -> Self {
        let scheme = *SCHEMES
            .iter()
            .find(|scheme| scheme.info().name == name)
            .unwrap();
        let parameters = scheme.info().parameters(None).unwrap();
        Self { scheme, parameters }
    }
}

pub fn lattice() -> KeyType {
    KeyType::named("lattice")
}

pub fn seed(number: usize) -> Seed {
    Seed::from_bytes(blake3::hash(&number.to_le_bytes()).as_bytes())
}

pub fn signer(kind: KeyType, number: usize) -> Box<dyn Signer> {
    kind.scheme.signer(kind.parameters, &seed(number)).unwrap()
}

/// The ring of the keys numbered from 0. Past the first [`OWNED_KEYS`] nobody has their secrets,
/// which makes them far quicker to make, and no different to sign or verify with.
pub fn ring(kind: KeyType, members: usize) -> Ring {
    let key = |number: usize| {
        if number < OWNED_KEYS {
            return signer(kind, number).public_key();
        }
        let mut stream = (blake3::Hasher::new().update(&number.to_le_bytes())).finalize_xof();
        (kind.scheme)
            .unowned_key(kind.parameters, &mut |bytes| stream.fill(bytes))
            .unwrap()
    };
    let keys: Vec<_> = (0..members).into_par_iter().map(key).collect();
    Ring::from_keys(kind.scheme, kind.parameters, keys.iter().map(Vec::as_slice)).unwrap()
}

pub fn statement() -> Statement {
    Statement {
        scope: Scope::ring(),
        message: MessageDigest::of(MESSAGE),
    }
}

pub fn verify(ring: &Ring, proof: &[u8]) {
    let verifier = ring.header().scheme.verifier(ring).unwrap();
    verifier.verify(&[(statement(), proof)]).unwrap()[0].unwrap();
}

/// A ring in memory, and a proof by its member 0.
pub struct Signed {
    pub ring: Ring,
    signer: Box<dyn Signer>,
    pub proof: Vec<u8>,
}

impl Signed {
    pub fn new(name: &str, members: usize) -> Self {
        let kind = KeyType::named(name);
        let (ring, signer) = (ring(kind, members), signer(kind, 0));
        let proof = signer.sign(&ring, &statement()).unwrap();
        Self {
            ring,
            signer,
            proof,
        }
    }

    pub fn sign(&self) -> Vec<u8> {
        self.signer.sign(&self.ring, &statement()).unwrap()
    }

    /// Verifies the proof `copies` times in one batch, each of which costs a whole check.
    pub fn verify(&self, copies: usize) {
        let verifier = self.ring.header().scheme.verifier(&self.ring).unwrap();
        let verdicts = verifier.verify(&vec![(statement(), &self.proof[..]); copies]);
        assert!(verdicts.unwrap().iter().all(Result::is_ok));
    }
}

/// A folder with a binary `ring`, the `key` of member 0, a `message` and its signature.
pub struct Folder(TempDir);

impl Folder {
    pub fn new(members: usize) -> Self {
        Self::of(&ring(lattice(), members))
    }

    pub fn of(ring: &Ring) -> Self {
        let (folder, header) = (Self(TempDir::new().unwrap()), ring.header());
        let scheme: ringseal_core::Scheme = header.scheme.info().name.parse().unwrap();
        let mut builder = RingBuilder::new(None).allow_several_keys(true);
        for key in ring.read_keys().unwrap().chunks(header.key_len()) {
            builder.add(KeySet::key(
                "member",
                PublicKey::from_raw(scheme, key).unwrap(),
            ));
        }
        let create = |name| File::create(folder.path(name)).unwrap();
        builder
            .build(drop)
            .unwrap()
            .write(Form::Binary, create("ring"))
            .unwrap();
        let key = SecretKey::from_seed(scheme, seed(0).expose())
            .store(None)
            .unwrap();
        key.write(Form::Json, create("key")).unwrap();
        fs::write(folder.path("message"), MESSAGE).unwrap();
        folder.run("chmod 600 key");
        folder.run(SIGN);
        folder.run("sync");
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// `line` is split at spaces, with no shell, and `ringseal` stands for the release binary.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ').map(|word| match word {
            "ringseal" => env::var("RINGSEAL").expect("start this through benches/run"),
            _ => word.into(),
        });
        let mut command = Command::new(words.next().unwrap());
        command
            .args(words)
            .current_dir(&self.0)
            .stdout(Stdio::null());
        command
    }

    pub fn run(&self, line: &str) {
        assert!(self.command(line).status().unwrap().success(), "{line}");
    }

    pub fn run_on(&self, threads: usize, line: &str) {
        let mut command = self.command(line);
        command.env("RAYON_NUM_THREADS", threads.to_string());
        assert!(command.status().unwrap().success(), "{line}");
    }

    /// Through GNU time, since a child of this large process would inherit its peak.
    pub fn peak_memory(&self, line: &str) -> String {
        self.run(&format!("time -f %M -o peak {line}"));
        let peak = fs::read_to_string(self.path("peak")).unwrap();
        format!("{:.1} MiB", peak.trim().parse::<f64>().unwrap() / 1024.0)
    }
}

pub const SIGN: &str = "ringseal sign -q --force -k key -r ring message";
pub const VERIFY: &str = "ringseal verify -q -r ring message";
