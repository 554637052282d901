"""Showing what others wrote."""

from . import _native
from ._arguments import Data, reader


def escape(text: Data) -> str:
    """Makes a name or a message fit to show. It does not escape HTML.

    Backslashes, and control, invisible and direction-changing characters are written as codes. Line ends and tabs stay.
    """
    return _native.escape(reader(text))
