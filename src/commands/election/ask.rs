//! Asking a voter or a trustee at the terminal.

use anyhow::{Result, bail};
use ringseal_election::{Act, Answers, CheckedBox, Election, Hash, Question};
use zeroize::Zeroizing;

use super::flags::{BoxDigestFlag, ElectionFlags};
use crate::{
    context::Context,
    ui::{Failure, prompt},
};

/// `missing` is the failure where there is no terminal.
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

pub fn confirm(question: &str, missing: &Failure) -> Result<()> {
    match &*line(&format!("{question} [y/N] "), missing)?.to_lowercase() {
        "y" | "yes" => Ok(()),
        _ => bail!(stopped()),
    }
}

/// The hint shows no digest: one that was copied from the file itself would pin nothing.
fn unpinned(file: &str) -> Failure {
    let detail = format!("the {file}'s digest must be checked, and there is no terminal to ask on");
    Failure::usage(detail).hint(format!(
        "give the digest that the organiser announced to everyone, with --{file}-digest"
    ))
}

/// Without `--election-digest`, has the user compare the digest herself.
pub fn confirm_digest(flags: &ElectionFlags, election: &Election) -> Result<()> {
    if flags.digest.election_digest.is_some() {
        return Ok(());
    }
    let (heading, secrecy) = (election.heading(), election.secrecy());
    let question = format!("{heading}\n{secrecy}\nIs this what was announced to everyone?");
    confirm(&question, &unpinned("election"))
}

/// The box's own digest is not shown, so she must take it from the announcement.
pub fn box_digest(flag: &BoxDigestFlag) -> Result<Vec<Hash>> {
    let question = "The box's digest, as it was announced to everyone: ";
    match flag.box_digest[..] {
        [] => Ok(vec![line(question, &unpinned("box"))?.parse()?]),
        _ => Ok(flag.box_digest.clone()),
    }
}

/// Whether a person is there to confirm, and no script has said otherwise with `-q` or `--json`.
pub fn is_watched(cx: &Context) -> bool {
    cx.console.is_for_people() && prompt::available()
}

pub fn confirm_watched(question: &str) -> Result<()> {
    let missing = Failure::usage("there is no terminal to confirm on").hint("add -q or --json");
    confirm(question, &missing)
}

/// Shows a trustee the turnout before she gives a key away.
pub fn confirm_act(cx: &Context, act: Act, checked: &CheckedBox) -> Result<()> {
    match checked
        .given_away(act)
        .filter(|_| is_watched(cx) && checked.election().is_shuffled())
    {
        Some(what) => confirm_watched(&format!("{checked}\n{what}\nGo on?")),
        None => Ok(()),
    }
}

/// Shows any unsafe terms, for the voter to accept.
pub fn terms(election: Election, are_accepted: bool) -> Result<Election> {
    if let (false, Err(refusal)) = (are_accepted, election.check_terms()) {
        let question = format!("Careful: {refusal}.\nVote all the same?");
        confirm(&question, &Failure::of(refusal))?;
    }
    Ok(election.accept_terms())
}

/// Puts each question until its answer is valid.
pub fn answers(election: &Election) -> Result<Answers> {
    let typed = election.questions().iter().map(answer_to);
    let typed: Vec<_> = typed.collect::<Result<_>>()?;
    let ids = election.questions().iter().map(Question::id);
    Ok(election.answers(ids.zip(typed.iter().map(|answer| answer.as_str())))?)
}

fn answer_to(question: &Question) -> Result<Zeroizing<String>> {
    let missing = Failure::usage("there is no answer, and no terminal to ask on")
        .hint("give --answers FILE, or --answer ID=ANSWER for each question");
    let mut before = format!("\n{question}");
    loop {
        let asked = format!("{before}\nYour answer, or nothing to abstain: ");
        let answer = line(&asked, &missing)?;
        match question.read_back(&answer) {
            Ok(_) => return Ok(answer),
            Err(refusal) => before = refusal.to_string(),
        }
    }
}
