"""After a void, all that followed from the roll is worked out again, and nothing shown is false."""

import pytest

from bot.play.characters.history import EVENTS_KEPT
from tests.support.fights import counter, fight, r, void
from tests.support.table import buttons_of, text_of


async def rina_is_hit_and_saves(t, face):
    attack = await r(t, t.gm, "attack rina as ninja 1", 15)
    asking = next(message for message in attack.messages if "Roll" in buttons_of(message))
    await t.press(t.ann, asking, "Roll", face)


async def marks_of_rina(t):
    return [await counter(t, mark, "Rina") for mark in ("Hurt", "Wounded", "Disabled")]


@pytest.mark.parametrize("voided", ["the attack", "its save"])
async def test_a_later_save_loses_the_penalty_of_a_blow_that_is_voided(t, voided):
    await fight(t, "dino")
    await rina_is_hit_and_saves(t, 4)
    await rina_is_hit_and_saves(t, 10)  # 10 + 2 − 2 fails by 11, where 12 would fail by 9
    assert await marks_of_rina(t) == ["Hurt 0", "Wounded 1", "Disabled 1"]
    await void(t, -4 if voided == "the attack" else -3)
    assert await marks_of_rina(t) == ["Hurt 1", "Wounded 0", "Disabled 0"]
    assert (await t.records())[-1]["total"] == 12


async def test_a_foes_later_save_loses_the_penalty_of_a_voided_blow(t):
    await fight(t, "dino")
    await r(t, t.ann, "attack ninja 1", 12, 2)
    await r(t, t.bo, "attack ninja 1", 12, 9)  # 9 + 1 − 2 fails by 10, where 10 would fail by 8
    assert await counter(t, "Wounded", "ninja 1") == "Wounded 1"
    await void(t, -4)
    assert await counter(t, "Wounded", "ninja 1") == "Wounded 0"
    assert await counter(t, "Hurt", "ninja 1") == "Hurt 1"


async def test_the_table_is_told_if_a_blow_is_too_far_back_to_take_back(t):
    await fight(t, "rise")
    await r(t, t.gm, "attack rina damage 3 as ninja 1", 9)
    for number in range(EVENTS_KEPT):
        await t.do(t.gm, "counter", name="HP", value=str(11 + number % 2), who="Rina")
    voided = await void(t, 0)
    public = "\n".join(text_of(message) for message in voided.messages if not message.ephemeral)
    assert "too far back" in public and await counter(t, "DR", "Rina") == "DR 3/6"


async def test_a_later_card_claims_no_wound_that_a_void_took_away(t):
    await fight(t, "rise")
    first = await r(t, t.gm, "attack rina damage 20 as ninja 1", 9, 10)
    later = await r(t, t.gm, "attack rina damage 4 as ninja 2", 9)
    assert "vital wound" in later.text.lower()
    await void(t, 0)
    assert "vital wound" not in (first.text + later.text).lower() and "−6" not in later.text


async def test_a_later_card_shows_no_vital_roll_that_is_no_longer_owed(t):
    await fight(t, "rise")
    await r(t, t.gm, "attack rina damage 17 as ninja 1", 9)
    later = await r(t, t.gm, "attack rina damage 4 as ninja 2", 9, 6)
    assert "vital wound" in later.text.lower()
    await void(t, 0)
    assert "vital wound" not in later.text.lower()


async def test_a_later_card_does_not_call_a_foe_down_who_stands_again(t):
    await fight(t, "rise")
    await r(t, t.ann, "attack ninja 1 damage 7", 9)
    later = await r(t, t.bo, "attack ninja 1 damage 4", 9)
    assert "down" in later.text
    await void(t, 0)
    assert "down" not in later.text


@pytest.mark.parametrize("attacks", [1, 2])
async def test_an_attacker_stays_ticked_only_while_an_attack_of_theirs_stands(t, attacks):
    board = await fight(t, "rise")
    for _ in range(attacks):
        await r(t, t.ann, "axe ninja 1", 1)
    assert "✅ Rina" in board.text
    await void(t)
    assert ("✅ Rina" in board.text) == (attacks == 2)


@pytest.mark.parametrize(
    ("game", "faces", "again", "name", "left"),
    [
        ("dino", (12, 7), 16, "Hurt", "Hurt 1"),
        ("mello", ("sun sun rot rot", "rot rot rot"), "shield rot rot", "Health", "Health 2/3"),
    ],
)
async def test_a_foes_defence_that_is_voided_is_rolled_again(t, game, faces, again, name, left):
    await fight(t, game)
    await r(t, t.ann, "attack ninja 1", *faces)
    defence = (await t.records(t.gm))[-1]
    await t.do(t.gm, "log void", again, entry=defence["id"])
    assert await counter(t, name, "ninja 1") == left
    voided, new = (await t.records())[-2:]
    assert (voided["voided"], new["voided"], new["skill"]) == (True, False, defence["skill"])
    assert new["dice"] == [], "it is as blind as the first"
