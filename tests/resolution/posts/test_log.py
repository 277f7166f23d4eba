import re

from resolution.posts import log, services
from rpgtools import limits
from rpgtools.campaigns import read_marks
from rpgtools.campaigns.acts import acting_as
from rpgtools.campaigns.audiences import GM_ONLY
from tests.crawl import body
from tests.resolution.history.helpers import link, shown
from tests.resolution.posts.helpers import last


def posted(table, count, text="Line"):
    with acting_as(table.gm) as act:
        uids = [services.say(act, f"{text} {number}").uid for number in range(count)]
    read_marks.start_read(table.ann)  # or her table would open at the first of them
    return uids


def walk(table, side, flag, start):
    """Each stretch from this one on, as the page would fetch them."""
    stretches = [shown(answer := start)]
    while f" data-{flag}" in body(answer):
        edge = stretches[-1][0 if side == "before" else -1]
        answer = table.get(table.ann, table.url("more_log"), **{side: edge})
        stretches.append(shown(answer))
    return stretches


def test_the_log_reads_downwards_and_goes_back_by_cursor(table):
    uids = posted(table, 2 * log.LENGTH + 1)
    secret = table.say(table.gm, "Hush", GM_ONLY)
    stretches = walk(table, "before", "earlier", table.get(table.ann, table.url("table")))
    assert stretches[0] == uids[-log.LENGTH :]
    assert [uid for each in stretches[::-1] for uid in each][-len(uids) :] == uids
    for unknown in (secret.uid, "nothing", "é/"):
        assert table.get(table.ann, table.url("more_log"), before=unknown).status_code == 404
        assert shown(table.get(table.ann, table.url("table"), at=unknown)) == stretches[0]


def test_the_log_opens_at_an_entry_and_its_stream_at_the_end(table):
    uids = posted(table, 2 * log.LENGTH + 10)
    page = table.get(table.ann, table.url("table"), at=uids[5])
    assert f'data-open-at="{uids[5]}"' in body(page)
    assert f'data-after="{uids[-1]}"' in body(page)
    stretches = walk(table, "after", "later", page)
    assert [uid for each in stretches for uid in each] == uids[5 - log.LEAD_IN :]


def test_a_log_that_opens_near_its_end_still_fills_the_screen(table):
    uids = posted(table, log.SCREENFUL + 1)
    assert shown(table.get(table.ann, table.url("table"), at=uids[-1])) == uids[1:]


def test_no_page_holds_many_long_posts_and_none_is_skipped(table):
    start = last()
    uids = posted(table, 30, ("It was *long*. " * 2000)[: limits.POST - 5])
    table_page = table.get(table.ann, table.url("table"))
    history, recap = (table.get(table.ann, table.url(name)) for name in ("history", "recap"))
    news = table.get(table.ann, table.url("poll"), after=start.uid)
    assert all(len(answer.content) < 400_000 for answer in (table_page, history, recap, news))
    assert body(news).startswith("event: reset")
    assert re.findall(r"^id: (\w+)", body(news), re.M)[-1] == uids[-1]
    assert link(recap, "The story goes on")
    stretches = walk(table, "before", "earlier", table_page)
    assert [uid for each in stretches[::-1] for uid in each][-30:] == uids

    for query, onward, order in (({}, "before", -1), ({"oldest": ""}, "after", 1)):
        read = []
        while len(set(uids) - set(read)):
            page = shown(table.get(table.ann, table.url("history"), **query))[::-order]
            assert page
            read, query = read + page, {onward: page[-1]}
        assert [uid for uid in read if uid in uids] == uids[::order]
