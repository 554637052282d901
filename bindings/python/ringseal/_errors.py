"""What the native half raises. Each class keeps its arguments, so that it can be pickled."""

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
    # Past this function and the package's method, to the caller's line.
    warnings.warn(warning, stacklevel=3)
