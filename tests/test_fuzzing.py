"""Any text gives a parser's value or a refusal. `benchmarks/parsers.py` times the worst."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.play.characters.files.reading import read_file
from rules.errors import Refusal
from tests.support.depth import tries
from tests.support.parsers import PARSERS, PIECES

texts = st.text(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


@pytest.mark.parametrize("name", PARSERS)
@settings(max_examples=tries(300))
@given(text=texts)
def test_any_text_gives_a_value_or_a_clear_refusal(name, text):
    parse, is_sound = PARSERS[name]
    try:
        value = parse(text)
    except Refusal as refusal:
        assert 10 < len(refusal.reason) < 1000
        assert refusal.reason.isprintable() or not text.isprintable()
    else:
        assert is_sound(value)


@settings(max_examples=200)
@given(st.binary(max_size=200))
def test_any_bytes_give_sheets_or_a_refusal(data):
    with suppress(Refusal):
        sheets, _ = read_file(b"name,Climb\nRina,4\n" + data, "rise", None)
        assert sheets[0].name == "Rina"
