"""The two ways in which a call fails without a bug."""


class InputError(ValueError):
    """Bad input. The message names the file, the line and the cure. The command's exit status is 2."""


class Refusal(RuntimeError):
    """The input is readable, but supports no trustworthy result. The command's exit status is 3."""
