//! Encrypted keys that are quick to open, for the tests in which Argon2's costs do not matter.

use argon2::{Algorithm, Argon2, Block, Params, Version};
use chacha20poly1305::{AeadInOut, KeyInit, XChaCha20Poly1305};

use crate::harness::Dir;

impl Dir {
    /// Encrypts a plain key in place, as `docs/spec/formats.md` says, at the least costs.
    pub fn lock(&self, key: &str, passphrase: &str) {
        let (costs @ [memory_kib, passes, lanes], salt, nonce) = ([8, 1, 1], [1; 16], [2; 24]);
        let mut secret = [0; 32];
        let params = Params::new(memory_kib, passes, lanes, None).unwrap();
        let memory = [Block::default(); 8];
        Argon2::new(Algorithm::Argon2id, Version::V0x13, params)
            .hash_password_into_with_memory(passphrase.as_bytes(), &salt, &mut secret, memory)
            .unwrap();

        self.ok(&format!(
            "ringseal convert {key} --format binary -o binary-key"
        ));
        let mut header = self.read("binary-key");
        let mut seed = header.split_off(12);
        header[8] = 3;
        header.extend([costs.map(u32::to_le_bytes).as_flattened(), &salt, &nonce].concat());
        let cipher = XChaCha20Poly1305::new(&secret.into());
        let tag = cipher.encrypt_inout_detached(&nonce.into(), &header, (&mut seed[..]).into());
        self.write("binary-key", [header, seed, tag.unwrap().to_vec()].concat());
        self.ok(&format!(
            "rm {key}; ringseal convert binary-key --format json -o {key}; rm binary-key"
        ));
    }
}

#[test]
fn a_key_opens_at_the_costs_that_its_file_states() {
    let dir = Dir::team();
    dir.lock("alice.key", "secret");
    assert_eq!(dir.json("alice.key")["encrypted"]["memory_kib"], 8);
    dir.ok("echo secret | ringseal key public alice.key --passphrase-file - | cmp - alice.pub");
}
