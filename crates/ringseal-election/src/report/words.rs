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
    shuffle::complaint::Complaint,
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
        (Method::Text, _) => "Written answers".into(),
        (Method::Motion, _) => match question.majority {
            Some(share) => {
                format!("A motion, which needs at least {share} of the votes For and Against")
            }
            None => "A motion, which needs more votes For than Against".into(),
        },
    };
    match question.seats {
        1 => name,
        seats => format!("{name}, {seats} seats"),
    }
}

impl Results {
    pub(super) fn figures(&self, invalid: usize) -> Vec<(usize, &'static str)> {
        let keys = if self.conflicts() == 1 {
            "key in conflict"
        } else {
            "keys in conflict"
        };
        let mut figures = vec![
            (self.counted(), "counted"),
            (self.superseded(), "superseded"),
        ];
        figures.extend(match self.election.is_shuffled() {
            true => vec![(self.spoiled(), "spoiled"), (self.missing(), "missing")],
            false => vec![
                (self.conflicts(), keys),
                (self.spoiled(), "spoiled"),
                (invalid, "invalid"),
            ],
        });
        figures
    }

    /// What a member must read before any result: that there is no quorum, or that a trustee cheated.
    pub(super) fn alarms(&self) -> Vec<String> {
        let short = self.quorum().filter(|_| !self.quorum_met());
        let short = short.map(|figures| format!("No quorum: {figures}. Nothing is decided."));
        let blamed = self
            .blamed
            .iter()
            .map(|layer| format!("Careful: {}.", Complaint::proved(&self.election, *layer)));
        short.into_iter().chain(blamed).collect()
    }

    fn quorum(&self) -> Option<String> {
        let (took_part, members) = (self.took_part(), self.election.members());
        let least = self.election.quorum()?;
        Some(format!(
            "{took_part} of the {members} members voted, and at least {least} must"
        ))
    }

    /// A sentence on each figure that is not zero, and on how the vote went.
    pub(super) fn notes(&self, invalid: usize, show: Show) -> Vec<String> {
        let meanings = [
            (
                self.superseded(),
                "A ballot is superseded when its voter sent a later one, which counts in its place.",
            ),
            (
                self.conflicts(),
                "A key is in conflict when it cast two different ballots at its last revision, and neither counts.",
            ),
            (
                self.spoiled(),
                "A spoiled ballot is a voter's, but breaks the rules.",
            ),
            (
                invalid,
                "An invalid file is no voter's ballot in this election.",
            ),
            (
                self.missing(),
                "A vote is missing when its ballot gave no valid paper after the shuffles. Its voter or a trustee may be the cause.",
            ),
        ];
        let meanings = meanings.into_iter().filter(|(number, _)| *number > 0);
        let mut notes: Vec<_> = meanings.map(|(_, meaning)| meaning.into()).collect();
        let met = self.quorum().filter(|_| self.quorum_met());
        notes.extend(met.map(|figures| format!("There is a quorum: {figures}.")));
        if self.election.is_shuffled() && self.absent() > 0 {
            notes.push(format!(
                "{} of the {} voters had no ballot in the box. A paper of theirs could hide a lost one, which only its own voter would see.",
                self.absent(),
                self.election.voters()
            ));
        }
        let skipped = self.job.skipped.iter();
        notes.extend(
            skipped.map(|name| format!("Trustee {} was skipped, and did not shuffle.", show(name))),
        );
        notes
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
        let (method, voted, abstained) = (method(&self.contest), self.voted(), self.abstained());
        if let Working::Listed = self.working {
            return format!("{method}. Answered: {voted}. Abstained: {abstained}.");
        }
        let mut summary = format!("{method}. Votes cast: {voted}. Abstained: {abstained}.");
        if self.cast.keys().any(|(_, weight)| *weight != 1) {
            let voters = counted(self.cast.values().sum::<u64>() as usize, "voter");
            summary +=
                &format!(" These are the weights of {voters}: a voter of weight 3 has 3 votes.");
        }
        if let Working::Stages(sheet) = &self.working {
            summary += &format!(
                " The quota is {}: an option with that many votes is elected.",
                sheet.quota
            );
            if sheet
                .stages
                .iter()
                .any(|stage| matches!(stage.moved, Some((Move::Surplus, _))))
            {
                summary +=
                    " Its surplus, the votes above the quota, passes to its voters' next choices.";
            }
        }
        summary
    }

    /// The result, as a heading and what follows it on each line.
    pub(super) fn verdict(&self, show: Show) -> Vec<(&'static str, String)> {
        let withdrawn = self.withdrawn().into_iter();
        let mut lines: Vec<_> = withdrawn
            .map(|name| {
                (
                    "Withdrawn",
                    format!("{}, and counted as if it had not stood", show(name)),
                )
            })
            .collect();
        if let Some((in_favour, needed)) = self.in_favour() {
            let voted = self.voted();
            let votes = format!("{in_favour} of {voted} votes are For, and it needs {needed}");
            lines.push(match self.carried() {
                Some(true) => ("Carried", votes),
                _ if self.has_quorum => ("Not carried", votes),
                _ => ("Not carried", "there is no quorum".into()),
            });
        } else if self.contest.method.has_seats() && !self.has_quorum {
            lines.push(("No winner", "there is no quorum".into()));
        }
        lines.extend(self.seats(show));
        lines.extend(self.lots(show).into_iter().map(|it| ("Decided by lot", it)));
        lines
    }

    /// When each lot was needed, and what it decided.
    fn lots(&self, show: Show) -> Vec<String> {
        let name = |option: usize| self.list(&[option], show);
        let Working::Stages(sheet) = &self.working else {
            let won = |option: &usize| format!("{} won a tie", name(*option));
            return self.lots.iter().map(won).collect();
        };
        let mut lots = Vec::new();
        for (stage, number) in sheet.stages.iter().zip(1..) {
            if let (Some((kind, option)), Some((among, Settled::Lot))) = (stage.moved, &stage.tie) {
                let what = match kind {
                    Move::Exclusion => format!("{} was excluded", name(option)),
                    Move::Surplus => format!("the surplus of {} went first", name(option)),
                };
                let among = self.list(among, show);
                lots.push(format!("at stage {number}, of {among}, {what}"));
            }
        }
        lots
    }

    fn seats(&self, show: Show) -> Vec<(&'static str, String)> {
        let (winners, tied) = (&self.decided.winners, &self.decided.tied);
        let open = counted(self.contest.seats - winners.len(), "seat");
        let mut lines = Vec::new();
        match winners.len() {
            0 => {}
            1 => lines.push(("Winner", self.list(winners, show))),
            _ => lines.push(("Winners", self.list(winners, show))),
        }
        let stopped = match &self.working {
            Working::Stages(sheet) => sheet.waiting.map(|kind| match kind {
                Move::Surplus => "whose surplus is transferred first",
                Move::Exclusion => "which of them is excluded",
            }),
            _ => None,
        };
        if let (Working::Stages(sheet), 2..) = (&self.working, winners.len()) {
            let at_stage = |(stage, number): (&Stage, usize)| {
                (!stage.elected.is_empty())
                    .then(|| format!("{} at stage {number}", self.list(&stage.elected, show)))
            };
            let order: Vec<_> = sheet.stages.iter().zip(1..).filter_map(at_stage).collect();
            lines.push(("In the order elected", order.join("; ")));
        }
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
