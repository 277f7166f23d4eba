class Refusal(Exception):
    """The action cannot be done. The message is worded for the person who tried it."""

    status = 409


class Gone(Refusal):
    """The thing is gone, or this seat may not know of it. Both get the same answer."""

    status = 404


class Unconfirmed(Refusal):
    """The message is a question. On a yes, the page sends the form again with it as `confirmed`."""

    status = 428


class AlreadyDone(Exception):
    """This action's key has been used: a double tap, or a retry of a request that had arrived."""
