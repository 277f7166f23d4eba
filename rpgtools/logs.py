import logging
import re

LINK = re.compile(r"/(join|seat)/[\w-]+")


class NoTokens(logging.Filter):
    """Invitations and seat links are keys to a campaign, so they stay out of the logs."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = LINK.sub(r"/\1/…", record.getMessage()), ()
        return True
