import io
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rpgtools.refusal import Refusal
from rpgtools.web import jsonfile

TEXT = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=8)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e9, 1e9) | TEXT,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXT, inner, max_size=4),
    max_leaves=10,
)
OBJECTS = st.dictionaries(TEXT, VALUES, max_size=4)
ENCODINGS = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])


def load(data, limit=jsonfile.MB):
    return jsonfile.load(io.BytesIO(data.encode() if isinstance(data, str) else data), limit)


def refusal(data, **options):
    with pytest.raises(Refusal) as refused:
        load(data, **options)
    return str(refused.value)


@given(OBJECTS, ENCODINGS, st.sampled_from([None, 2, "\t"]), st.booleans())
def test_any_way_of_saving_gives_the_same_value(value, encoding, indent, escaped):
    text = json.dumps(value, indent=indent, ensure_ascii=escaped).replace("\n", "\r\n")
    assert load(f"{text}\r\n".encode(encoding)) == value


@given(OBJECTS, ENCODINGS, st.data())
def test_a_file_cut_anywhere_is_said_to_be_cut_short(value, encoding, data):
    whole = json.dumps({"a": value}, indent=1, ensure_ascii=False).encode(encoding)
    assert "ends too soon" in refusal(whole[: data.draw(st.integers(8, len(whole) - 1))])


@given(st.binary(max_size=20) | st.text('{}[]",:\\u0de-1.\n NaI', max_size=20).map(str.encode))
def test_any_bytes_are_read_as_python_would_or_refused(data):
    try:
        value = load(data)
    except Refusal as refused:
        assert str(refused).endswith(".")
    else:
        has_a_trailing_comma = re.search(rb",\s*[]}]", data)
        assert has_a_trailing_comma or value == json.loads(data)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (" \n", "The file is empty"),
        ('{"a": {"b": 1,\n  "b": 2}}', "Line 2, column 3: “b” is given twice"),
        ('{"a": 1\n "b": 2}', "Line 2, column 2: a comma or a closing bracket"),
        ("{“a”b”: 1}", "Line 1, column 2: JSON needs straight double quotes"),
        ('{"a": NaN}', "Line 1, column 7: NaN is not a number"),
        ('{"a": 1e999}', "1e999 is not a number"),
        ('{"a": ' + "9" * 5000 + "}", "is not a number"),
        ('{"a": "\\ud800"}', "Line 1, column 7: this text holds a character that cannot be"),
        ('{"a": "\\u0000"}', "cannot be stored"),
        ("{} {}", "Line 1, column 4: there is more after the closing bracket"),
        ('{\n"a": "é"}'.encode("cp1252"), "Line 2, column 7: this character is not UTF-8"),
        ("name,stat\nOx,4", "this is not a JSON object"),
        ("hello", "this is not a JSON object"),
        (b"PK\3\4....", "it is a zip file"),
        ("\n<!doctype html>", "it is a web page"),
        ("[" * 33 + "]" * 33, "Line 1, column 33: lists and objects are nested more than 32"),
        ("[" * 100_000, "nested more than 32 deep"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_fault_is_named_with_its_place(data, message):
    assert message in refusal(data)


def test_a_large_file_is_refused_unread():
    class Unread(io.BytesIO):
        def read(self, size):
            raise AssertionError

    with pytest.raises(jsonfile.TooLarge, match="larger than 1 MB"):
        jsonfile.load(Unread(b" " * (jsonfile.MB + 1)), jsonfile.MB)


def test_a_long_list_is_read_through_a_small_window(monkeypatch):
    monkeypatch.setattr(jsonfile, "PIECE", 50)
    rows = [{"n": n, "word": "é𐍈" * (n % 7)} for n in range(300)]
    lines = ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows)

    def walk(text):
        reader = jsonfile.Reader(io.BytesIO(text.encode()), jsonfile.MB)
        for _ in reader.keys():  # noqa: SIM118
            for item in reader.items():
                assert len(reader.text) <= 100
                yield item

    assert list(walk(f'{{"rows":{" " * 500}[{lines}]}}')) == rows
    with pytest.raises(Refusal, match="Line 301, column 3: a value is needed"):
        list(walk(f'{{"rows":[{lines},\n  oops]}}'))
    with pytest.raises(Refusal, match="longer than 50 characters"):
        list(walk(f'{{"rows":["{"x" * 500}"]}}'))
