//! Reports, as text, JSON, HTML and BLT. None holds a time, and each is the same wherever it is made.

mod blt;
mod html;
mod json;
mod text;
mod words;
