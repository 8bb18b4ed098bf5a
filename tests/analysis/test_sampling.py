"""The odds from a seat, against listing every shuffle that agrees with what the seat has seen."""

from collections import Counter
from itertools import pairwise, permutations

import numpy as np
import pytest

from cardgames import (
    Bridge125,
    ElevenAndAHalf,
    FiftyOne,
    HundredAndOne,
    IllegalMove,
    ObstacleRace,
    Pentagon,
    bots,
    outlook,
    pack,
    read_cards,
    simulate,
)
from cardgames.analysis import inference
from cardgames.analysis.bots import Opponents, read_opponents
from cardgames.analysis.sampling import sample_deals


def small(game, hand, table, hidden, sizes):
    """A position for every order of the few `hidden` cards; all the others are gone."""
    gone = list((Counter(game.pack) - Counter(read_cards(f"{hand} {table} {hidden}"))).elements())
    for order in dict.fromkeys(permutations(read_cards(hidden))):
        ends = np.cumsum([0, *sizes])
        others = [order[a:b] for a, b in pairwise(ends)]
        extra = {"total": 48 if isinstance(game, ObstacleRace) else 30} if not table else {}
        yield game.position(
            hand, table, 1, others=others, stock=order[ends[-1] :], gone=gone, **extra
        )


def agreeing(starts, moves, hand=None):
    """The deals in which `moves` are legal and leave seat 0 on turn."""
    deals = []
    for start in starts:
        try:
            deal = start.after(moves)
        except IllegalMove:
            continue
        if deal.turn == 0 and hand in (None, deal.hands[0]):
            deals.append(deal)
    return deals


def answers(view, move):
    return {str(q): answer for q, answer in outlook(view, 1, deals=40_000).moves[move].items()}


def share(deals, test):
    return np.mean([test(deal) for deal in deals])


def chance_of_the_moves(deal, seated, since=0):
    """How likely the `seated` bots were to make their moves, from the plain rules of thumb."""
    tactics, chance = deal.game.tactics, 1
    for point, (seat, move) in list(zip(deal.steps, deal.history, strict=False))[since:]:
        if bot := seated[seat]:
            source, _ = point.view(seat).source
            situation = tactics.situations[tactics.situation(source.state, source.hand.held)[0]]
            liking = {m: getattr(tactics, bot.__name__)(situation, m) for m in point.legal_moves}
            favourites = [m for m in liking if liking[m] == max(liking.values())]
            chance *= (move in favourites) / len(favourites)
    return chance


def assert_same_hands(deals, seated=None):
    """Each seat's hand is imagined as often as it occurs among `deals`, against `seated` bots."""
    view = deals[0].view(0)
    found = sample_deals(view, 1, 40_000, read_opponents(seated, view))
    assert found.opponents.fit_the_moves
    imagined, weight = found.deals, found.weight
    chances = np.array([chance_of_the_moves(deal, seated) if seated else 1 for deal in deals])
    hands, players = imagined.cards.hands.cards(), deals[0].game.players
    for seat in range(1, players):
        exact, found = Counter(), Counter()
        for deal, chance in zip(deals, chances / chances.sum(), strict=True):
            exact += {deal.hands[seat]: chance}
        for hand, counts in zip(hands[seat::players], weight / weight.sum(), strict=True):
            found[hand] += counts
        assert found.keys() == exact.keys()
        for hand in exact:
            assert found[hand] == pytest.approx(exact[hand], abs=0.01)


def test_a_draw_and_a_later_card_in_eleven():
    game = ElevenAndAHalf(players=2)
    starts = small(game, "AC AD 8C 9C 2H", "10C", "KS QS 5S 3S 6S 4S", [2])
    deals = agreeing(starts, "AC draw AD 2H 5S")
    assert_same_hands(deals)
    # A queen or king can only be the drawn card, and the five may have been that card instead.
    assert 0 < share(deals, lambda deal: "KS" in deal.hands[1]) < 1 / 4


def test_stuck_and_forced_in_eleven():
    game = ElevenAndAHalf(players=2)
    starts = small(game, "AC AD JC 9C", "10C", "KS AS 3S 6S 4S QS", [2])
    deals = agreeing(starts, "AC draw AD")
    after = [deal.play("JC").legal_moves for deal in deals]
    found = answers(deals[0].view(0), "JC")
    assert found["Trick is worth"] == 20
    stuck, forced = found["Next player is stuck"], found["Next player must make 12"]
    assert stuck.value == pytest.approx(share(after, lambda m: m == ("draw",)), abs=0.01)
    assert forced.value == pytest.approx(share(after, lambda m: m == ("AS",)), abs=0.01)
    assert stuck.value == pytest.approx(1 / 4, abs=0.01)  # without the clue it would be 1 in 20


