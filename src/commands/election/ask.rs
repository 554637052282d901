//! Asking a voter or a trustee at the terminal.

use anyhow::{Result, bail};
use ringseal_core::{escape, quote};
use ringseal_election::{Answers, Election, Question};
use zeroize::Zeroizing;

use super::flags::ElectionFlags;
use crate::ui::{Failure, prompt};

fn line(question: &str, missing: &Failure) -> Result<Zeroizing<String>> {
    match prompt::available().then(|| prompt::line(question)) {
        Some(Ok(Some(line))) => Ok(line),
        Some(Ok(None)) => bail!(stopped()),
        _ => bail!(missing.clone()),
    }
}

fn stopped() -> Failure {
    Failure::usage("it was not confirmed, so nothing was written")
}

fn says_yes(question: &str, missing: &Failure) -> Result<bool> {
    let answer = line(&format!("{question} [y/N] "), missing)?;
    Ok(["y", "yes"]
        .iter()
        .any(|yes| answer.trim().eq_ignore_ascii_case(yes)))
}

/// Without `--election-digest`, has the user compare the digest herself. `more` is shown with it.
pub fn confirm_digest(flags: &ElectionFlags, election: &Election, more: &str) -> Result<()> {
    if flags.digest.election_digest.is_some() {
        return Ok(());
    }
    // The hint shows no digest: one that was copied from the file itself would pin nothing.
    let missing =
        Failure::usage("the election's digest must be checked, and there is no terminal to ask on")
            .hint(
                "give the digest that the organiser announced to everyone, with --election-digest",
            );
    let (title, digest) = (quote(election.title()), election.digest());
    let question = format!(
        "Election {title}\nelection digest {digest}\n{more}Is this what was announced to everyone?"
    );
    match says_yes(&question, &missing)? {
        true => Ok(()),
        false => bail!(stopped().hint("if a digest differs, do not go on, and tell the others")),
    }
}

/// Puts each question until its answer is valid, and then all answers for confirmation.
pub fn answers(election: &Election) -> Result<Answers> {
    let missing = Failure::usage("there is no answer, and no terminal to ask on")
        .hint("give --answer ID=ANSWER for each question, or --abstain for a blank ballot");
    let (mut given, mut summary) = (Vec::new(), Zeroizing::new(String::new()));
    for question in election.questions() {
        let answer = answer_to(question, &missing)?;
        let shown = answer
            .as_ref()
            .map(|answer| question.read_back(answer))
            .transpose()?;
        let shown = shown.map_or("(abstain)".into(), |names| escape(&names));
        *summary += &format!("  {}: {shown}\n", escape(question.id()));
        given.extend(answer.map(|answer| (question.id(), answer)));
    }
    if !says_yes(&format!("\nYour ballot:\n{}Sign it?", *summary), &missing)? {
        bail!(stopped());
    }
    Ok(election.answers(given.iter().map(|(id, answer)| (*id, answer.as_str())))?)
}

fn answer_to(question: &Question, missing: &Failure) -> Result<Option<Zeroizing<String>>> {
    let mut before = format!("\n{question}");
    loop {
        let answer = line(
            &format!("{before}\nYour answer, or nothing to abstain: "),
            missing,
        )?;
        match question.read_back(&answer) {
            _ if answer.trim().is_empty() => return Ok(None),
            Ok(_) => return Ok(Some(answer)),
            Err(refusal) => before = refusal.to_string(),
        }
    }
}
