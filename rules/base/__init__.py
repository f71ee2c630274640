"""What a game is built from: checks, results, requests, sheets, effects and the like."""
