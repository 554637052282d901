"""The command's JSON, as dictionaries. Later releases add fields and change none."""

from typing import Literal, TypeAlias, TypedDict

from ._arguments import LinkBy

Method: TypeAlias = Literal["choice", "approval", "schulze", "stv", "motion", "text"]


class _Caption(TypedDict, total=False):
    text: str
    file: str


class _Total(_Caption):
    digest: str
    signers: int


class _Verdict(TypedDict, total=False):
    link_tag: str
    reason: str
    line_ends: str


class _Finding(_Verdict):
    file: str
    status: Literal["counted", "copy", "conflict", "invalid"]
    message: str | None


class TallyReport(TypedDict):
    """What `ringseal tally --json` prints."""

    ring: str
    link_by: LinkBy
    scope: str | None
    valid: int
    invalid: int
    signers: int
    conflicts: int
    counted: int
    messages: list[_Total]
    ballots: list[_Finding]


class _Before(TypedDict, total=False):
    old_name: str
    old_fingerprint: str


class _Change(_Before):
    name: str
    fingerprint: str


class _Missing(TypedDict):
    name: str
    email: str | None


class CheckReport(TypedDict):
    """What `ringseal ring check --json` prints."""

    same: bool
    vouched: bool
    joined: list[_Change]
    left: list[_Change]
    renamed: list[_Change]
    rekeyed: list[_Change]
    missing: list[_Missing]


class Voters(TypedDict):
    """One ring of an election."""

    digest: str
    members: int
    weight: int


class Question(TypedDict):
    id: str
    text: str
    method: Method
    seats: int
    max: int | None
    """The most options that a voter may approve, or the most bytes of a text."""
    majority: str | None
    """The share that a motion needs, such as `2/3`, unless it is more than half."""
    options: list[str]


class Trustee(TypedDict):
    name: str
    fingerprint: str


class Voter(TypedDict):
    """One line of the roll. Rings are numbered from 1, and an election of version 1 has no names."""

    ring: int
    name: str | None
    fingerprint: str


class _Whose(TypedDict, total=False):
    trustee: str
    needed: int
    by: list[str]


class Due(_Whose):
    """The step that a box waits for. `trustee` is the one whose turn it is, and `needed` more of `by` must act."""

    step: Literal["shuffle", "skip", "give-keys", "release"]


class Turnout(TypedDict):
    """How many of a ring's `members` have `ballots` that stand, and how many of those the shuffles have `left`."""

    ring: int
    members: int
    ballots: int
    left: int


class _Taken(TypedDict):
    step: str
    trustee: str
    by: list[str]
    box: str
    packets: int | None


class BoxReport(TypedDict):
    """What `ringseal election show --json` prints of a box, and what verifying it found."""

    election: str
    box: str
    history: list[str]
    """Its digest after the close, and after each step."""
    ballots: int
    steps: list[_Taken]
    next: Due | None
    turnout: list[Turnout]
    missing: int
    duty: Literal["shuffle", "skip", "release"] | None
    """What the trustee whose key was given can do now."""


class LeftOut(TypedDict):
    file: str
    reason: str


class _Tie(TypedDict):
    among: list[str]
    settled: str


class _Stage(TypedDict):
    stage: int
    action: str
    option: str | None
    tie: _Tie | None
    totals: dict[str, float]
    non_transferable: float
    elected: list[str]


class _Working(TypedDict, total=False):
    majority: str | None
    carried: bool
    answers: list[str]
    totals: dict[str, int]
    pairs: dict[str, dict[str, int]]
    paths: dict[str, dict[str, int]]
    quota: int
    lot_needed: str | None
    stages: list[_Stage]


class Outcome(_Working):
    """One question's result. Its method decides which of the optional fields it has."""

    id: str
    method: Method
    seats: int
    winners: list[str]
    tied: list[str]
    drawable: list[str]
    """The tied options among which the next lot is drawn."""
    lots: list[str]
    withdrawn: list[str]
    voted: int
    abstained: int


class _Counted(Voters):
    counted: int
    missing: int


class _SetAside(TypedDict):
    receipt: str
    reason: str


class CountReport(TypedDict):
    """What `ringseal election count --json` prints."""

    election: str
    title: str
    box: str
    voters: int
    members: int
    quorum: int | None
    quorum_met: bool
    rings: list[_Counted]
    counted: int
    superseded: int
    conflicts: int
    spoiled: int
    invalid: int
    missing: int
    absent: int
    skipped: list[str]
    lost_by: list[str]
    set_aside: list[_SetAside]
    left_out: list[LeftOut]
    questions: list[Outcome]
