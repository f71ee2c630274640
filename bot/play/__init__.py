"""What happens at a table, with no knowledge of Discord.

A use case is a plain function that takes a `Context` and returns a `Reply`. Each folder may import
only from those below it, and only the first knows a game by name:

    mello        what only RPGmello has: party checks, burning cards and boosting
    table        GMs, house rules, scenes, rulings, the overview, erasing, and working from a DM
    checks, log  typed checks, helping and amending | pages, export, statistics, voiding
    groups       calls, contests, standing rolls and hidden checks
    rolls        the steps that every roll takes, retries, waiting help, cards and odds
    characters   seats, sheets, naming who rolls, and what a character carries
    core         the context, replies, buttons, secrecy and questions
"""
