//! What every command shares: the console, the files read so far, and the policy on broken schemes.

use std::sync::Mutex;

use ringseal_scheme::internal::{Broken, Info};
use serde::Serialize;

use crate::{
    files::Inputs,
    ui::{Code, Console, Failure, Result},
};

/// What a command relies on a scheme for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Signatures,
    Linking,
}

pub struct Context {
    pub console: Console,
    pub inputs: Inputs,
    allow_broken: bool,
    warned: Mutex<Vec<u8>>,
}

impl Context {
    pub fn new(console: Console, allow_broken: bool) -> Self {
        Self {
            console,
            inputs: Inputs::default(),
            allow_broken,
            warned: Mutex::default(),
        }
    }

    /// Whether the scheme meets `need`, or the user has accepted that it does not.
    pub fn permits(&self, info: &Info, need: Need) -> bool {
        let sound = |broken| broken == Broken::Linking && need == Need::Signatures;
        self.allow_broken || info.flaw.is_none_or(|flaw| sound(flaw.broken))
    }

    /// Refuses a scheme that is broken for `need`, or warns of it once under `--allow-broken`.
    pub fn admit(&self, info: &Info, need: Need) -> Result<()> {
        let Some(flaw) = info.flaw else {
            return Ok(());
        };
        let notice = format!("the {} scheme is broken: {}", info.name, flaw.attack);
        if !self.permits(info, need) {
            return Err(Failure::new(Code::BrokenScheme, notice)
                .hint("choose another scheme, or accept this with --allow-broken"));
        }
        let mut warned = self.warned.lock().expect("never poisoned");
        if self.allow_broken && !warned.contains(&info.id) {
            warned.push(info.id);
            self.console.warn(notice);
        }
        Ok(())
    }

    /// Whether results under this scheme must say `"broken": true`.
    pub fn marks_broken(&self, info: &Info) -> bool {
        self.allow_broken && info.flaw.is_some()
    }

    /// Prints a result that rests on a scheme.
    pub fn report(&self, info: &Info, json: impl Serialize, text: impl FnOnce() -> String) {
        #[derive(Serialize)]
        struct Marked<T> {
            #[serde(flatten)]
            json: T,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            broken: bool,
        }
        self.console.result(
            Marked {
                json,
                broken: self.marks_broken(info),
            },
            text,
        );
    }
}
