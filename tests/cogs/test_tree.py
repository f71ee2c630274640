"""The serialised command tree, against Discord's limits and our own promises."""

import re

import pytest

import bot
from bot.cogs import presses
from bot.play.core import buttons, questions
from rules.errors import Refusal
from tests.support.reference import PAGE, command_tree, leaves, reference

# Released commands and options. Add to this; a name never leaves it. `?` marks the optional.
RELEASED = """
rise check: skill dv? modifier? bonus? purpose? kind? free_action? time? character?
rise help: ally skill dv? modifier? bonus? purpose? kind? free_action? character?
rise opposed: skill versus? who? side? modifier? bonus? purpose? free_action? keep? secret? \
character?
rise call: skill dv? who? purpose? kind? free_action? time? max_helpers? visibility?
rise hidden: skill dv? who? modifier? bonus? reveal? against? table?
rise odds: dv skill? modifier? bonus? helpers? character?
dino check: skill difficulty? modifier? bonus? purpose? take? other_challenges? fast? style? \
mishap? time? stunt? stunt_modifier? character?
dino simultaneous: skill difficulty second_skill second_difficulty harder? modifier? \
second_modifier? time? second_time? take? other_challenges? fast? style? mishap? character?
dino aid: ally skill modifier? bonus? take? for_skill? purpose? fast? style? character?
dino opposed: skill versus? who? side? modifier? bonus? take? other_challenges? fast? style? \
purpose? keep? secret? character?
dino call: skill difficulty? who? purpose? pressure? mishap? time? max_helpers? visibility?
dino hidden: skill difficulty? who? modifier? bonus? reveal? against? table?
dino odds: difficulty skill? modifier? bonus? mishap? character?
mello check: skill target? modifier? bonus? burn? purpose? character?
mello peril: stat symbols dice? bonus? burn? start? explode? purpose? character?
mello party: symbols stat? who? purpose?
mello call: skill target? symbols? who? purpose? visibility?
mello hidden: skill target? symbols? who? modifier? bonus? reveal? table?
mello contribute: stat? dice? bonus? burn? start? explode? party? character?
mello odds: target? symbols? skill? modifier? dice? start? explode? hand? character?
table show:
table gm: user? remove?
table join:
table leave: user?
table round:
table scene: name?
table pressure: on
table task: task action
table rules: max_helpers? wide_interaction?
table reset:
sheet set: game name values? start? npc?
sheet show: name? game?
sheet list:
sheet use: name game?
sheet rename: name new_name game?
sheet unset: name values game?
sheet delete: name game?
sheet import: file game? npc?
sheet export: format? name? game?
log show: who?
log export: format?
log stats: who?
log void: entry
roll: dice purpose? private?
help: topic?
privacy dms: setting
privacy forget:
"""
RELEASED_BUTTONS = """retry:a news:a leave:a allow:a:b deny:a:b help:a help:a:b roll:a adjust:a
results:a close:a tell:a join table:1 sheet:a:1 sheets:1 log:- log:-:a"""
RETIRED_BUTTONS = """correct:a stunt:a allow:a deny:a answer:a:0 aim:a strike:a numbers:a absent:a
settle:a cancel:a"""


@pytest.fixture
async def tree():
    return await command_tree()


def checked_size(node):
    """Hold a command or option to its limits, and count what the 8,000 characters count."""
    options, choices = node.get("options", []), node.get("choices", [])
    assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"])
    assert 3 < len(node["description"]) <= 100
    assert len(options) <= 25 and len({option["name"] for option in options}) == len(options)
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True)
    assert len(choices) <= 25 and not (choices and node.get("autocomplete"))
    texts = [str(choice[part]) for choice in choices for part in ("name", "value")]
    assert all(0 < len(text) <= 100 for text in texts)
    return len(node["name"] + node["description"] + "".join(texts)) + sum(
        map(checked_size, options)
    )


async def test_the_tree_is_within_discords_limits(tree):
    assert 0 < len(tree) <= 100
    for command in tree:
        assert command["name"] == "Roll" or checked_size(command) <= 8000  # it has no options
        assert (command["contexts"], command["integration_types"]) == ([0, 1], [0])


async def test_every_released_command_and_option_is_still_there(tree):
    commands = dict(leaves(tree))
    for line in RELEASED.strip().splitlines():
        name, _, released = line.partition(":")
        options = {o["name"] + "?" * (not o["required"]) for o in commands[name]["options"]}
        assert set(released.split()) <= options, name
        assert all(option.endswith("?") for option in options - set(released.split())), name


async def test_signed_numbers_are_text_options(tree):
    options = [option for _, command in leaves(tree) for option in command["options"]]
    signed = [o for o in options if re.search("modifier|bonus|difficulty|^dv|target", o["name"])]
    assert {option["type"] for option in signed} == {3}


async def test_no_option_names_media_channels_which_discords_openapi_spec_lacks(tree):
    options = [option for _, command in leaves(tree) for option in command["options"]]
    types = {kind for option in options for kind in option.get("channel_types", ())}
    assert types and 16 not in types


@pytest.mark.parametrize("released", RELEASED_BUTTONS.split())
def test_every_released_button_has_a_route(released):
    button = presses.button_with_id(f"cw:{released}")
    assert button.custom_id == f"cw:{released}"


@pytest.mark.parametrize("retired", RETIRED_BUTTONS.split())
def test_a_retired_button_gets_the_general_refusal(retired):
    with pytest.raises(Refusal) as refused:
        presses.button_with_id(f"cw:{retired}")
    assert refused.value.reason == presses.UNKNOWN_BUTTON


def test_every_button_has_a_route_and_an_id_of_its_own():
    def kinds_of(base):
        return [kind for child in base.__subclasses__() for kind in (child, *kinds_of(child))]

    declared = [kind for kind in kinds_of(buttons.Button) if hasattr(kind, "ID")]
    declared.remove(questions.Cancel)  # which is only a way of drawing `Answer`
    assert {kind.ID: kind for kind in declared} == presses.BUTTONS_BY_ID
    assert len(presses.BUTTONS_BY_ID) == len(declared)


def test_the_public_python_names():
    assert bot.__all__ == ["Settings", "create_bot"]


async def test_the_command_reference_is_current(tree):
    assert PAGE.read_text(encoding="utf-8") == reference(tree), (
        "run python -m tests.support.reference"
    )
