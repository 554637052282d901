//! What the signers' tests share: the paths to compare, injected faults, and a search for secrets left in memory.

use std::{
    any::Any,
    cell::RefCell,
    env,
    io::{self, Write},
    process::Command,
    sync::Once,
    thread,
};

use super::SimdLevel;

/// The portable level, and those of `levels` that the processor has. If it has none, this says so,
/// past the capture of a test's output.
pub fn levels_to_compare(levels: &[SimdLevel]) -> Vec<SimdLevel> {
    static SAID: Once = Once::new();
    let is_compared = |level: &SimdLevel| {
        *level == SimdLevel::Portable || levels.contains(level) && level.is_present()
    };
    let compared = Vec::from_iter(SimdLevel::ALL.into_iter().filter(is_compared));
    if compared.len() == 1 {
        let note = b"note: this processor has only the portable path, so no paths were compared\n";
        SAID.call_once(|| io::stderr().write_all(note).unwrap());
    }
    compared
}

type Hook = Box<dyn FnMut(&str, &mut dyn Any)>;

thread_local! {
    static FAULT: RefCell<Option<Hook>> = const { RefCell::new(None) };
}

/// Marks `value` as one that [`with_fault`] may damage. Call it under `#[cfg(test)]`.
pub fn strike(site: &str, value: &mut dyn Any) {
    FAULT.with_borrow_mut(|fault| fault.as_mut().map(|hook| hook(site, value)));
}

/// [`strike`] by value.
pub fn struck<V: Any>(site: &str, mut value: V) -> V {
    strike(site, &mut value);
    value
}

/// [`strike`] for borrowed bytes, which the fault sees as a `Vec<u8>`.
pub fn strike_bytes(site: &str, bytes: &mut [u8]) {
    if FAULT.with_borrow(Option::is_some) {
        bytes.copy_from_slice(&struck(site, bytes.to_vec()));
    }
}

/// Runs `work`, and lets `damage` change the value each time that this thread passes `site`.
/// `damage` is told how often it has passed before.
pub fn with_fault<V: Any, T>(
    site: &'static str,
    mut damage: impl FnMut(usize, &mut V) + 'static,
    work: impl FnOnce() -> T,
) -> T {
    let mut passes = 0;
    FAULT.set(Some(Box::new(move |passed, value| {
        if passed == site {
            damage(passes, value.downcast_mut().expect("the site's type"));
            passes += 1;
        }
    })));
    let result = work();
    FAULT.set(None);
    result
}

/// Runs `work` on a thread with a stack of only `bytes`. If it needs more, the process aborts.
pub fn within_stack<T: Send>(bytes: usize, work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(bytes);
        thread.spawn_scoped(scope, work).unwrap().join().unwrap()
    })
}

/// Runs the calling test again, in a process of its own that has these variables too.
pub fn run_alone(variables: &[(&str, &str)]) {
    let output = Command::new(env::current_exe().unwrap())
        .args(["--exact", thread::current().name().unwrap()])
        .envs(variables.iter().copied())
        // glibc then keeps freed memory in the process, where it can be searched.
        .envs(["MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"].map(|name| (name, "16000000")))
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    let has_passed = output.status.success() && report.contains("1 passed");
    assert!(has_passed, "{variables:?}: {report}");
}

/// A copy of this process's writable memory, freed parts and old stack frames included.
/// Take it first and work out what to look for afterwards, or the search finds the test's own copy.
#[cfg(target_os = "linux")]
pub struct Snapshot {
    copy: Vec<u8>,
    /// A second snapshot would find in this one what another test's signer held at the time.
    _alone: std::sync::MutexGuard<'static, ()>,
}

#[cfg(target_os = "linux")]
impl Snapshot {
    /// Runs `work` and copies the memory at once, before an allocation can overwrite what it left.
    pub fn after<T>(work: impl FnOnce() -> T) -> (T, Self) {
        use std::{fs::File, io::Read, os::unix::fs::FileExt};
        const PAGE: usize = 4096;
        static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());

        let _alone = TURN.lock().unwrap_or_else(|failed| failed.into_inner());
        // The system lends these pages only as they are touched.
        let (mut copy, mut maps) = (vec![0; 1 << 30], String::with_capacity(1 << 20));
        let [mut listing, memory] =
            ["/proc/self/maps", "/proc/self/mem"].map(|path| File::open(path).unwrap());
        let result = work();

        listing.read_to_string(&mut maps).unwrap();
        let own = copy.as_ptr() as u64..copy.as_ptr() as u64 + copy.len() as u64;
        let mut len = 0;
        for line in maps.lines().filter(|line| line.contains(" rw-p ")) {
            let mut fields = line.split(['-', ' ']);
            let [start, end] =
                [(); 2].map(|()| u64::from_str_radix(fields.next().unwrap(), 16).unwrap());
            for page in (start..end).step_by(PAGE).filter(|at| !own.contains(at)) {
                let target = &mut copy[len..][..PAGE];
                // Another thread may have unmapped the page. One of zeros is not worth keeping.
                if memory.read_exact_at(target, page).is_ok() && *target != [0; PAGE] {
                    len += PAGE;
                }
            }
        }
        copy.truncate(len);
        (result, Self { copy, _alone })
    }

    /// For a search for many needles at once.
    pub fn bytes(&self) -> &[u8] {
        &self.copy
    }

    pub fn holds(&self, needle: &[u8]) -> bool {
        memchr::memmem::find(&self.copy, needle).is_some()
    }
}
