"""What the package raises, beside MemoryError and TypeError."""


class Error(ValueError):
    """A bad argument or option, with the cause as its message."""


class IllegalMoveError(Error):
    """A move that the rule does not allow, or an undo with no move."""


class RecordError(Error):
    """A record that cannot be read, or a proof with a hole."""


class RecordWarning(UserWarning):
    """Something was left out or guessed in reading or writing a record."""
