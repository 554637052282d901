//! Reading and writing files, as they are saved, pasted and mailed.

mod forms;
mod mail;
mod pasting;
