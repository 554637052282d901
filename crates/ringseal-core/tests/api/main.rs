//! The library as a program uses it: files as they are saved, pasted and mailed, every scheme, and counts.

mod examples;
mod forms;
mod mail;
mod pasting;
mod schemes;
mod tally;
