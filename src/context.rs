//! What every command shares: the console, the files read so far, and `--allow-broken`.

use std::{fmt::Display, sync::Mutex};

use anyhow::Result;
use ringseal_core::{Reliance, Scheme, Warning, WarningCode};
use serde::Serialize;

use crate::{
    files::{Inputs, Output, Target},
    ui::Console,
};

pub struct Context {
    pub console: Console,
    pub inputs: Inputs,
    pub allow_broken: bool,
    warned: Mutex<Vec<Scheme>>,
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

    /// Refuses a scheme that is broken for `reliance`, or warns of it once under `--allow-broken`.
    pub fn admit(&self, scheme: Scheme, reliance: Reliance) -> ringseal_core::Result<()> {
        if !self.allow_broken {
            return scheme.check_sound(reliance);
        }
        let mut warned = self.warned.lock().expect("never poisoned");
        if let Err(broken) = scheme.check_sound(Reliance::Linking)
            && !warned.contains(&scheme)
        {
            warned.push(scheme);
            (self.console).warn(Warning::new(WarningCode::BrokenScheme, broken.to_string()));
        }
        Ok(())
    }

    /// Decides whether a file may be written. Call it after opening the inputs, and after warning
    /// of all that should keep `--strict` from writing.
    pub fn output(&self, target: Target) -> Result<Output> {
        self.console.heed_warnings()?;
        target.permit(&self.inputs, &self.console)
    }

    /// Prints a result that rests on a scheme.
    pub fn report<T: Display>(
        &self,
        scheme: Scheme,
        json: impl Serialize,
        text: impl FnOnce() -> T,
    ) {
        self.console.result(self.marked(scheme, json), text);
    }

    /// Adds `"broken": true` where a result rests on a broken scheme.
    pub fn marked(&self, scheme: Scheme, json: impl Serialize) -> impl Serialize {
        #[derive(Serialize)]
        struct Marked<T> {
            #[serde(flatten)]
            json: T,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            broken: bool,
        }
        let broken = self.allow_broken && scheme.flaw().is_some();
        Marked { json, broken }
    }
}
