//! Memory for values that may be secret.

use std::ops::{Deref, DerefMut};

/// A heap slice that is never reallocated and is cleared on drop.
///
/// `Zeroizing<Vec<_>>` clears byte by byte, which would cost more than the arithmetic does.
#[derive(Clone)]
pub struct Wiped<T: Copy + Default>(Box<[T]>);

impl<T: Copy + Default> Wiped<T> {
    pub fn zeroed(len: usize) -> Self {
        Self::from_fn(len, |_| T::default())
    }

    pub fn from_fn(len: usize, element: impl FnMut(usize) -> T) -> Self {
        let mut elements = Vec::with_capacity(len);
        elements.extend((0..len).map(element));
        Self(elements.into())
    }

    pub fn concat(parts: &[&[T]]) -> Self {
        Self(parts.concat().into())
    }
}

impl<T: Copy + Default> Deref for Wiped<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Copy + Default> DerefMut for Wiped<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

/// In variable time, so only for values that have become public.
impl<T: Copy + Default + PartialEq> PartialEq for Wiped<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T: Copy + Default> Drop for Wiped<T> {
    fn drop(&mut self) {
        self.0.fill(T::default());
        zeroize::optimization_barrier(&*self.0);
    }
}

/// Runs `work`, then clears `BYTES` of the stack below, where the compiler leaves copies of secrets.
/// Each scheme has a test that its signer uses less.
pub fn with_wiped_stack<const BYTES: usize, T>(work: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn in_own_frame<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    let result = in_own_frame(work);
    zeroize::zeroize_stack::<BYTES>();
    result
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::{fs::File, hint::black_box, os::unix::fs::FileExt};

    #[test]
    fn the_stack_that_the_work_used_is_cleared() {
        let (memory, mut left) = (File::open("/proc/self/mem").unwrap(), [1; 4096]);
        let deepest = super::with_wiped_stack::<{ 96 * 1024 }, _>(|| {
            let mut secret = [0xa5u8; 64 * 1024];
            black_box(&mut secret).as_ptr() as u64
        });
        memory.read_exact_at(&mut left, deepest).unwrap();
        assert_eq!(left, [0; 4096]);
    }
}
