"""One character's roll: the steps that it takes, what follows from it, and how it is shown.

Start at `pipeline.py`.
"""
