from dataclasses import replace

import numpy as np

from cardgames import Card, bots, read_cards, simulate
from cardgames.analysis.written import percent

GIVEN = ["about 35 minutes", "with three players in each"]
DOES = {"Six": "6S", "Seven": "7S", "Eight": "8S", "Queen": "QS", "K♠": "KS", "Ace": "AS"}
RANKS = {"A": "ace", "Q": "queen", "J": "jack"}


def claims(nb):
    plain, pharaoh, pentagon, bridge = nb.family.values()
    yield f"gets {plain.hand_size} cards from a pack of {len(plain.pack)}"
    yield from differences([plain, pentagon, bridge])

    yield f"always scores {pharaoh.bonus(Card('QS'), 50)}"
    yield f"drops to {pharaoh.carried(np.array(pharaoh.target))}"
    assert last_card_of_a_win(nb.shown("pharaoh").deal).rank == "Q"

    costs = map(pentagon.penalty, read_cards("QS AS 10S KS JS"))
    yield "a queen costs {}, an ace {}, a ten {}, a king {} and a jack {}".format(*costs)
    puzzle = nb.shown("pentagon-puzzle").deal
    assert puzzle.why_not("9C")
    out = puzzle.after("6H 6C AC 9C")
    assert (out.winners, {turn.seat for turn in out.history}) == ((0,), {0})
    yield f"all {len(out.history)} cards"
    assert "QD" in nb.shown("pentagon").deal.hands[0]

    (picture,) = set(map(bridge.penalty, read_cards("10S JS QS KS")))
    yield f"an ace costs {bridge.penalty(Card('AS'))}, a ten or a picture card costs {picture}"
    yield f"go out on one and you score {bridge.bonus(Card('JS'), 50)}"
    yield f"exactly {bridge.target} drops to {bridge.carried(np.array(bridge.target))}"
    called = nb.shown("bridge-puzzle").deal.after("10S bridge")
    yield "you pay {}, while the others pay {} and {}".format(*called.scores)
    yield f"they cost {called.scores[2] // len(called.hands[2])} each"
    assert last_card_of_a_win(nb.shown("bridge").deal).rank == "J"

    moves = {name: results.moves.mean() for name, results in nb.results.items()}
    assert round(moves["Pentagon"] / moves["101"]) == 2
    assert min(moves, key=moves.get) == "Bridge 125"
    yield f"the thinker wins {percent(nb.thinker['101'].mean(), 0)}"
    yield f"in Pentagon it wins {percent(nb.thinker['Pentagon'].mean(), 0)}"
    quick, slow = (
        simulate(replace(game, draw="one"), bots.careful, 1000, seed=1).moves.mean()
        for game in (plain, pentagon)
    )
    yield f"{quick:.0f} moves for 101 and {slow:.0f} for Pentagon"


def last_card_of_a_win(deal):
    """The card on which seat 0 goes out, if it saves its wild cards and the opponents are easy."""
    while not deal.is_over:
        deal = deal.play((bots.random if deal.turn else bots.greedy)(deal.view(deal.turn)))
    assert deal.winners == (0,)
    return deal.table[-1]


def differences(games):
    """The rows of the table, written out from the games' own rules."""

    def row(label, words):
        return f"| {label} | {' | '.join(map(words, games))} |"

    def wild(game):
        return RANKS[next(card.rank for card in game.pack if game.is_wild(card))]

    def dearest(game):
        card = max(game.pack, key=game.penalty)
        return f"{RANKS[card.rank]}, {game.penalty(card)}"

    def end(game):
        return f"{'at' if game.ends_match(np.array(game.target)) else 'above'} {game.target}"

    yield row("Wild card", wild)
    drawing = {"until": "until a card fits", "one": "one card"}
    yield row("When stuck, draw", lambda game: drawing[game.draw])
    for label, code in DOES.items():
        yield row(label, lambda game, code=code: does(game, Card(code)))
    yield row("Dearest card", dearest)
    yield row("The match ends", end)


def does(game, card):
    effect = game.effect(card)
    to_next = [f"draws {effect.draws}"] * bool(effect.draws) + ["misses a turn"] * effect.skips
    parts = {
        "names a suit": game.is_wild(card),
        "you cover it": effect.cover,
        "you go again": effect.again,
        f"next {', '.join(to_next)}": to_next,
    }
    return ", ".join(words for words, applies in parts.items() if applies) or "plain"
