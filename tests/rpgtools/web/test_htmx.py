from tests.crawl import HTMX


def test_a_failure_that_comes_before_the_middleware_is_still_a_bare_sentence(client):
    answer = client.get("/", headers={**HTMX, "Host": "elsewhere.example"})
    assert answer["Content-Type"] == "text/plain; charset=utf-8"
    assert answer.text.startswith("This site does not answer to that address.")
