import logging

from rpgtools.server.logs import NoTokens


def test_links_stay_out_of_the_log():
    record = logging.makeLogRecord({"msg": "Failed: %s", "args": ("/seat/abc123/",)})
    NoTokens().filter(record)
    assert record.getMessage() == "Failed: /seat/…/"
