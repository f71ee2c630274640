"""Runs of steps that chance alone would seldom take in order.

Each is a generator that is given the player. It sees how one step went before it makes the next,
and yields None for a step that can't be taken. Some walks open with them all, so that what they
reach does not rest on luck, and any walk may break into one in mid-game.
"""

from tests.walks.steps import (
    ANNEX,
    CHANNEL,
    DM,
    GM,
    ONLOOKER,
    PLAYERS,
    STRANGER,
    THREAD,
    Mention,
    Pick,
    Restart,
    Typing,
    Upload,
    typed,
)
from tests.walks.twins import UNKNOWN_NPC, VEILED_FOE
from tests.walks.values import DIFFICULTY_OPTIONS, FIGHTERS, SKILLS, TRAPS, UNUSED_CALL, VEILED_CALL

DESK_WORK = (
    "table use",
    "hidden",
    "hidden save",
    "call save",
    "prep list",
    "prep run",
    "Run",
    "Delete",
    "sheet set",
    "effect add",
    "counter",
    "log show",
    "log reveal",
)
"""What the GM does in `working_in_private`, as `reach.deed` names it."""
PRIED_SUGGESTIONS = (
    (CHANNEL, "prep", "name"),
    (CHANNEL, "log reveal", "entry"),
    (CHANNEL, "effect remove", "name"),
    (CHANNEL, "counter", "name"),
    (CHANNEL, "counter", "who"),
    (DM, "prep", "name"),
    (DM, "table use", "table"),
)
UNLINKING = {"channel": Mention(ANNEX), "remove": True}


def setting_the_table(player):
    """A GM with an NPC, two players with sheets, and one without."""
    yield typed(GM, "table gm")
    for game in player.games:
        yield player.new_sheet("Ann", game, "Rina")
        yield player.new_sheet("Bo", game, "Kael")
        yield player.new_sheet(GM, game, "Guard", npc=True)
    yield typed("Cy", "table join")


def judging(player):
    """A roll from a panel, and one from a line that the GM then gives a difficulty."""
    game = player.game()
    yield typed("Bo", "me")
    yield player.tap("Bo", "Roll a skill")
    yield typed("Ann", "r", text=f"{game} {SKILLS[game][1]}")
    yield player.tap(GM, "Judge")
    yield player.send_form("9")


def opposing(player):
    """A player starts a contest with an NPC, and the GM gives it a number."""
    for game in [game for game in player.games if game != "mello"][:1]:
        yield typed("Bo", f"{game} opposed", skill=SKILLS[game][2], who="the sentry")
        yield player.tap(GM, "Oppose")
        yield player.send_form("2")


def burning(player):
    """A player burns a card for a peril, takes it back, and rolls."""
    if "mello" in player.games:
        yield typed(GM, "mello call", skill="Wits", symbols="moon sword", visibility="blind")
        yield player.tap("Ann", "Burn")
        yield player.tap("Ann", "Moon")
        yield player.tap("Ann", "Undo")
        yield player.tap("Ann", "Roll")


def fighting(player):
    """A round against two foes, whose numbers the second run of a comparison changes."""
    game = player.game()
    hero, foe = FIGHTERS[game]
    yield typed("Ann", "sheet set", game=game, name=player.values.stretched("Rina"), values=hero)
    yield typed(GM, "sheet set", game=game, name=VEILED_FOE, values=foe, npc=True)
    yield typed(GM, "fight", who=f"{VEILED_FOE} x2, @Ann")
    attack, join, next_turn = (
        player.tap("Ann", "Attack"),
        player.tap("Bo", "Join"),
        player.tap(GM, "Next"),
    )
    yield join
    yield attack
    yield player.tap("Ann", f"{VEILED_FOE} 1")
    yield typed("Ann", "effect add", name="Grappled", who=f"{VEILED_FOE} 2")
    yield typed("Ann", "r", text=f"{game} attack {VEILED_FOE}s")
    yield typed("Ann", "r", text=f"{game} damage +4 {VEILED_FOE} 2")
    yield typed(GM, "r", text=f"{game} heal {'' if game == 'dino' else 3} {VEILED_FOE} 2")
    yield next_turn
    yield player.tap(GM, "Back")
    yield typed(GM, "r", text=f"{game} attack @Ann as {VEILED_FOE}s")
    yield player.tap("Ann", "Roll")
    yield typed(GM, "log void", entry=Pick(1, ONLOOKER))
    yield typed("Bo", "fight")
    yield typed("Ann", "me")
    yield typed(GM, "fight", remove=f"{VEILED_FOE} 2")
    if player.chance(0.5):
        yield player.tap(GM, "End")
        yield player.tap(GM, "End the fight")


def pressing_too_late(player):
    """A call's buttons are pressed after a void, a new scene and a restart."""
    game = player.game()
    yield typed(GM, f"{game} call", THREAD, **_terms(game))
    first, stranger = player.tap("Ann", "Roll"), player.tap(STRANGER, "Close")
    yield first
    yield typed(GM, "log void", THREAD, entry=Pick(0, ONLOOKER))
    yield stranger
    yield typed(GM, "table scene", THREAD)
    yield player.tap(GM, "New scene")
    yield Restart(0)
    yield first


