"""The command's JSON, as dictionaries. Later releases add fields and change none."""

from typing import Literal, TypeAlias, TypedDict

from ._arguments import LinkBy

Method: TypeAlias = Literal["choice", "approval", "schulze", "stv"]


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
    """The most options that a voter may approve."""
    options: list[str]


class Trustee(TypedDict):
    name: str
    fingerprint: str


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
    voted: int
    abstained: int


class _Turnout(Voters):
    counted: int


class _SetAside(TypedDict):
    receipt: str
    reason: str


class CountReport(TypedDict):
    """What `ringseal election count --json` prints."""

    election: str
    title: str
    box: str
    voters: int
    rings: list[_Turnout]
    counted: int
    superseded: int
    conflicts: int
    spoiled: int
    invalid: int
    set_aside: list[_SetAside]
    left_out: list[LeftOut]
    questions: list[Outcome]
