// Appended to each mutated crate. MUTANT turns one mutant on. MUTANT_LOG names a file that gets
// the number of each mutant that would have changed something.
mod mutants {
    use std::{collections::BTreeSet, env, fs::File, io::Write, sync::{LazyLock, Mutex}};

    static ACTIVE: LazyLock<Option<usize>> = LazyLock::new(|| env::var("MUTANT").ok()?.parse().ok());
    static LOGGED: Mutex<BTreeSet<usize>> = Mutex::new(BTreeSet::new());

    pub fn on(id: usize) -> bool {
        if ACTIVE.is_none() && LOGGED.lock().unwrap().insert(id) && let Some(log) = env::var_os("MUTANT_LOG") {
            let _ = File::options().append(true).open(log).and_then(|mut log| log.write_all(format!("{id}\n").as_bytes()));
        }
        *ACTIVE == Some(id)
    }

    pub fn force(id: usize, forced: bool, value: bool) -> bool {
        value ^ (value != forced && on(id))
    }

    pub fn edge<T: PartialOrd + ?Sized>(id: usize, left: &T, right: &T, holds: fn(&T, &T) -> bool) -> bool {
        holds(left, right) ^ (left == right && on(id))
    }

    pub fn ignore<T, E>(id: usize, outcome: Result<T, E>) -> Result<(), E> {
        outcome.map(drop).or_else(|error| if on(id) { Ok(()) } else { Err(error) })
    }
}
