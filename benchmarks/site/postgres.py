"""A database for one run, so that no site's is ever written to."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg

from benchmarks.report import Failure


@contextmanager
def throwaway_database(server_url: str) -> Iterator[str]:
    name = f"rpgtools_bench_{secrets.token_hex(6)}"
    _administer(server_url, f"CREATE DATABASE {name}")
    try:
        yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
    finally:
        _administer(server_url, f"DROP DATABASE {name} WITH (FORCE)")


def _administer(url: str, statement: str) -> None:
    try:
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(statement)
    except psycopg.Error as error:
        raise Failure(f"Could not {statement}: {' '.join(str(error).split())}") from None
