//! Places where a test can corrupt a signer's value, as failing hardware might.

/// Outside the tests this does nothing.
#[cfg(not(test))]
pub fn site<T>(_name: &str, value: T) -> T {
    value
}

#[cfg(test)]
pub use injection::{inject, site};

#[cfg(test)]
mod injection {
    use std::{any::Any, cell::RefCell};

    type Corruption = Box<dyn FnOnce(&mut dyn Any)>;

    struct Fault {
        site: &'static str,
        visits_to_skip: usize,
        corrupt: Corruption,
    }

    thread_local!(static PENDING: RefCell<Option<Fault>> = const { RefCell::new(None) });

    pub fn site<T: Any>(name: &str, mut value: T) -> T {
        match PENDING.with_borrow_mut(|pending| pending.take_if(|fault| fault.site == name)) {
            Some(fault) if fault.visits_to_skip == 0 => (fault.corrupt)(&mut value),
            Some(mut fault) => {
                fault.visits_to_skip -= 1;
                PENDING.set(Some(fault));
            }
            None => {}
        }
        value
    }

    /// Runs `work` with one fault, at visit number `visit` (from 0) to `site`, which must happen.
    #[track_caller]
    pub fn inject<T: Any, R>(
        (site, visit): (&'static str, usize),
        corrupt: impl FnOnce(&mut T) + 'static,
        work: impl FnOnce() -> R,
    ) -> R {
        PENDING.set(Some(Fault {
            site,
            visits_to_skip: visit,
            corrupt: Box::new(|value| corrupt(value.downcast_mut().expect("the site's type"))),
        }));
        let result = work();
        assert!(PENDING.take().is_none(), "no visit {visit} to {site}");
        result
    }
}
