import logging

from rpgtools.server.logs import NoTokens


def test_links_stay_out_of_the_log():
    record = logging.makeLogRecord({"msg": "Failed: %s", "args": ("/seat/abc123/",)})
    NoTokens().filter(record)
    assert record.getMessage() == "Failed: /seat/…/"


def test_webhooks_stay_out_of_the_log():
    record = logging.makeLogRecord({"msg": "POST /api/webhooks/123/a-b_c?wait=true"})
    NoTokens().filter(record)
    assert record.getMessage() == "POST /api/webhooks/123/…?wait=true"
