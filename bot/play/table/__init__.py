"""The table itself: its GMs, seats, house rules and scenes, and what concerns all of it."""
