"""Reading what people type: numbers, sums, skills, lists of names, sheets, lines and dice."""
