import pytest

from rpgtools import limits
from rpgtools.prose import parsing
from rpgtools.prose.rendering import as_html, as_typed
from rpgtools.prose.rewriting import as_markdown


def link(address, words):
    return f'<p><a href="{address}" target="_blank" rel="noreferrer">{words}</a></p>'


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("*a* **b** ~~c~~\nd", "<p><em>a</em> <strong>b</strong> <s>c</s><br>\nd</p>"),
        ("# Night", '<p class="title">Night</p>'),
        ("<b>x</b>", "<p>&lt;b&gt;x&lt;/b&gt;</p>"),
        ("```entry card\nx\n```", "<pre><code>x\n</code></pre>"),
        ("https://a.example/b", link("https://a.example/b", "https://a.example/b")),
        ("ann@example.com", link("mailto:ann@example.com", "ann@example.com")),
        ("![A map](https://a.example/m.png)", link("https://a.example/m.png", "A map")),
        ("[](https://a.example)", link("https://a.example", "https://a.example")),
        ("[OOC]: brb", "<p>[OOC]: brb</p>"),
        ("[[The Keep]]", "<p>The Keep</p>"),
        ("[map]: https://a.example", as_typed("[map]: https://a.example")),
    ],
)
def test_how_it_reads(text, html):
    assert as_html(text) == html


@pytest.mark.parametrize(
    "address",
    ["javascript:x", "JAVAscript&colon;x", "data:image/png;x", "ftp://a", "//a", "/c/x/", "#main"],
)
def test_only_web_and_mail_addresses_are_linked(address):
    assert "<a" not in as_html(
        f"[a]({address}) ![a]({address}) <{address}>\n\n[b]: {address}\n\n[b]"
    )


def test_a_table_keeps_its_links_whole_and_drops_nothing():
    text = "d6 | Who\n:-|-:\n1 | [[Quill|a stranger]]\n2 | [[Quill\\|her]] `a\\|b`"
    drawn = as_html(text, {"quill": "/q/"}.get)
    assert '<td><a href="/q/" data-opens>a stranger</a></td>' in drawn
    assert '<td><a href="/q/" data-opens>her</a> <code>a|b</code></td>' in drawn
    assert "Quill" not in as_html(text) + as_markdown(text)
    assert as_html(as_markdown(text)) == as_html(text)
    assert "extra" in as_html("a | b\n-|-\n1 | 2 | extra")
    assert "<td" not in as_html("a|" * 100 + "\n" + "-|" * 100 + "\nrow" * 100)


def full(piece):
    return (piece * limits.POST)[: limits.POST]


DEAR = ["[", "![", "[a](", "*_", "*a*_", ">", ">>>a\n", "- a\n", "a\n", "a.co ", "a@b.co "]


@pytest.mark.parametrize("piece", DEAR)
def test_a_text_that_is_all_markup_is_not_parsed(monkeypatch, piece):
    monkeypatch.setattr(parsing.parser, "parse", None)
    assert as_html(full(piece)) == as_typed(full(piece))


@pytest.mark.parametrize(
    "text",
    [
        ">" * 30 + " The end",
        "- " * 30 + "The end",
        "*" * 2000 + "The end" + "*" * 2000,
        "[a]: http://a.example/" + "x" * 10_000 + "\n\n" + "[a] " * 2000 + "The end",
        "a.co " * 1500 + "The end",
    ],
    ids=["quotes", "lists", "emphasis", "references", "addresses"],
)
def test_nothing_is_dropped_and_nothing_balloons(text):
    assert as_html(text) == as_typed(text)
    assert "The end" in as_markdown(text)


def test_a_long_story_is_well_within_the_bounds():
    story = full(
        "“It is *warm*,” I say - and **nobody** is calling!\n\n> A letter, half-burnt.\n\n"
    )
    assert as_html(story).count("<em>") > 200


def test_it_is_written_out_for_readers_that_allow_more():
    text = "# Hi <b>\n\n1. *a*\n   b\n2. ![m][r]\n\n[r]: https://a.example\n\n```\nopen"
    assert as_markdown(text) == (
        "**Hi \\<b\\>**\n\n1. *a*  \n   b\n2. [m](<https://a.example>)\n\n```\nopen\n```"
    )
