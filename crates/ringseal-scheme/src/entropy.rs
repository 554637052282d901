//! The system's randomness, with the clock mixed in.

use rand::{TryRng, rngs::SysRng};
use zeroize::Zeroizing;

use crate::Error;

/// More than hashing one block takes.
const WIPED_STACK: usize = 16 * 1024;

/// 32 fresh bytes. They are as secret as the operating system's, and differ even where those repeat,
/// as they can in a virtual machine that is restored twice.
pub fn entropy() -> Result<Zeroizing<[u8; 32]>, Error> {
    entropy_from(&mut SysRng)
}

fn entropy_from(system: &mut impl TryRng) -> Result<Zeroizing<[u8; 32]>, Error> {
    let mut bytes = Zeroizing::new([0; 32]);
    system
        .try_fill_bytes(&mut *bytes)
        .map_err(|cause| Error::Randomness(cause.to_string()))?;
    mix_in_the_clock(&mut bytes);
    zeroize::zeroize_stack::<WIPED_STACK>();
    Ok(bytes)
}

/// It has a frame of its own, for the caller to wipe.
#[inline(never)]
fn mix_in_the_clock(bytes: &mut [u8; 32]) {
    *bytes = blake3::keyed_hash(bytes, &clock()).into();
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
fn clock() -> [u8; 16] {
    let time = std::time::UNIX_EPOCH.elapsed();
    let time = time.unwrap_or_else(|before_1970| before_1970.duration());
    time.as_nanos().to_le_bytes()
}

/// The standard library has no clock here, and panics if it is asked.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
fn clock() -> [u8; 8] {
    js_sys::Date::now().to_le_bytes()
}

#[cfg(test)]
mod tests {
    use std::{io, thread, time::Duration};

    use super::*;

    /// Gives this byte for ever, or fails.
    struct Stuck(Option<u8>);

    impl TryRng for Stuck {
        type Error = io::Error;

        fn try_next_u32(&mut self) -> io::Result<u32> {
            unreachable!("only bytes are drawn")
        }

        fn try_next_u64(&mut self) -> io::Result<u64> {
            unreachable!("only bytes are drawn")
        }

        fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> io::Result<()> {
            bytes.fill(self.0.ok_or(io::ErrorKind::Unsupported)?);
            Ok(())
        }
    }

    #[test]
    fn a_source_that_repeats_gives_bytes_that_do_not() {
        let first = entropy_from(&mut Stuck(Some(7))).unwrap();
        // Longer than a tick of any system's clock.
        thread::sleep(Duration::from_millis(20));
        assert_ne!(entropy_from(&mut Stuck(Some(7))).unwrap(), first);
    }

    #[test]
    fn the_clock_never_stands_in_for_a_source_that_fails() {
        let drawn = entropy_from(&mut Stuck(None));
        assert!(matches!(drawn, Err(Error::Randomness(_))));
    }
}
