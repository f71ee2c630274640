"""Reading an attack's line."""

import pytest

from rules.errors import Refusal, Unsure
from rules.games import GAMES
from rules.reading.lines.checks import read_check
from rules.reading.lines.rule_words import Known

TARGETS = ("Rina", "Red Meg", "ninja 1", "ninja 2", "ninja 12")


def read(text, game="rise"):
    known = Known(GAMES[game], GAMES.values(), ("Sneak Attack",), TARGETS, TARGETS, ("Raptor",))
    return read_check(text, known)


@pytest.mark.parametrize(
    ("game", "text", "options"),
    [
        ("rise", "attack ninja 1", {"target": "ninja 1"}),
        ("rise", "I attack the raptor", {"target": "raptor"}),
        ("rise", "roll to attack vs ninja2", {"target": "ninja2"}),
        ("rise", "attack ninja 12", {"target": "ninja 12"}),
        ("rise", "attack ninja 7", {"target": "ninja 7"}),
        ("rise", "attack nijna 1", {"target": "nijna 1"}),
        ("rise", "attack red +2 flank", {"target": "red", "bonus": "+2 flank"}),
        ("rise", "attack +2 flank ninja 1", {"target": "ninja 1", "bonus": "+2 flank"}),
        ("rise", "attack ninja 1 14", {"target": "ninja 1", "difficulty": "14"}),
        ("rise", "attack red meg 2", {"target": "red meg 2"}),
        ("rise", "attack rina 7", {"target": "rina", "difficulty": "7"}),
        ("rise", "attack rina 3 dmg", {"target": "rina", "damage": "3"}),
        ("mello", "attack rina 3 dice", {"target": "rina", "dice": "3"}),
        ("rise", "atk nin 2", {"target": "nin 2"}),
        ("rise", "attack rina for 2d6 damage", {"target": "rina", "damage": "2d6"}),
        ("rise", "attack 14", {"difficulty": "14"}),
        ("rise", "attacks rina", {"target": "rina"}),
        ("rise", "attack raptor for Rina", {"target": "raptor", "purpose": "Rina"}),
        ("rise", "attack rina vs reflex", {"target": "rina", "against": "Reflex"}),
        ("rise", "mental attack on rina", {"target": "rina", "against": "Mental"}),
        ("rise", "attack +1 damage 1d6+2", {"bonus": "+1", "damage": "1d6+2"}),
        ("rise", "attack rina 2d6 + 1 dmg", {"target": "rina", "damage": "2d6 + 1"}),
        ("rise", "attack rina 1d8 fire", {"target": "rina", "damage": "1d8", "purpose": "fire"}),
        ("rise", "attack damage 1d6, +2 damage", {"damage": "1d6+2"}),
        ("rise", "attack rina no damage", {"target": "rina", "damage": "0"}),
        ("dino", "attack rina +6 damage", {"target": "rina", "damage": "+6"}),
        ("dino", "ranged attack non-lethal", {"ranged": "true", "nonlethal": "true"}),
        (
            "mello",
            "attack rina with spirit burn sun",
            {"target": "rina", "stat": "Spirit", "burn": "sun"},
        ),
    ],
)
def test_an_attack_is_read_in_any_order(game, text, options):
    assert read(text, game) == {"skill": "Attack", "attack": "true", **options}


@pytest.mark.parametrize(
    "text",
    ["awareness 10 for the attack", "awa 10 attack", "sneak attack 10", "help rina attack mod 1"],
)
def test_the_word_alone_makes_no_attack(text):
    assert "attack" not in read(text)


def test_a_number_that_may_be_for_the_damage_or_the_attack_is_asked_about():
    with pytest.raises(Unsure) as doubt:
        read("attack rina damage 1d6 +2")
    damage, attack = (read(meaning.spelling) for meaning in doubt.value.meanings)
    assert damage["damage"] == "1d6+2" and (attack["damage"], attack["bonus"]) == ("1d6", "+2")


def test_a_second_target_is_refused():
    with pytest.raises(Refusal, match="target is already"):
        read("attack ninja 1 and ninja 2")


def test_no_slip_finds_a_secret_npc():
    assert read("attack raptro") == {"skill": "Attack", "attack": "true", "purpose": "raptro"}


def test_a_die_that_may_be_the_attacks_own_is_offered_as_its_damage():
    with pytest.raises(Unsure) as doubt:
        read("attack rina d10+3")
    assert read(doubt.value.meanings[0].spelling)["damage"] == "d10+3"
