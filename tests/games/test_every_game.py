"""What must hold for every game, at every number of players, with every option."""

import hashlib
import itertools
import random
import re
from collections import Counter

import numpy as np
import pytest

from cardgames import GAMES, Deal, IllegalMove, Match, advise, bots, outlook, simulate
from cardgames.analysis.bots import Opponents
from cardgames.analysis.sampling import sample_deals
from cardgames.cards import ACTIONS
from cardgames.engine.arrays import PerDeal


def variants():
    """Each game at each number of players, going round the values of all its options."""
    for kind in GAMES:
        rules = kind().house_rules
        rng = random.Random(kind.__name__)
        values = [
            itertools.cycle(rng.sample(list(rule.values), len(rule.values))) for rule in rules
        ]
        for players in kind.seat_range:
            yield kind(
                players, **{rule.name: next(v) for rule, v in zip(rules, values, strict=True)}
            )
    yield GAMES[0](players=7, jokers=8, trumps="last", joker_names_trumps=True)


@pytest.fixture(scope="module", params=list(variants()), ids=repr)
def game(request):
    return request.param


@pytest.fixture(scope="module")
def deals(game):
    results = simulate(game, bots.random, deals=200, seed=1)
    return [results.deal(k) for k in (0, int(results.moves.argsort()[190]))]


def sampled(deals, count=12):
    points = [point for deal in deals for point in deal.steps if not point.is_over]
    return random.Random(1).sample(points, count)


def places(deal):
    cards = deal._batch.cards
    stock = [deal.game.numbering.moves[n].card for n in cards.order[0, cards.top[0] :]]
    return [*deal.hands, stock, cards.face_up.cards()[0]]


def arrays(rows):
    for part in vars(rows).values():
        if isinstance(part, PerDeal):
            yield from arrays(part)
        elif isinstance(part, np.ndarray):
            yield part.tolist()


def test_cards_are_conserved(game, deals):
    for point in (point for deal in deals for point in deal.steps):
        assert Counter(card for place in places(point) for card in place) == Counter(game.pack)
    for point in sampled(deals):
        *hands, stock, _ = places(point)
        assert Counter(point.view(0).unseen) == Counter(itertools.chain(*hands[1:], stock))


@pytest.mark.parametrize("bot", [bots.random, bots.greedy, bots.careful], ids=repr)
def test_deals_end_and_a_batch_gives_what_its_deals_give_one_by_one(game, bot):
    results = simulate(game, bot, deals=500, seed=2)
    # Other deals leave the batch both before and after one of middling length.
    number = int(results.moves.argsort()[250])
    deal = game.deal(seed=2, number=number)
    while not deal.is_over:
        deal = deal.play(bot(deal.view(deal.turn)))
    assert list(deal.scores) == results.scores[number].tolist()
    assert list(deal.winners) == np.flatnonzero(results.wins[number]).tolist()
    assert len(deal.history) == results.moves[number]


