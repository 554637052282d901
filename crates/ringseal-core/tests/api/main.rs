//! The library as a program uses it: files as they are saved, pasted and mailed, and every scheme.

mod forms;
mod mail;
mod pasting;
mod schemes;
