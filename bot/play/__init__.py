"""What happens at a table, with no knowledge of Discord or of any one game.

A use case is a plain function that takes a `Context` and returns a `Reply`. Each folder may import
only from those below it:

    table        GMs, house rules, scenes, the overview, privacy, and working from a DM
    checks, log  typed checks, helping, amending and rulings | pages, export, statistics, voiding
    groups       calls, contests, kept totals, party checks and hidden checks
    rolls        the steps that every roll takes, tasks, waiting help, cards and odds
    characters   seats, sheets, naming who rolls, and what a character carries
    core         the context, replies, buttons, secrecy and prompts
"""
