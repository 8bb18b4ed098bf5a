"""How to play each game well: heuristics, the odds to show, and the reasons for hints."""
