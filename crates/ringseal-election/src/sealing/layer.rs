//! One trustee's layer around a paper. What it wraps, with the layer on, is a *packet*.
//!
//! A packet's header is the same in all of one voter's ballots, and its body has an *order* that
//! grows with her revision. So of two packets with one header, a trustee can keep only the later.

use aes_gcm_siv::{Aes256GcmSiv, KeyInit, Nonce, aead::AeadInOut};
use ed25519_dalek::{PUBLIC_KEY_LENGTH, SIGNATURE_LENGTH, Signer, SigningKey, VerifyingKey};
use ringseal_core::Hash;
use ringseal_scheme::internal::Seed;
use zeroize::Zeroizing;

use super::{
    envelopes::{Envelopes, Opener, are_same},
    shamir::Share,
};
use crate::{
    election::Election,
    wire::{Secret, Version},
};

const ORDER_LEN: usize = 16;
const CIPHER_TAG_LEN: usize = 16;

/// All that a layer's coins and keys depend on, besides its voter.
#[derive(Clone, Copy)]
pub struct Layer<'a> {
    pub election: &'a Election,
    /// Without it, a packet that is copied into another ring's list would trace its voter.
    pub ring: usize,
    /// Its trustee's place, from 1.
    pub number: usize,
    /// The ballot's link tag, in layer 1. Without it, a cheater could cast a victim's header.
    pub tag: Option<Hash>,
}

/// What a voter derives for one layer. None of it depends on her answers or her revision.
pub struct LayerSecrets {
    pub sigma: Secret,
    /// Hides the time in the order. It does not come from σ, which the trustee learns.
    mask: Zeroizing<u128>,
    /// Signs the body. Otherwise the trustee, who learns σ, could hand the one before her a packet
    /// with a victim's header and a higher order, and so lose that vote without blame.
    signer: SigningKey,
}

/// What a packet holds.
pub struct Opened {
    pub order: u128,
    /// The next packet, or the paper.
    pub content: Zeroizing<Vec<u8>>,
}

impl LayerSecrets {
    /// The revision in an order that these secrets made.
    pub fn revision_in(&self, order: u128) -> u64 {
        order.wrapping_sub(*self.mask) as u64
    }
}

impl Layer<'_> {
    fn envelopes(&self) -> Envelopes<'_> {
        let (election, key) = (self.election, self.number);
        Envelopes { election, key }
    }

    fn header_len(self) -> usize {
        self.envelopes().len() + PUBLIC_KEY_LENGTH
    }

    /// The bytes that it adds.
    pub fn len(self) -> usize {
        self.header_len() + ORDER_LEN + SIGNATURE_LENGTH + CIPHER_TAG_LEN
    }

    /// Names a packet's header. The packet has the right length.
    pub fn header_of(self, packet: &[u8]) -> Hash {
        Version::Two.hash("header", &[&self.place(), &packet[..self.header_len()]])
    }

    fn place(self) -> Vec<u8> {
        let (ring, number) = ((self.ring as u32).to_le_bytes(), [self.number as u8]);
        [&self.election.digest().0[..], &ring, &number].concat()
    }

    pub fn secrets(self, voter: &Seed) -> LayerSecrets {
        let parts = [&voter.expose()[..], &self.place()];
        let mask = Version::Two.coins("order mask", &parts).array();
        LayerSecrets {
            sigma: Version::Two.secret("layer sigma", &parts),
            mask: Zeroizing::new(u128::from_le_bytes(*mask) >> 1),
            signer: SigningKey::from_bytes(&Version::Two.secret("layer signer", &parts)),
        }
    }

    pub fn wrap(self, secrets: &LayerSecrets, revision: u64, content: &[u8]) -> Zeroizing<Vec<u8>> {
        let order = (*secrets.mask + u128::from(revision)).to_le_bytes();
        let signature = secrets.signer.sign(&self.signed(&order, content).0);
        let signer = secrets.signer.verifying_key().to_bytes();
        self.enclose(
            &secrets.sigma,
            &signer,
            &[&order, content, &signature.to_bytes()],
        )
    }

    /// A packet with this body, whatever that holds.
    pub fn enclose(self, sigma: &Share, signer: &[u8], body: &[&[u8]]) -> Zeroizing<Vec<u8>> {
        let (header, cipher) = self.header_and_cipher(sigma, signer);
        let body_len: usize = body.iter().map(|piece| piece.len()).sum();
        let mut packet =
            Zeroizing::new(Vec::with_capacity(header.len() + body_len + CIPHER_TAG_LEN));
        packet.extend_from_slice(&header);
        body.iter()
            .for_each(|piece| packet.extend_from_slice(piece));
        // One key serves all her ballots. With a fixed nonce this cipher shows only which are equal.
        let body = &mut packet[header.len()..];
        let tag = cipher.encrypt_inout_detached(&Nonce::default(), &[], body.into());
        packet.extend_from_slice(&tag.expect("a packet is far below the cipher's limit"));
        packet
    }

    /// Opens a packet of the right length with its trustee's key, or with a threshold of others'.
    pub fn open(self, opener: &Opener, packet: &[u8]) -> Option<Opened> {
        let envelopes = self.envelopes();
        self.open_with(
            &*envelopes.recover(opener, &packet[..envelopes.len()])?,
            packet,
        )
    }

    /// A packet opens if σ makes the very same header, and the body is authentic and signed.
    pub fn open_with(self, sigma: &Share, packet: &[u8]) -> Option<Opened> {
        let (header, body) = packet.split_at(self.header_len());
        let signer = header.last_chunk()?;
        let (honest, cipher) = self.header_and_cipher(sigma, signer);
        if !are_same(&honest, header) {
            return None;
        }
        let (body, tag) = body.split_last_chunk::<CIPHER_TAG_LEN>()?;
        let mut body = Zeroizing::new(body.to_vec());
        (cipher.decrypt_inout_detached(
            &Nonce::default(),
            &[],
            body[..].as_mut().into(),
            tag.into(),
        ))
        .ok()?;
        let (order, rest) = body.split_first_chunk::<ORDER_LEN>()?;
        let (content, signature) = rest.split_last_chunk::<SIGNATURE_LENGTH>()?;
        let (signer, signed) = (
            VerifyingKey::from_bytes(signer).ok()?,
            self.signed(order, content),
        );
        signer.verify_strict(&signed.0, &signature.into()).ok()?;
        Some(Opened {
            order: u128::from_le_bytes(*order),
            content: Zeroizing::new(content.into()),
        })
    }

    fn signed(self, order: &[u8], content: &[u8]) -> Hash {
        Version::Two.hash("layer content", &[&self.place(), order, content])
    }

    fn header_and_cipher(self, sigma: &Share, signer: &[u8]) -> (Vec<u8>, Aes256GcmSiv) {
        let tag = self.tag.as_ref().map_or(&[][..], |tag| &tag.0);
        let mut coins = Version::Two.coins("layer coins", &[sigma, &self.place(), signer, tag]);
        let cipher = Aes256GcmSiv::new((&*coins.array::<32>()).into());
        let mut header = self.envelopes().make(sigma, &mut coins);
        header.extend_from_slice(signer);
        (header, cipher)
    }
}
