//! Reports, as text, JSON, HTML, BLT and CSV. Each is the same wherever and whenever it is made.

mod blt;
mod csv;
mod html;
mod json;
mod progress;
mod text;
mod words;
