class Refusal(Exception):
    """The action cannot be done. The message is worded for the person who tried it."""

    status = 409


class Gone(Refusal):
    """What the page offered is no longer there, or never was for this seat: both look the same."""

    status = 404


class AlreadyDone(Exception):
    """This action's key has been used: a double tap, or a retry of what did arrive."""
