"""Linkable ring signatures and anonymous elections, in the files of the `ringseal` command."""

from ._arguments import Data, Format, LinkBy, Named
from ._election import Ballot, Closed, Count, Election, ReceiptCheck, Standing
from ._errors import InvalidSignature, RingsealError, RingsealWarning
from ._keys import PublicKey, SecretKey
from ._reports import CheckReport, CountReport, LeftOut, Method, Outcome, Question, TallyReport, Trustee, Voters
from ._ring import Member, Opened, Ring, Verified
from ._text import escape

__all__ = [
    "Ballot",
    "CheckReport",
    "Closed",
    "Count",
    "CountReport",
    "Data",
    "Election",
    "Format",
    "InvalidSignature",
    "LeftOut",
    "LinkBy",
    "Member",
    "Method",
    "Named",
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
    "TallyReport",
    "Trustee",
    "Verified",
    "Voters",
    "escape",
]
