"""What the native half raises. Each class keeps its arguments, so that it can be pickled."""

import inspect
import warnings


class RingsealError(Exception):
    """There is no answer, unless it is an `InvalidSignature`. Its message is safe to print."""

    code: str
    """The `error` field of the command's JSON, such as `malformed`."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])


class InvalidSignature(RingsealError):
    """The answer is no."""

    reason: str
    """The `reason` field of the command's JSON, such as `other-scope`."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(reason, message)
        self.code, self.reason = "invalid-signature", reason


class RingsealWarning(UserWarning):
    """Something was left out or looks wrong, though the work went on."""

    code: str
    """The `warning` field of the command's JSON."""


def warn(code: str, message: str) -> None:
    warning = RingsealWarning(message)
    warning.code = code
    # Past the package's own functions, to the caller's line.
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(warning, stacklevel=level)
