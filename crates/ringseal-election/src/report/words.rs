//! The sentences and numbers that the text and the page share. Names in them are not yet escaped,
//! so each function takes the way to show one.

use ringseal_core::counted;

use crate::{
    count::{
        methods::{
            Outcome, Working,
            stv::{Move, ONE, Settled, Stage},
        },
        results::Results,
    },
    election::question::{Method, Question},
};

pub type Show = fn(&str) -> String;

/// Votes in units of 1 / [`ONE`], with five decimals if `exact` or if they are not whole.
pub fn votes(units: u64, exact: bool) -> String {
    match (units / ONE, units % ONE) {
        (whole, 0) if !exact => whole.to_string(),
        (whole, fraction) => format!("{whole}.{fraction:05}"),
    }
}

/// Such as `+12.50000`, or nothing.
pub fn change(before: u64, after: u64, exact: bool) -> String {
    match after.cmp(&before) {
        std::cmp::Ordering::Less => format!("-{}", votes(before - after, exact)),
        std::cmp::Ordering::Equal => String::new(),
        std::cmp::Ordering::Greater => format!("+{}", votes(after - before, exact)),
    }
}

pub fn has_fractions(stages: &[Stage]) -> bool {
    stages
        .iter()
        .flat_map(|stage| &stage.votes)
        .any(|units| units % ONE != 0)
}

pub fn method(question: &Question) -> String {
    let name = match (question.method, question.max) {
        (Method::Choice, _) => "Single choice".into(),
        (Method::Approval, None) => "Approval".into(),
        (Method::Approval, Some(max)) => format!("Approval of at most {max}"),
        (Method::Schulze, _) => "Schulze's method".into(),
        (Method::Stv, _) => "Single transferable vote".into(),
    };
    format!("{name}, {}", counted(question.seats, "seat"))
}

impl Results {
    pub(super) fn figures(&self, invalid: usize) -> [(usize, &'static str); 5] {
        let keys = if self.conflicts() == 1 {
            "key in conflict"
        } else {
            "keys in conflict"
        };
        [
            (self.counted(), "counted"),
            (self.superseded(), "superseded"),
            (self.conflicts(), keys),
            (self.spoiled(), "spoiled"),
            (invalid, "invalid"),
        ]
    }
}

impl Outcome {
    pub(super) fn list(&self, options: &[usize], show: Show) -> String {
        // "Ng, Ada" must not read as two names.
        let apart = |name: &str| match options.len() > 1 && name.contains(',') {
            true => format!("\u{201c}{}\u{201d}", show(name)),
            false => show(name),
        };
        let names: Vec<_> = self.names(options).into_iter().map(apart).collect();
        names.join(", ")
    }

    pub(super) fn voted(&self) -> u64 {
        self.papers.values().sum()
    }

    pub(super) fn summary(&self) -> String {
        let quota = match &self.working {
            Working::Stages(sheet) => format!(" The quota is {}.", sheet.quota),
            _ => String::new(),
        };
        let (method, voted, abstained) = (method(&self.question), self.voted(), self.abstained());
        format!("{method}. Votes cast: {voted}. Abstained: {abstained}.{quota}")
    }

    /// The result, as a heading and what follows it on each line.
    pub(super) fn verdict(&self, show: Show) -> Vec<(&'static str, String)> {
        let (winners, tied) = (&self.decided.winners, &self.decided.tied);
        let open = counted(self.question.seats - winners.len(), "seat");
        let mut lines = Vec::new();
        if !winners.is_empty() {
            lines.push((
                if winners.len() == 1 {
                    "Winner"
                } else {
                    "Winners"
                },
                self.list(winners, show),
            ));
        }
        let stopped = match &self.working {
            Working::Stages(sheet) => sheet.waiting.map(|kind| match kind {
                Move::Surplus => "whose surplus is transferred first",
                Move::Exclusion => "which of them is excluded",
            }),
            _ if self.lots.is_empty() => None,
            _ => {
                lines.push(("Seated by lot", self.list(&self.lots, show)));
                None
            }
        };
        let names = self.list(tied, show);
        lines.extend((!tied.is_empty()).then(|| match stopped {
            Some(what) => ("Tied", format!("{names}. The count has stopped with {open} to fill, until a lot decides {what}.")),
            None => ("Tied", format!("{names}, for {open}")),
        }));
        let drawable = &self.decided.drawable;
        lines.extend(
            (drawable != tied).then(|| ("The next lot is among", self.list(drawable, show))),
        );
        lines
    }

    pub(super) fn standing_of(&self, option: usize) -> &'static str {
        match &self.decided {
            decided if decided.winners.contains(&option) => "wins",
            decided if decided.tied.contains(&option) => "tied",
            _ => "",
        }
    }

    /// What happened at a stage.
    pub(super) fn step(&self, stage: &Stage, show: Show) -> String {
        let Some((kind, option)) = stage.moved else {
            return "first preferences".into();
        };
        let name = self.list(&[option], show);
        let step = match kind {
            Move::Surplus => format!("the surplus of {name} is transferred"),
            Move::Exclusion => format!("{name} is excluded"),
        };
        let Some((among, settled)) = &stage.tie else {
            return step;
        };
        let how = match settled {
            Settled::EarlierStage => "an earlier stage decided",
            Settled::Lot => "a lot decided",
            Settled::CannotMatter => "their order cannot change the result",
        };
        format!("{step} (tied: {}; {how})", self.list(among, show))
    }
}

/// The options from the highest `score` to the lowest.
pub fn by_score(scores: &[u64]) -> Vec<usize> {
    let mut options: Vec<_> = (0..scores.len()).collect();
    options.sort_by_key(|option| std::cmp::Reverse(scores[*option]));
    options
}

/// How many others each option is above, in Schulze's order.
pub fn beaten(paths: &[Vec<u64>]) -> Vec<u64> {
    let options = 0..paths.len();
    let below = |a: usize| {
        options
            .clone()
            .filter(|b| paths[a][*b] > paths[*b][a])
            .count() as u64
    };
    options.clone().map(below).collect()
}

/// Whether `option` has been excluded by the end of the last of `stages`.
pub fn is_excluded(stages: &[Stage], option: usize) -> bool {
    stages
        .iter()
        .any(|stage| stage.moved == Some((Move::Exclusion, option)))
}
