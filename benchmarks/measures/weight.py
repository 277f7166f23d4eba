"""The bytes that a phone downloads for the table, headers included."""

import re
from collections.abc import Iterable
from urllib.parse import urljoin

from benchmarks.client import Answer, Connection, Person, connected
from benchmarks.report import Failure, Figure
from benchmarks.site.server import Server
from benchmarks.site.tables import Table

IN_PAGE = re.compile(r'<(?:link|script|img)\b[^>]*\b(?:href|src)="([^"]+)"')
IN_STYLES = re.compile(r"""url\(["']?(?!data:|#|%23)([^"')]+)""")
MONTH = 30 * 24 * 60 * 60


async def weight(server: Server, tables: Iterable[Table]) -> list[Figure]:
    """The heaviest of any system's table, for its GM or a player."""
    async with connected(server.port) as browser:
        loads = [
            await _load(browser, person, table.path)
            for table in tables
            for person in (table.gm, table.player)
        ]
    first = max(sum(answer.size for answer in load) for load in loads)
    later = max(sum(answer.size for answer in load if not _kept(answer)) for load in loads)
    again = max(sum(not _kept(asset) for asset in load[1:]) for load in loads)
    return [
        Figure("first_load_kb", first / 1000, most=70),
        Figure("later_load_kb", later / 1000),
        Figure("later_load_assets", again, most=0),
    ]


async def _load(browser: Connection, person: Person, path: str) -> list[Answer]:
    answers = [await browser.get(person, path)]
    assets = list(dict.fromkeys(IN_PAGE.findall(answers[0].text)))
    if not assets:
        raise Failure("Found no assets in the table's page.")
    for asset in assets:  # which grows by what the stylesheets name
        answers.append(await browser.get(person, asset))
        if asset.endswith(".css"):
            assets += {urljoin(asset, u) for u in IN_STYLES.findall(answers[-1].text)} - {*assets}
    return answers


def _kept(answer: Answer) -> bool:
    """Whether a browser will use its copy without asking, even on a reload."""
    rule = answer.headers.get("cache-control", "")
    return "immutable" in rule and any(int(s) > MONTH for s in re.findall(r"max-age=(\d+)", rule))