def test_two_packs_and_jokers():
    game = ElevenAndAHalf(players=6, jokers=3)
    hidden = "JK JK JK 5S 5S 4S"
    assert_same_hands(agreeing(small(game, "AC AD", "2C", hidden, [1] * 5), ""))


def test_landing_and_jumping_in_obstacle_race():
    deals = list(small(ObstacleRace(players=3), "AC JC", "", "KS 7S 8S QS 9S AS", [3, 3]))
    found = answers(deals[0].view(0), "JC")  # makes 50, and 55 is an obstacle
    scores = [[d.play("JC").play(m).scores[1] for m in d.play("JC").legal_moves] for d in deals]
    assert found["Next player can land"].value == share(scores, lambda s: 1 in s) == 0
    must = share(scores, lambda s: set(s) == {-1})
    assert found["Next player must jump"].value == pytest.approx(must, abs=0.005)
    lands = answers(ObstacleRace().position("JC AC", total=46, seed=1).view(0), "JC")
    assert lands["Next player can land"].value == pytest.approx(1 - 26 * 25 / (30 * 29), abs=0.01)


@pytest.mark.parametrize(
    ("draw", "moves"), [("until", "9H draw draw JH"), ("one", "9H draw"), ("one", "9H draw JH")]
)
def test_answers_and_draws_in_101(draw, moves):
    game = HundredAndOne(players=2, draw=draw)
    deals = agreeing(small(game, "9H 10H KC", "9C", "JH KH 10C JC 10S KD", [2]), moves)
    assert_same_hands(deals)
    after = [deal.play("10H") for deal in deals]
    found = answers(deals[0].view(0), "10H")
    can = share(after, lambda deal: deal.legal_moves != ("draw",))
    assert found["Next player can answer"].value == pytest.approx(can, abs=0.01)

    def draws(deal):
        drawing = deal.turn == 1 and deal.legal_moves == ("draw",)
        return 1 + draws(deal.play("draw")) if drawing else 0

    assert found["Draws to expect"].value == pytest.approx(share(after, draws), abs=0.02)


STORIES = {
    "ties after a draw": (
        ElevenAndAHalf(2),
        "AC AD 8C 9C 2H",
        "10C",
        "5S 5H 5D JS KS",
        [2],
        "AC draw AD 2H 5S",
    ),
    "two bots": (ObstacleRace(3), "AC JC", "", "KS KH QS 8S 7S AS", [3, 3], "JC KS AS"),
    "a named suit": (HundredAndOne(2), "9H 10H KC", "9C", "QS QD 10C JC 10S KD", [3], "9H QS>C"),
    "drawing one": (Bridge125(2), "9H 10H KC QH", "9C", "KH 10C 6D KD 10D", [2], "9H draw 10H 10C"),
    "a penalty": (Pentagon(2), "7H 10H KC 9H", "8H", "JH KH 10C 9S QS", [2], "7H 9H KH"),
    "a draw each turn": (FiftyOne(2), "AC AD", "", "10S JS KS KH 7S", [2], "AC draw KS draw"),
}


@pytest.mark.parametrize("story", STORIES)
def test_the_choices_of_known_bots_are_weighed_exactly(story):
    *position, moves = STORIES[story]
    deals = agreeing(small(*position), moves)
    deals = [deal for deal in deals if deal.hands[0] == deals[-1].hands[0]]
    for bot in (bots.random, bots.greedy, bots.careful):
        seated = [None, bot, bots.random][: deals[0].game.players]
        if any(chance_of_the_moves(deal, seated) for deal in deals):
            assert_same_hands(deals, seated)
        else:
            view = deals[0].view(0)
            found = outlook(view, 1, opponents=seated)
            assert found.moves == outlook(view, 1).moves
            assert str(found.assumption).startswith("The moves so far do not fit")
    chances = {chance_of_the_moves(deal, [None, bots.random, None]) for deal in deals}
    assert len(chances) > 1  # or the story would test no weights


def test_identical_cards_are_one_choice():
    class TwoPacks(ElevenAndAHalf):
        pack = pack(52, packs=2)

    deals = agreeing(small(TwoPacks(2), "AC AD", "2C", "5S 5S 5H 4S 9S", [3]), "AC 5S")
    for bot in (bots.random, bots.greedy):
        assert_same_hands(deals, [None, bot])


