"""Rules of the design that no other tool holds: they are checked on the source itself."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest
from pydantic import ValidationError

from rules.rise.request import RiseRequest

ROOT = Path(__file__).parents[1]
GATE = ROOT / "bot/play/core/secrecy.py"

MISTAKES = """
from bot.cogs.presses import reads, writes
from bot.play.checks import making
from bot.play.core import questions
from bot.play.groups import lifecycle
from bot.play.rolls import retries
from bot.store.rolls import Record
from rules.frozen import replace


def change(record: Record) -> None:
    replace(record, voided=True)
    replace(record, vioded=True)  # wrong
    replace(record, voided="yes")  # wrong


writes(retries.TryAgain, making.try_again)
writes(lifecycle.Close, making.try_again)  # wrong
writes(retries.TryAgain, making.typed_check)  # wrong
reads(retries.NewInformation, retries.press_new_information, retries.ask_the_gm)  # wrong
questions.Answer(question_id=1)  # wrong
"""


def comparisons(source, word):
    """The lines on which something with `word` in its name is compared or matched."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Compare):
            operands = [node.left, *node.comparators]
        elif isinstance(node, ast.Match):
            operands = [node.subject]
        else:
            continue
        plain = [ast.unparse(one) for one in operands if not isinstance(one, ast.Call)]
        if any(re.search(r"\bKind\.|reading\.kind", operand) for operand in plain):
            continue  # that is the kind of a typed word or line
        if any(re.search(word, operand, re.IGNORECASE) for operand in plain):
            yield node.lineno


def files_that_compare(word):
    sources = sorted((ROOT / "bot").rglob("*.py"))
    sources = [path for path in sources if "migrations" not in path.parts]
    return [path for path in sources if list(comparisons(path.read_text(encoding="utf-8"), word))]


def test_only_the_gate_compares_visibilities():
    assert files_that_compare("visibility") == [GATE]


def test_only_one_lookup_compares_the_kind_of_a_group_roll():
    assert files_that_compare(r"\.kind\b") == [ROOT / "bot/play/groups/lookup.py"]


def test_the_type_checker_sees_a_wrong_change_of_state_and_a_wrong_route(tmp_path):
    mistakes = tmp_path / "mistakes.py"
    mistakes.write_text(MISTAKES)
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", mistakes], cwd=ROOT, capture_output=True, text=True
    )
    refused = {int(line) for line in re.findall(r"mistakes\.py:(\d+): error", checked.stdout)}
    wrong = {n for n, line in enumerate(MISTAKES.splitlines(), 1) if line.endswith("# wrong")}
    assert refused == wrong, checked.stdout


def test_a_misspelt_option_fails_even_when_it_is_left_out():
    with pytest.raises(ValidationError, match="modifer"):
        RiseRequest.typed(skill="Climb", modifer=None)
