"""The people at a table: their seats, sheets, names, counters and effects."""