def test_a_batch_of_matches_gives_what_they_give_one_by_one(game):
    game = type(game)(**game.options | {"target": game.target // 3})
    results = simulate(game, bots.careful, matches=20, seed=2)
    match = results.match(19)
    assert (match.is_over, list(match.totals)) == (True, results.scores[19].tolist())
    assert list(match.winners) == np.flatnonzero(results.wins[19]).tolist()
    first = results.match(0)
    assert Match.load(first.save()).totals == first.totals


def test_a_bot_in_a_batch_sees_what_it_sees_in_one_deal(game):
    seen = []

    def spy(view):
        seen.append(view)
        return view.rng.choice(view.legal_moves)

    results = simulate(game, spy, deals=3, seed=3)
    alone = [
        (point.view(point.turn), turn.move)
        for deal in map(results.deal, range(3))
        for point, turn in zip(deal.steps, deal.history, strict=False)
        if len(point.legal_moves) > 1
    ]
    assert Counter(seen) == Counter(view for view, _ in alone)
    assert all(view.rng.choice(view.legal_moves) == move for view, move in alone)


def test_play_leaves_the_old_deal_unchanged(deals):
    for point in sampled(deals):
        before = list(arrays(point._batch))
        for move in point.legal_moves:
            point.play(move)
        assert list(arrays(point._batch)) == before


def test_swapping_hidden_cards_changes_no_view_odds_or_advice(deals):
    for point in sampled(deals, 2):
        view = point.view(point.turn)
        swapped = point._batch.copy()
        swapped.cards = sample_deals(view, 1, 50, Opponents({})).deals.cards.take([0])
        if not point.history:  # in 101 the order says which card the dealer must open with
            swapped.cards.order = point._batch.cards.order
        twin = Deal(swapped, point.previous, point._move)
        twin_view = twin.view(point.turn)
        assert twin_view == view
        assert (repr(twin), twin.commentary) == (repr(point), point.commentary)
        assert outlook(twin_view, 1, deals=50) == outlook(view, 1, deals=50)
        assert advise(twin_view, 1, deals=20) == advise(view, 1, deals=20)


def test_every_other_move_is_refused_with_a_rule_number(game, deals):
    tries = {*game.numbering.moves, *game.pack, *ACTIONS, "JK", ">S", "9C+3", "9C>H"}
    for point in [*sampled(deals), deals[0]]:
        for move in tries - set(point.legal_moves):
            assert re.search(r"\. \([A-Z]\d+\)$", point.why_not(move)), move
            with pytest.raises(IllegalMove):
                point.play(move)
        assert not any(map(point.why_not, point.legal_moves))


def test_every_move_is_told_with_a_rule_number_and_no_hidden_card(deals):
    for point in (point for deal in deals for point in deal.steps[1:]):
        told = " ".join(map(str, point.told))
        move = point.history[-1].move
        assert re.search(r"\([A-Z]\d+\)", told)
        assert set(re.findall(r"\w+[♣♦♥♠]", told)) <= {move.card and move.card.label}


def test_score_lines_add_up(game, deals):
    """Each line is worked out again from its cards and the plain functions, and so is the sum."""
    for deal in deals:
        for seat, lines in enumerate(deal.scoring):
            expected = []
            for line in lines:
                expected.append(worked_out(game, deal, seat, line, sum(expected)))
            assert [line.points for line in lines] == expected
            assert sum(expected) == deal.scores[seat]


def worked_out(game, deal, seat, line, above):
    label = line.label.english
    if label.startswith("The stock was renewed"):
        return above * sum("new stock" in told for told in deal.commentary)
    if label == "Nothing but jacks":
        return 20 * len(deal.hands[seat]) - above
    if label == "Going out":
        return game.bonus(line.cards[0], deal.totals[seat])
    if label.startswith("From"):
        return game.points(**line.label.values)
    return 1 if label.startswith("Reaching") else sum(map(game.penalty, line.cards))


def test_every_choice_has_a_reason_and_odds(game, deals):
    for point in sampled(deals):
        view = point.view(point.turn)
        assert set(outlook(view, 1, deals=20).moves) == {m for m in view.legal_moves if m.card}
        if view.legal_moves[1:]:
            advice = advise(view, 1, deals=10)
            assert str(advice.reason).endswith((".", ".”"))
            named = [m for m in advice.moves if (m.card or m).label in str(advice.reason)]
            assert advice.best in named and named[1:]


KNOWN = {
    "ElevenAndAHalf": ["2C 5D 3H 4H 5H 8H 9H", "3C 9C 5D 3H 10H JH 7S", "f83707a314ef"],
    "ObstacleRace": ["JC QC 7H 9H QH KH 8S 10S", "10C KD AD 10H JH QH 7S AS", "7a6600e70f3e"],
    "HundredAndOne": ["9D 10D KD 7H 7S", "7C QC 8S 9S KS", "26a85215ead9"],
    "Pentagon": ["6C QC 9D KD 7S", "7C QC AC KD KS", "7acaf5c6edb6"],
    "Bridge125": ["QC KC KD 7H 6S", "KD 6S 8S KS AS", "351af6db0123"],
    "FiftyOne": ["AD 7H 9H JS QS", "8C 10C AC 10D 10H", "26a2cc13a361"],
}


@pytest.mark.parametrize("kind", GAMES)
def test_known_seeds_give_known_deals(kind):
    """Saved matches and class codes rest on these: never update them."""
    results = simulate(kind(), bots.random, deals=100, seed=7)
    digest = hashlib.sha256(repr(results.scores.tolist()).encode()).hexdigest()[:12]
    hands = [" ".join(kind().deal(seed).hands[0]) for seed in (7, "tiger")]
    assert [*hands, digest] == KNOWN[kind.__name__]
