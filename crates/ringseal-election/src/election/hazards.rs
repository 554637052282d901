//! Terms that make an election unsafe. No new election may have them, and one that exists stays
//! usable for a voter who accepts them.

use ringseal_core::{Warning, WarningCode, quote};

use crate::{
    election::question::Question,
    error::{Flaw, Place},
    names::alike_pairs,
    trustee::Trustee,
};

/// One such term, and where a description has it.
pub(crate) struct Hazard(Place, pub Warning);

/// Fails at the first of `hazards`, with what the organiser can do about it.
pub(crate) fn refuse(hazards: impl IntoIterator<Item = Hazard>) -> Result<(), Flaw> {
    let Some(Hazard(place, Warning { code, detail, .. })) = hazards.into_iter().next() else {
        return Ok(());
    };
    let remedy = match code {
        WarningCode::LowThreshold => "make it more than half of them",
        WarningCode::AlikeTrustees => "have one of them make a key under a fuller name",
        _ => "retype one of them, or add a word that tells them apart",
    };
    Err(Flaw(place, format!("{detail}: {remedy}")))
}

pub(crate) fn in_threshold(threshold: Option<usize>, trustees: usize) -> Option<Hazard> {
    let least = threshold.filter(|least| 2 * least <= trustees)?;
    let detail = format!(
        "a threshold of {least} among {trustees} trustees is no majority, so some could open one box and the others another"
    );
    let warning = Warning::new(WarningCode::LowThreshold, detail);
    Some(Hazard(Place::Threshold, warning))
}

pub(crate) fn in_trustees(trustees: &[Trustee]) -> Vec<Hazard> {
    let names: Vec<_> = trustees.iter().map(Trustee::name).collect();
    in_names(
        &names,
        "trustees",
        WarningCode::AlikeTrustees,
        Place::Trustee,
    )
}

pub(crate) fn in_questions(questions: &[Question]) -> Vec<Hazard> {
    let ids: Vec<_> = questions.iter().map(Question::id).collect();
    let mut hazards = in_names(&ids, "questions", WarningCode::AlikeOptions, Place::Id);
    for (at, question) in questions.iter().enumerate() {
        let names: Vec<_> = question.options.iter().map(String::as_str).collect();
        let what = format!("in question {}, options", quote(&question.id));
        let place = |index| Place::Option(at, index);
        hazards.extend(in_names(&names, &what, WarningCode::AlikeOptions, place));
    }
    hazards
}

fn in_names(
    names: &[&str],
    what: &str,
    code: WarningCode,
    place: impl Fn(usize) -> Place,
) -> Vec<Hazard> {
    let hazard = |(earlier, later): (usize, usize)| {
        let (one, other) = (names[earlier], names[later]);
        let detail = format!(
            "{what} #{} {} and #{} {} cannot be told apart{}",
            earlier + 1,
            quote(one),
            later + 1,
            quote(other),
            first_difference(one, other).unwrap_or_default()
        );
        Hazard(place(later), Warning::new(code, detail))
    };
    alike_pairs(names).into_iter().map(hazard).collect()
}

/// The eye cannot find it.
fn first_difference(one: &str, other: &str) -> Option<String> {
    let (one, other) = one.chars().zip(other.chars()).find(|(a, b)| a != b)?;
    let [one, other] = [one, other].map(u32::from);
    Some(format!(" (one has U+{one:04X}, the other U+{other:04X})"))
}