def test_a_person_beside_a_bot_shows_nothing_by_a_choice():
    starts = small(ObstacleRace(3), "AC JC", "", "KS KH QS 8S 7S AS", [3, 3])
    assert_same_hands(agreeing(starts, "JC KS AS"), [None, None, bots.greedy])


@pytest.mark.parametrize("bot", [bots.random, bots.careful], ids=repr)
def test_long_deals_against_bots_give_a_useful_sample(bot):
    results = simulate(Pentagon(3), bot, deals=20, seed=1)
    deal = max(map(results.deal, range(20)), key=lambda deal: len(deal.history)).previous
    view = deal.view(deal.turn)
    found = sample_deals(view, 1, 2000, read_opponents(bot, view))
    assert len(deal.history) > 100 and found.opponents.fit_the_moves and found.effective_size > 400


def test_a_bot_in_a_large_simulation_gets_the_same_odds_as_alone():
    game, seen = HundredAndOne(), []

    def curious(view):
        if len(view.history) > 15 and not seen:
            seen.append((view.history, outlook(view, 1, opponents=bots.greedy)))
        return bots.greedy(view)

    results = simulate(game, [curious, *[bots.greedy] * 3], deals=400, seed=1)
    ((history, found),) = seen
    deal = next(d for d in map(results.deal, range(400)) if d.history[: len(history)] == history)
    assert outlook(deal.steps[len(history)].view(0), 1, opponents=bots.greedy) == found


def test_cards_in_a_renewed_stock_are_in_no_old_hand():
    game = HundredAndOne(players=2)
    held = read_cards("7H 9C 10C JD KD 9D")
    pile = [card for card in game.pack if card not in (*held, "9H")]
    deal = game.position(held[:3], [*pile, "9H"], 1, others=[held[3:]]).play("7H")
    imagined = sample_deals(deal.view(0), 1, 2000, Opponents({})).deals
    theirs = imagined.cards.hands.cards()[1::2]
    assert all({"JD", "KD", "9D"} < set(hand) for hand in theirs)
    assert {card for hand in theirs for card in hand} == {*pile, "9H", "JD", "KD", "9D"}


@pytest.mark.parametrize(
    "game", [ElevenAndAHalf(6, jokers=4), HundredAndOne(), Pentagon(5), Bridge125(4)], ids=repr
)
def test_the_true_hands_always_fit_the_clues(game, monkeypatch):
    monkeypatch.setattr(inference, "MOST_POSSIBILITIES", 4)
    results = simulate(game, bots.random, deals=4, seed=1)
    for point in (point for k in range(4) for point in results.deal(k).steps[::7]):
        shown = point.view(0).source[0].snapshot.evidence(0)
        believed = inference.beliefs(shown, point.hand_sizes, int(game.numbering.first_bits), 0)
        for seat, hand in believed.items():
            left = list(game.numbering.numbers(point.hands[seat]).tolist())
            for could_be, slots in zip(hand.could_be, min(hand.ways), strict=True):
                fitting = [card for card in left if could_be >> card & 1][:slots]
                left = list((Counter(left) - Counter(fitting)).elements())
            assert not left


def test_uneven_weights_still_give_a_useful_sample():
    results = simulate(Pentagon(5), bots.careful, deals=6, seed=1)
    points = [point for k in range(6) for point in results.deal(k).steps[40:-1:15]]
    for point in points:
        weight = sample_deals(point.view(point.turn), 1, 200, Opponents({})).weight
        assert weight.sum() ** 2 / (weight**2).sum() > 60


def test_with_two_players_nothing_is_lost_by_replaying_from_the_last_renewal(monkeypatch):
    results = simulate(Pentagon(), bots.careful, deals=20, seed=1)
    deal = max(map(results.deal, range(20)), key=lambda deal: len(deal.history))
    view = next(p for p in deal.steps[120:] if p.turn == 0 and 6 < p.stock_size < 12).view(0)
    opponents = read_opponents(bots.careful, view)
    assert inference.ParticleFilter(view, opponents).start > 60

    def chance_of_each_card():
        sample = sample_deals(view, 1, 8000, opponents)
        return np.average(
            sample.deals.cards.hands.take_cells(cells(sample)).marks(), 0, sample.weight
        )

    def cells(sample):
        return np.arange(len(sample.deals)) * 2 + 1

    recent = chance_of_each_card()
    monkeypatch.setattr(inference, "_replay_start", lambda moves, players: 0)
    assert recent == pytest.approx(chance_of_each_card(), abs=0.04)
    assert 0 < recent[recent > 0].min() < 0.5
