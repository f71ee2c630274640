"""Seeded random play through the real bot, which knows nothing of its insides.

`test_random_play` checks every step of a random walk for faults, and makes every press twice.
`test_secrecy` plays a random game twice with different secrets, and compares what the players saw.
`test_campaigns` tries to reach a campaign from outside it.

Commands come from the command tree, and buttons and boxes from the messages, so a new feature is
played without being listed. If its options are mostly refused, give them plausible values in
`values.py`. If it gives a secret away on purpose, name it at the top of `secretive_player.py`. If
its button is meant to work again and again, name it at the top of `presses.py`. If it takes several
steps in order, give it a scene in `scenes.py`.

`make test` plays a few fixed seeds. For a longer run, or to repeat a failure, name the seeds:

    WALK_SEEDS=100-199 WALK_STEPS=300 pytest tests/walks -k chosen

WALK_SEEDS    Seeds and ranges, commas between names: `7` or `1-20,35`.
WALK_STEPS    How many random steps each of those seeds plays, between its opening and its ending.
WALK_REPLAYS  How many replays may be spent on shortening a failure. 0 prints it whole.

A seed gives the same walk for as long as the commands and the bot's answers stay the same.
"""
