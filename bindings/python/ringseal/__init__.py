"""Linkable ring signatures and anonymous elections, in the files of the `ringseal` command."""

from ._arguments import Data, Format, LinkBy, Named
from ._election import Ballot, Closed, Count, Election, Followed, ReceiptCheck, Standing, Step
from ._errors import InvalidSignature, RingsealError, RingsealWarning
from ._keys import PublicKey, SecretKey
from ._reports import (
    BoxReport,
    CheckReport,
    CountReport,
    Due,
    LeftOut,
    Method,
    Outcome,
    Question,
    TallyReport,
    Trustee,
    Turnout,
    Voter,
    Voters,
)
from ._ring import Member, Opened, Ring, Verified
from ._text import escape
from ._trustee import NewTrusteeKey, TrusteeKeyFacts, generate_trustee_key, inspect_trustee_key

__all__ = [
    "Ballot",
    "BoxReport",
    "CheckReport",
    "Closed",
    "Count",
    "CountReport",
    "Data",
    "Due",
    "Election",
    "Followed",
    "Format",
    "InvalidSignature",
    "LeftOut",
    "LinkBy",
    "Member",
    "Method",
    "Named",
    "NewTrusteeKey",
    "Opened",
    "Outcome",
    "PublicKey",
    "Question",
    "ReceiptCheck",
    "Ring",
    "RingsealError",
    "RingsealWarning",
    "SecretKey",
    "Standing",
    "Step",
    "TallyReport",
    "Trustee",
    "TrusteeKeyFacts",
    "Turnout",
    "Verified",
    "Voter",
    "Voters",
    "escape",
    "generate_trustee_key",
    "inspect_trustee_key",
]
