//! The public API: descriptions, answers, the methods, the reports and the frozen files.

mod descriptions;
mod example;
mod frozen;
mod methods;

use ringseal_election::{Description, Question};

/// A question with the id `q`, and these further lines of TOML.
fn question(method: &str, options: &[&str], more: &str) -> Question {
    let options = serde_json::json!(options);
    let text = format!(
        "title = 'T'\n[[question]]\nid = 'q'\nmethod = '{method}'\noptions = {options}\n{more}"
    );
    Description::from_bytes(text.as_bytes())
        .unwrap()
        .questions()[0]
        .clone()
}
