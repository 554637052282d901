//! What the WebAssembly asks of `src/host.ts`. None of it throws: an exception that crossed Rust's
//! frames would skip their wiping.

use std::io;

use ringseal_bindings::{Failure, Warning};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "import('../host.js').Reader")]
    pub type Reader;

    /// The bytes that `give` can give, which is 0 at the end and negative after a failure.
    #[wasm_bindgen(method)]
    fn ready(this: &Reader) -> f64;

    /// A step of its own, since `ready` runs the caller's code, which may move our memory.
    #[wasm_bindgen(method)]
    fn give(this: &Reader, into: &mut [u8]);

    #[wasm_bindgen(typescript_type = "import('../host.js').Call")]
    pub type Call;

    #[wasm_bindgen(method, js_name = warn)]
    fn tell_warning(this: &Call, code: &str, message: &str);

    #[wasm_bindgen(method, js_name = progress)]
    fn tell_progress(this: &Call, done: f64, total: f64);

    #[wasm_bindgen(method)]
    pub fn copy(this: &Call, bytes: &[u8]) -> JsValue;
}

impl io::Read for Reader {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        match self.ready() {
            ..0.0 => Err(io::Error::other("the caller's input failed")),
            ready => {
                let len = into.len().min(ready as usize);
                self.give(&mut into[..len]);
                Ok(len)
            }
        }
    }
}

impl ringseal_bindings::Listener for Call {
    fn warn(&self, warning: Warning) {
        self.tell_warning(&warning.code.to_string(), &warning.to_string());
    }

    fn progress(&self, done: u64, total: u64) {
        self.tell_progress(done as f64, total as f64);
    }
}

/// Thrown as JSON, of which the wrapper makes an error.
pub struct Thrown(Failure);

pub type Result<T> = std::result::Result<T, Thrown>;

impl<E: Into<Failure>> From<E> for Thrown {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(failure): Thrown) -> Self {
        failure.to_json().into()
    }
}
