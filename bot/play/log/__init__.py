"""A table's log: reading it, exporting it, counting its dice, and striking out a mistake."""
