//! Signals, the machine's limits, and the standard streams that the process was started without.

use std::{cell::Cell, hash::RandomState, panic, sync::Once};

use ringseal_core::SchemeError;
pub use system::*;

/// Each thread's first `HashMap` asks the system for randomness, and panics if there is none. This
/// asks ahead, where that can be an error.
pub fn seed_hash_maps() -> Result<(), SchemeError> {
    thread_local!(static IS_ASKING: Cell<bool> = const { Cell::new(false) });
    static QUIET_WHILE_ASKING: Once = Once::new();
    QUIET_WHILE_ASKING.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_ASKING.get() {
                usual(info);
            }
        }));
    });
    IS_ASKING.set(true);
    let asked = panic::catch_unwind(RandomState::new);
    IS_ASKING.set(false);
    asked
        .map(drop)
        .map_err(|_| SchemeError::Randomness("the call failed".into()))
}

/// glibc hands freed memory back to the system, so each of many signatures would fault its working
/// memory in again. Once it has freed a large block it keeps twice that much: see `mallopt(3)`.
pub fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(1 << 20)));
}

#[cfg(unix)]
mod system {
    use std::{
        cell::Cell,
        hint::black_box,
        marker::PhantomData,
        sync::{
            Arc,
            atomic::{AtomicBool, Ordering::Relaxed},
        },
    };

    use nix::sys::signal::{SigSet, SigmaskHow, Signal};
    use ringseal_core::{Result, ensure_room};
    use rustix::{
        event::{PollFd, PollFlags, Timespec, poll},
        io::fcntl_getfd,
        process::{Resource, getrlimit},
        stdio,
    };

    static STDIN_CLOSED: AtomicBool = AtomicBool::new(false);
    static STDOUT_CLOSED: AtomicBool = AtomicBool::new(false);

    /// This runs before `main`, since Rust's start-up code opens /dev/null in a closed stream's place.
    #[ctor::ctor]
    fn note_closed_streams() {
        STDIN_CLOSED.store(fcntl_getfd(stdio::stdin()).is_err(), Relaxed);
        STDOUT_CLOSED.store(fcntl_getfd(stdio::stdout()).is_err(), Relaxed);
    }

    pub fn stdin_is_closed() -> bool {
        STDIN_CLOSED.load(Relaxed)
    }

    pub fn stdout_is_closed() -> bool {
        STDOUT_CLOSED.load(Relaxed)
    }

    /// Whether a line would have to wait for a reader.
    pub fn stdout_is_full() -> bool {
        let mut stdout = [PollFd::from_borrowed_fd(stdio::stdout(), PollFlags::OUT)];
        poll(&mut stdout, Some(&Timespec::default())) == Ok(0)
    }

    /// More than any command uses. Signers clear up to half as much.
    const STACK_LEN: usize = 1 << 20;

    /// Makes "could not answer" of the limits at which the system would kill the process.
    pub fn survive_limits() -> Result<()> {
        // Where a small allocation fails, Rust says so and aborts. A core file could hold a key.
        let always = Arc::new(AtomicBool::new(true));
        signal_hook::flag::register_conditional_shutdown(Signal::SIGABRT as i32, 2, always)?;
        // A write past `ulimit -f` then fails as it does on a full disk.
        (SigSet::from(Signal::SIGXFSZ).thread_block()).map_err(std::io::Error::from)?;
        // A stack that cannot grow is a segmentation fault, so it grows while there is room.
        let [memory, stack] = [Resource::As, Resource::Stack].map(|kind| getrlimit(kind).current);
        if memory.is_some() && stack.is_none_or(|most| most >= 2 * STACK_LEN as u64) {
            ensure_room(STACK_LEN + (64 << 10))?;
            grow_stack();
        }
        Ok(())
    }

    #[inline(never)]
    fn grow_stack() {
        black_box(&mut [0u8; STACK_LEN]);
    }

    /// Holds back the signals that end the process, until it is dropped. A thread started meanwhile
    /// holds them back for good, so only the main thread ever takes one.
    pub struct Uninterrupted(PhantomData<*const ()>);

    thread_local! {
        /// How many this thread holds, which may end in any order, and its mask before the first.
        static HELD: Cell<(usize, Option<SigSet>)> = const { Cell::new((0, None)) };
    }

    impl Uninterrupted {
        pub fn new() -> Self {
            let signals = [
                Signal::SIGINT,
                Signal::SIGTERM,
                Signal::SIGHUP,
                Signal::SIGQUIT,
            ];
            let block = || {
                SigSet::from_iter(signals)
                    .thread_swap_mask(SigmaskHow::SIG_BLOCK)
                    .ok()
            };
            let (count, before) = HELD.get();
            HELD.set((count + 1, if count == 0 { block() } else { before }));
            Self(PhantomData)
        }
    }

    impl Drop for Uninterrupted {
        fn drop(&mut self) {
            let (count, before) = HELD.get();
            HELD.set((count - 1, before));
            let _ = before
                .filter(|_| count == 1)
                .map(|mask| mask.thread_set_mask());
        }
    }
}

#[cfg(not(unix))]
mod system {
    pub fn stdin_is_closed() -> bool {
        false
    }

    pub fn stdout_is_closed() -> bool {
        false
    }

    pub fn stdout_is_full() -> bool {
        false
    }

    pub fn survive_limits() -> ringseal_core::Result<()> {
        Ok(())
    }

    pub struct Uninterrupted(());

    impl Uninterrupted {
        pub fn new() -> Self {
            Self(())
        }
    }
}