def calling_from_a_dm(player):
    """The GM saves a blind call, runs it, nudges, and thinks better of revealing the answer."""
    game = player.game()
    call = _terms(game) | {"who": "@Ann, @Bo", "visibility": "blind"}
    yield typed(GM, "table use")
    yield typed(GM, f"{game} call", DM, save=VEILED_CALL, **call)
    yield typed(GM, "prep", DM, name=VEILED_CALL)
    roll, results = player.tap("Ann", "Roll"), player.tap(GM, "Results")
    yield player.tap(GM, "Close")
    yield player.tap(GM, "Nudge")
    yield typed("Ann", "me", DM)
    yield roll
    yield typed("Ann", "log reveal", entry=call["skill"])
    yield results
    yield player.tap(GM, "Reveal")


def claiming(player):
    """The GM imports a party from a DM, and a player claims one of them."""
    game = player.game()
    file = Upload(f"name,game,{SKILLS[game][0]}\nMira,{game},3\nTam,{game},2")
    yield typed(GM, "table use")
    yield typed(GM, "sheet import", DM, file=file, party=True)
    yield player.tap("Cy", "Mira")


def working_in_private(player):
    """All that a GM can do from a DM without the table knowing, while a player pries."""
    game = player.game()
    yield typed(GM, "table use", DM, table=Pick(0))
    yield player.new_sheet(GM, game, UNKNOWN_NPC, DM, npc=True)
    yield typed(GM, "effect add", DM, name="Luck", value="2", who=UNKNOWN_NPC)
    yield typed(GM, "counter", DM, name="Magic", value="3", who=UNKNOWN_NPC)
    yield typed(GM, f"{game} hidden", DM, purpose="the wire", **_terms(game))
    yield typed(GM, f"{game} hidden", DM, save=TRAPS[0], **_terms(game))
    yield typed(GM, f"{game} call", DM, save=UNUSED_CALL, **_terms(game))
    yield typed(GM, "prep", DM, name=TRAPS[0])
    yield typed(GM, "log show", DM)
    yield typed(GM, "log reveal", DM, entry=Pick(0))
    yield typed(GM, "prep", DM)
    delete = player.tap(GM, "Delete")
    yield player.tap(GM, f"Run: {TRAPS[0]}")
    yield from prying(player, player.random.choice(PLAYERS))
    yield delete


def prying(player, who):
    """A player looks for traces of the GM's desk, at the table and in their own DM."""
    game = player.game()
    for name in ("table show", "log show", "prep"):
        yield typed(who, name)
    yield typed(who, "prep", name=TRAPS[0])
    yield typed(who, f"{game} hidden", save=TRAPS[0], **_terms(game))
    yield typed(who, "log reveal", entry=SKILLS[game][0])
    for name in ("me", "table use", "prep", "log show"):
        yield typed(who, name, DM)
    for place, name, option in PRIED_SUGGESTIONS:
        yield Typing(0, who, place, name, option, "")


def revealing(player):
    """The GM reveals a hidden check by its button, and then one roll of another by command."""
    game = player.game()
    yield typed(GM, "table use")
    yield typed(GM, f"{game} hidden", DM, **_terms(game))
    yield player.tap(GM, "Reveal")
    yield player.tap(GM, "Reveal")
    yield typed(GM, f"{game} hidden", **_terms(game))
    yield typed(GM, "log reveal", entry=Pick(0))
    yield player.tap(GM, "Reveal")


def leaving_questions_open(player):
    """Questions and a fight's buttons are left alone until another fight, and another scene."""
    game = player.game()
    hero, foe = FIGHTERS[game]
    fight = typed(GM, "fight", who=f"{VEILED_FOE} x2, @Ann")
    yield typed("Ann", "sheet set", game=game, name=player.values.stretched("Rina"), values=hero)
    yield typed(GM, "sheet set", game=game, name=VEILED_FOE, values=foe, npc=True)
    yield fight
    attack, end = player.tap("Ann", "Attack"), player.tap(GM, "End")
    late = [player.tap(GM, "Next"), player.tap("Bo", "Join"), attack, end]
    yield attack
    late.append(player.tap("Ann", f"{VEILED_FOE} 1"))
    yield typed("Ann", "r", text=f"{game} attack")
    late.append(player.tap("Ann", f"{VEILED_FOE} 2"))
    yield typed(GM, "table scene")
    late.append(player.tap(GM, "New scene"))
    yield end
    late.append(player.tap(GM, "End the fight"))
    yield end
    yield player.tap(GM, "End the fight")
    yield fight
    yield from late
    yield typed("Ann", "r", text=f"{game} attack")
    late = [player.tap("Ann", f"{VEILED_FOE} 1")]
    yield typed(GM, "table scene")
    yield player.tap(GM, "New scene")
    yield from late


def linking(player):
    """A call is posted in a linked channel, and answered before and after the link is removed."""
    game = player.game()
    yield typed(GM, "table link", channel=Mention(ANNEX))
    yield player.tap(GM, "Link")
    yield typed(GM, f"{game} call", ANNEX, **_terms(game))
    in_time, too_late = player.tap("Ann", "Roll"), player.tap("Bo", "Roll")
    yield in_time
    yield typed(player.random.choice((GM, STRANGER)), "table link", ANNEX, **UNLINKING)
    yield too_late


def trying_every_command(player):
    """Each command in turn, with up to three tries at options that it accepts."""
    for name in player.playable():
        for _ in range(3):
            yield player.command(name)
            if player.last_outcome.accepted:
                break


def _terms(game):
    difficulty = {"forged": "", "percentile": "Hard"}.get(game, "9")
    return {"skill": SKILLS[game][0], DIFFICULTY_OPTIONS[game]: difficulty}


KEEPING_SECRETS = (
    working_in_private,
    judging,
    opposing,
    burning,
    calling_from_a_dm,
    claiming,
    fighting,
    pressing_too_late,
)
"""The scenes in which nothing is given away."""
