import logging
import re

from django.core.exceptions import SuspiciousOperation
from django.db import InterfaceError, OperationalError

LINK = re.compile(r"/(join|seat|webhooks/\d+)/[\w-]+")


class NoTokens(logging.Filter):
    """Invitations, seat links and webhooks' addresses are keys, so they stay out of the logs."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = LINK.sub(r"/\1/…", record.getMessage()), ()
        return True


class Brief(logging.Filter):
    """A bad request, a full disk or a lost database is no bug, so it gets no traceback."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, OperationalError | InterfaceError):
            record.msg, record.args = f"{record.getMessage()}: {' '.join(str(error).split())}", ()
        if isinstance(error, OperationalError | InterfaceError | SuspiciousOperation):
            record.exc_info = record.exc_text = None
        return True
