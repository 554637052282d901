//! The real binary, run from a shell as users run it. One module for each topic.
#![cfg(unix)]

mod ballot_box;
mod claims;
mod election;
mod falcon;
mod faults;
mod frozen;
mod generated;
mod guides;
mod harness;
mod key_folders;
mod keys;
mod left_out;
mod limits;
mod link;
mod locked;
mod machine;
mod many_files;
mod open_mail;
mod openssh;
mod other_tools;
mod output;
mod pasted;
mod people;
mod prepared;
mod rings;
mod saved_forms;
mod schemes;
mod seats;
mod shards;
mod signing;
mod tally;
mod terminal;
mod verdicts;
mod writing;
