"""What a Dino-Pirates table can turn on and off."""

from rules.game import HouseRule, SceneSwitch

PRESSURE = SceneSwitch("pressure", when_on="nobody takes 10", when_off="anyone may take 10")

WIDE_INTERACTION = HouseRule(
    "wide_interaction",
    when_on="Bluff and Intimidate count as interaction skills",
    when_off="Bluff and Intimidate don't count as interaction skills",
)
