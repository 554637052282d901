//! The BLT format, which other counters read.

use crate::{answers::ranks, methods::Outcome, names::on_one_line};

/// The format has no way to escape a quotation mark, and some readers take a backslash for one.
fn quoted(text: &str) -> String {
    format!(
        "\"{}\"\n",
        on_one_line(text).replace('"', "'").replace('\\', "/")
    )
}

impl Outcome {
    /// The counted rankings in the BLT format, if the question is ranked. Equal rankings share a
    /// line, whose first number is their weight, and `=` joins options of equal rank.
    pub fn blt(&self) -> Option<String> {
        let question = &self.question;
        if !question.method.is_ranked() {
            return None;
        }
        let mut rankings: Vec<_> = self
            .papers
            .iter()
            .map(|(marks, weight)| (ranks(marks), weight))
            .collect();
        rankings.sort_unstable();
        let mut blt = format!("{} {}\n", question.options.len(), question.seats);
        for (ranking, weight) in rankings {
            blt += &weight.to_string();
            for rank in ranking {
                let numbers: Vec<_> = rank.iter().map(|option| (option + 1).to_string()).collect();
                blt += &format!(" {}", numbers.join("="));
            }
            blt += " 0\n";
        }
        blt += "0\n";
        blt.extend(
            question
                .options
                .iter()
                .chain([&question.text])
                .map(|text| quoted(text)),
        );
        Some(blt)
    }
}
