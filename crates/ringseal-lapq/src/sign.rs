//! Signing: Algorithm 4, of which Algorithm 2 is the first level.

use ringseal_scheme::internal::{
    Header, Progress, Ring, Signer, Statement, declassified, declassify,
};
use shake::{ExtendableOutput, Shake256Reader};
use zeroize::Zeroizing;

use crate::{
    Error, LinkTag, MessageDigest,
    algebra::{Matrix, NttVector, Vector},
    fragment::{Challenger, Fragment},
    keygen::KeyPair,
    params::{BETA, GAMMA_1, GAMMA_2, INFO, OMEGA, RANK},
    proof::{Proof, signed_bytes, tag_of},
    rounding::{high_bits, low_bits, make_hint},
    sampling::{
        SecretSeed, expand_a, expand_mask, expand_s, finish, hash, read, sample_in_ball_vartime,
    },
    tree,
};

/// About one attempt in 4.25 succeeds, so only a fault can use these up.
const MAX_ATTEMPTS: usize = 1000;

impl Signer for KeyPair {
    fn public_key(&self) -> Vec<u8> {
        self.public.to_vec()
    }

    /// The tag of this key's honest signatures in a ring.
    fn link_tag(&self, ring: &Header, _: &Statement) -> LinkTag {
        let mut blinders = Blinders::new(self, ring.digest.as_bytes());
        let levels = 0..tree::height(ring.members);
        let lambda = levels.fold(self.a_d1.clone(), |sum, _| &sum + &blinders.draw().beta);
        tag_of(&published(lambda))
    }

    /// An honest signature, whose `λ` is fixed by the key and the ring.
    fn sign_with(
        &self,
        ring: &Ring,
        statement: &Statement,
        fresh: &[u8; 32],
        _: Progress,
    ) -> Result<Vec<u8>, Error> {
        INFO.check_scope(&statement.scope)?;
        let blinders = Blinders::new(self, ring.header().digest.as_bytes());
        sign_with(blinders, self, ring, &statement.message, fresh)
    }
}

/// Algorithm 4. The proof is released only if it verifies.
pub fn sign_with(
    mut blinders: Blinders,
    key: &KeyPair,
    ring: &Ring,
    message: &MessageDigest,
    entropy: &[u8; 32],
) -> Result<Vec<u8>, Error> {
    let (siblings, root) = tree::path(ring, &key.public)?;
    let m = signed_bytes(&root.digest, message);
    let mut climber = Climber::at_leaf(key, &m, entropy);
    let fragments = siblings
        .iter()
        .map(|sibling| climber.aggregate(sibling, blinders.draw()))
        .collect::<Result<_, _>>()?;
    let lambda = published(climber.lambda);
    let proof = Proof { lambda, fragments };
    proof
        .check(&root, message)
        .map_err(|_| Error::Signing("the proof did not verify"))?;
    Ok(proof.encode())
}

fn published(mut field: Vector) -> Vector {
    // Public: callers pass only fields of the signature.
    declassify(field.coefficients_mut());
    field
}

/// Step 3 for one level after another. Equal keys and contexts give equal `λ`.
pub struct Blinders(Shake256Reader);

struct Blinder {
    rho_t: [u8; 32],
    a_t: Matrix,
    d_t: NttVector,
    /// `A_T·d_T`, which the paper also calls `β`.
    beta: Vector,
}

impl Blinders {
    pub fn new(key: &KeyPair, context: &[u8; 32]) -> Self {
        Self(hash("link", &[key.seed.expose(), context]).finalize_xof())
    }

    fn draw(&mut self) -> Blinder {
        // Public: it is a field of the signature.
        let rho_t = declassified(read(&mut self.0));
        let a_t = expand_a(&rho_t);
        let d_t = expand_s(&Zeroizing::new(read(&mut self.0)), 0).ntt();
        let beta = &a_t * &d_t;
        Blinder {
            rho_t,
            a_t,
            d_t,
            beta,
        }
    }
}

/// The signer on her way from her leaf to the root.
struct Climber<'a> {
    key: &'a KeyPair,
    m: &'a [u8],
    entropy: &'a [u8; 32],
    /// `T_i`.
    node: Vector,
    lambda: Vector,
}

/// An attempt that passed rejection sampling.
struct Response {
    c: [u8; 32],
    z1: Vector,
    h: Vector,
    y2: Vector,
}

impl<'a> Climber<'a> {
    /// Step 1.
    fn at_leaf(key: &'a KeyPair, m: &'a [u8], entropy: &'a [u8; 32]) -> Self {
        Self {
            key,
            m,
            entropy,
            node: &key.a_d1 + &key.p1_shifted,
            lambda: key.a_d1.clone(),
        }
    }

    /// Steps 4 to 10: moves up to the parent, and signs the move. `sibling` is times `2^d`.
    fn aggregate(&mut self, sibling: &Vector, blinder: Blinder) -> Result<Fragment, Error> {
        let key = self.key;
        let t = published(&blinder.beta + sibling);
        let alpha = self.lambda.clone();
        self.node = published(&t + &self.node);
        self.lambda = &alpha + &blinder.beta;

        let challenger = Challenger::new(&t, self.m);
        let parts = [key.seed.expose(), self.entropy, &blinder.rho_t, self.m];
        let masks = Zeroizing::new(finish(hash("mask", &parts)));
        let Response { c, z1, h, y2 } = (0..MAX_ATTEMPTS)
            .find_map(|attempt| self.attempt(&blinder, &challenger, &masks, 2 * RANK * attempt))
            .ok_or(Error::Signing("every attempt was rejected"))?;

        let other_keys = &(&self.node - &self.lambda) - &key.p1_shifted;
        let cancelled = &(&key.a_d1 + &other_keys) + &alpha;
        let z2 = &(&blinder.a_t * &y2.ntt()) + &(&sample_in_ball_vartime(&c) * &cancelled.ntt());
        Ok(Fragment {
            z1: published(z1),
            z2: published(z2),
            h: published(h),
            c,
            t,
            rho_t: blinder.rho_t,
            parent: self.node.clone(),
        })
    }

    /// Steps 6 to 9 but for `z2`, with Dilithium's conditions for rejection.
    fn attempt(
        &self,
        blinder: &Blinder,
        challenger: &Challenger,
        masks: &SecretSeed,
        kappa: usize,
    ) -> Option<Response> {
        // Public, as in Dilithium: the chance of each rejection all but ignores the key.
        let require = |condition: bool| declassified(condition).then_some(());

        let (y1, y2) = (expand_mask(masks, kappa), expand_mask(masks, kappa + RANK));
        let w = &blinder.a_t * &(&y1 + &y2).ntt();
        // Public, as in Dilithium: a hash of the masks, which are dropped if it is rejected.
        let c = declassified(challenger.challenge(&w.map(high_bits)));
        let c_poly = sample_in_ball_vartime(&c);

        let r = &w - &(&c_poly * &self.key.d2);
        require(r.map(low_bits).is_below(GAMMA_2 - BETA))?;
        let z1 = &y1 + &(&c_poly * &blinder.d_t);
        require(z1.is_below(GAMMA_1 - BETA))?;
        let c_p0 = &c_poly * &self.key.p0;
        require(c_p0.is_below(GAMMA_2))?;
        let h = (&r + &c_p0).zip(&r, make_hint);
        require(h.coefficients().iter().sum::<u32>() <= OMEGA as u32)?;
        Some(Response { c, z1, h, y2 })
    }
}
