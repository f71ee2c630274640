"""What a player does with their own checks: making, helping, amending, and trying again."""
