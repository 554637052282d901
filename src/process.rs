//! Signals, the allocator, and the standard streams that the process was started without.

pub use system::*;

/// glibc hands freed memory back to the system, so each of many signatures would fault its working
/// memory in again. Once it has freed a large block it keeps twice that much: see `mallopt(3)`.
pub fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(1 << 20)));
}

#[cfg(unix)]
mod system {
    use std::{
        cell::Cell,
        marker::PhantomData,
        sync::{
            Arc,
            atomic::{AtomicBool, Ordering::Relaxed},
        },
    };

    use nix::sys::signal::{SigSet, SigmaskHow, Signal};
    use rustix::{
        event::{PollFd, PollFlags, Timespec, poll},
        io::fcntl_getfd,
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

    /// Large allocations fail as errors. Where a small one fails, Rust says so and aborts, and this
    /// turns that into "could not answer", with no core file that could hold a key.
    pub fn exit_instead_of_aborting() {
        let always = Arc::new(AtomicBool::new(true));
        // Without the handler an abort is still no answer.
        let _ = signal_hook::flag::register_conditional_shutdown(Signal::SIGABRT as i32, 2, always);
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

    pub fn exit_instead_of_aborting() {}

    pub struct Uninterrupted(());

    impl Uninterrupted {
        pub fn new() -> Self {
            Self(())
        }
    }
}
