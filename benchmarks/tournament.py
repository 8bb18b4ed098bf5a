"""Times a tournament of thirty bots like students' own: python benchmarks/tournament.py"""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from sizes import sized, some

from cardgames import ElevenAndAHalf, HundredAndOne, ObstacleRace
from cardgames.classroom.tournament import tournament

START = """
WORTH = {"A": 1, "J": 11, "Q": 0.5, "K": 0}
def worth(card):
    return WORTH[card.rank] if card.rank in WORTH else int(card.rank)
def my_bot(view):
    plays = [move for move in view.legal_moves if move.card]
    if not plays:
        return view.legal_moves[0]
"""
STYLES = [
    "    return view.rng.choice(plays)",
    "    return max(plays, key=lambda move: (worth(move.card) + NUMBER) % 12)",
    """    suits = [card.suit for card in view.hand]
    return max(plays, key=lambda move: suits.count(move.card.suit) * NUMBER + worth(move.card))""",
    """    def answers(move):
        return sum(1 for card in view.unseen if worth(card) + worth(move.card) < NUMBER % 12)
    return min(plays, key=answers)""",
    """    print("thinking about", view.hand)
    draws = [turn for turn in view.history if turn.move == "draw"]
    return sorted(plays, key=lambda move: worth(move.card))[len(draws) % len(plays)]""",
]
# Put before the move in the last bots: two loops, and faults that show only in rare hands.
FAULTS = [
    "    while len(view.hand) == 2:\n        pass\n",
    "    while view.rng.random() < 1e-4:\n        while True:\n            pass\n",
    "    assert view.rng.random() > 1e-4\n",
    "    if view.rng.random() < 1e-4:\n        return 'JK'\n",
    "    return plays[2]\n",
]

if __name__ == "__main__":
    for game in some([ElevenAndAHalf(), ObstacleRace(), HundredAndOne()]):
        for faults in some([[], FAULTS]):
            with TemporaryDirectory() as folder:
                for number, fault in enumerate([""] * (sized(30, 3) - len(faults)) + faults):
                    code = f"NUMBER = {number}{START}{fault}{STYLES[number % len(STYLES)]}\n"
                    Path(folder, f"student{number}.py").write_text(code, encoding="utf-8")
                started = perf_counter()
                forfeits = len(tournament(game, folder, seed=1).forfeits)
                seconds = perf_counter() - started
            print(f"{game!r}, {len(faults)} faulty bots: {seconds:.0f} s, {forfeits} forfeits")
