//! The number-theoretic transform modulo Falcon's `p`: `fn-dsa`'s, with AVX2 where that is allowed.

use fn_dsa_comm::mq;

use crate::{
    DEGREE, LOG_DEGREE,
    polynomial::{Centred, Residues, centred},
};

/// Calls functions that `fn-dsa` has in both forms, on polynomials of degree 512.
macro_rules! fastest {
    ($($function:ident($($argument:expr),*);)*) => {'call: {
        #[cfg(target_arch = "x86_64")]
        if ringseal_scheme::internal::SimdLevel::allowed().avx2().is_some() {
            // SAFETY: the token shows that the processor has AVX2. The functions go through
            // 2^LOG_DEGREE entries of each argument, and every argument is an array of that length.
            #[allow(unsafe_code)]
            unsafe {
                $(fn_dsa_comm::mq_avx2::$function(LOG_DEGREE, $($argument),*);)*
            }
            break 'call;
        }
        $(mq::$function(LOG_DEGREE, $($argument),*);)*
        break 'call;
    }};
}

/// A polynomial as its values at the roots of `X^512 + 1`, in `fn-dsa`'s range.
#[derive(Clone)]
pub struct Transformed([u16; DEGREE]);

impl Transformed {
    pub fn new(mut polynomial: Residues) -> Self {
        fastest! {
            mqpoly_ext_to_int(&mut polynomial);
            mqpoly_int_to_NTT(&mut polynomial);
        }
        Self(polynomial)
    }

    pub fn of_centred(polynomial: &Centred) -> Self {
        let mut residues = [0; DEGREE];
        fastest! { mqpoly_signed_to_ext(polynomial, &mut residues); }
        Self::new(residues)
    }

    pub fn times(mut self, other: &Self) -> Self {
        fastest! { mqpoly_mul_ntt(&mut self.0, &other.0); }
        self
    }

    pub fn coefficients(mut self) -> Residues {
        fastest! {
            mqpoly_NTT_to_int(&mut self.0);
            mqpoly_int_to_ext(&mut self.0);
        }
        self.0
    }

    pub fn values(mut self) -> Centred {
        fastest! { mqpoly_int_to_ext(&mut self.0); }
        self.0.map(centred)
    }

    pub fn from_values(values: &Centred) -> Self {
        let mut residues = [0; DEGREE];
        fastest! {
            mqpoly_signed_to_ext(values, &mut residues);
            mqpoly_ext_to_int(&mut residues);
        }
        Self(residues)
    }
}
