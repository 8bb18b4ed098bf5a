"""A deal typed in from its moves is the deal as it was played, and a false one is refused."""

from collections import Counter
from contextlib import nullcontext
from itertools import permutations

import pytest

from cardgames import (
    Bridge125,
    Effect,
    ElevenAndAHalf,
    FiftyOne,
    HundredAndOne,
    IllegalMove,
    ObstacleRace,
    Pentagon,
    advise,
    bots,
    outlook,
    pack,
    read_cards,
)
from cardgames.engine import NO_CARDS, Game, State, cases, per_deal


class Reversing(HundredAndOne):
    pack = pack(32, packs=2)

    def effect(self, card):
        return Effect(reverses=True, draws=6) if card.rank == "9" else super().effect(card)


class Led(State):
    was_red = per_deal(False)


def is_red(card):
    return card.suit in "DH"


class RedOnRed(Game):
    """After a red card, play a red one if you can."""

    pack = pack(32)
    state_type = Led

    def legal(self, state, cards):
        hand = cards.hand(state.turn)
        red = hand & self.cards_where(is_red)
        return cases((state.was_red & (red != NO_CARDS), red), otherwise=hand)

    def step(self, state, cards, move):
        cards.play(state.turn, move)
        state.was_red = move.ask(is_red)
        state.turn = self.left_of(state.turn)
        state.over = cards.hand(state.turn) == NO_CARDS


GAMES = [
    ElevenAndAHalf(),
    ElevenAndAHalf(players=7, jokers=8, trumps="first"),
    ElevenAndAHalf(players=2, jokers=4, trumps="last", joker_names_trumps=True),
    ObstacleRace(),
    ObstacleRace(players=5),
    HundredAndOne(),
    HundredAndOne(players=6, draw="one", king_draws=8, six="any"),
    Pentagon(),
    Pentagon(players=4, by_rank=False),
    Bridge125(),
    FiftyOne(),
    Reversing(players=6),
    RedOnRed(),
]


def played(game, seed, most=150, **seating):
    deal = game.deal(seed, **seating)
    while not deal.is_over and len(deal.history) < most:
        deal = deal.play(bots.random(deal.view(deal.turn)))
    return deal


def followed(deal, seat, moves=None):
    view = deal.view(seat)
    moves = view.history if moves is None else moves
    where = {"seat": seat, "dealer": deal.dealer, "totals": deal.totals}
    return deal.game.follow(view.hand, moves, deal.steps[0].table, **where)


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_the_view_the_odds_and_the_advice_are_those_of_the_real_deal(game):
    for seed in range(2):
        deal = played(game, seed, dealer=seed, totals=range(game.players))
        assert followed(deal, seed) == deal.view(seed)
        point = [point for point in deal.steps if point.legal_moves[1:]][-1]
        real, typed = point.view(point.turn), followed(point, point.turn)
        assert typed == real
    assert (typed.scores, typed.stock_size) == (real.scores, real.stock_size)
    assert repr(outlook(typed, 1, deals=50)) == repr(outlook(real, 1, deals=50))
    assert repr(advise(typed, 1, deals=20)) == repr(advise(real, 1, deals=20))


@pytest.mark.parametrize("game", [Pentagon(4, by_rank=False), Reversing(players=6)], ids=repr)
def test_a_long_deal_is_followed_through_its_renewed_stocks(game):
    deals = (played(game, seed, 300) for seed in range(30))
    deal = next(d for d in deals if sum(p.last_step.renewed for p in d.steps[1:]) > 1)
    assert followed(deal, 1, " ".join(move for _, move in deal.history)) == deal.view(1)


@pytest.mark.parametrize(
    "moves",
    [
        "9C, 9H, draw, draw, queen of hearts spades",
        "3:9♣ 0:9♥ 1:draw 1:draw 1:Q♥→♠",
        "1. Hare plays 9c\n2. I play 9h\n\n3. Owl draws a card\n4)owl drew\n5.OWL: qh>s",
        "Seat 3: 9 ♣; me: ♥9; draws, then draws, Q♡ -> ♠",
        ["9C", (0, "9H"), "draw draw", "QH>S"],
    ],
)
def test_moves_are_read_as_people_write_them(moves):
    game = HundredAndOne()
    typed = game.follow("AS KD 6C JD", moves, names="Fox, Owl, Wolf, Hare")
    assert typed == game.follow("AS KD 6C JD", "9C 9H draw draw QH>S")
    assert (typed.turn, typed.named, typed.hand_sizes) == (2, "S", (4, 6, 5, 4))


def test_a_player_called_jack_is_not_taken_for_a_card():
    moves = "Ona plays jack of clubs, Jack plays jack of hearts"
    view = HundredAndOne(2).follow("AS KD 6C 9H", moves, names="Jack, Ona")
    assert view.history == ((1, "JC"), (0, "JH"))


ELEVEN, SIX = ElevenAndAHalf(), "2C 3C 4C 5C 6C 7C"
ONE, FOUR = HundredAndOne(), "AS KD 6D JD"


@pytest.mark.parametrize(
    ("game", "hand", "moves", "message"),
    [
        (ELEVEN, SIX, "KS 2H KS", r"Move 3 \(Seat 2: K♠\).*played at move 1.*\(C3\)"),
        (ELEVEN, SIX, "KS 2C 9H 9S", r"Move 2 .*2♣ is in your hand"),
        (ELEVEN, SIX, "JS 2H", r"Move 2 .*13.*\(E3\)"),
        (ELEVEN, SIX, "JS take", r"Move 2 .*\(E6\)"),
        (ELEVEN, SIX, "JS 2:KH", r"Move 2 .*Seat 2, who is not on turn"),
        (ELEVEN, SIX, "JS bridge", r"Move 2 .*no “bridge”"),
        (ELEVEN, SIX, "JS JK", r"Move 2 .*has no Joker"),
        (ELEVEN, SIX, "", r"hold 7 cards, but your hand lists 6"),
        (ELEVEN, SIX, "2H draw", r"Move 2 .*However the hidden cards lie.*\(E3\)"),
        (ELEVEN, SIX, "JS draw KC KD KH QC draw KS", r"Move 8 .*Move 2 \(draw\).*\(E3\)"),
        (ELEVEN, "KH KD 3C 4C 5C 6C 7C", "JS KS KC draw", r"Move 4 .*must play.*K♦.*\(E3\)"),
        (ONE, FOUR, "9C 9H QH", r"Move 3 .*Q♥→♠.*\(H6\)"),
        (ONE, FOUR, "9C 9H 10S", r"Move 3 .*matches neither.*\(H2\)"),
        (ONE, "AS KD 6D", "9C 9H draw 10H JH KH 8H QH>D 9S", r"Move 9 .*\(H6\)"),
        (ONE, "AS KD 6D", "9C 9H draw 10H JH KH QS>H QH>D", r"Move 8 .*Move 3 \(draw\).*\(H2\)"),
        (ObstacleRace(), "", "draw", r"Move 1 .*no “draw”"),
        (ObstacleRace(), "", "QH", r"Move 1 .*Q♥\+3, Q♥−3.*\(O2\)"),
    ],
)
def test_a_false_story_is_refused_at_its_first_impossible_move(game, hand, moves, message):
    with pytest.raises(IllegalMove, match=message):
        game.follow(hand, moves)


class Tiny(ElevenAndAHalf):
    pack = read_cards("JS 9S 5S 2S AS AS")
    hand_size = 2


def test_exactly_the_stories_that_some_shuffle_makes_true_are_accepted():
    game, true = Tiny(players=2), set()
    deals = [game.deal(order=order) for order in set(permutations(game.pack))]
    for deal in deals:
        true.add((deal.hands[0], tuple(move for _, move in deal.history)))
        deals += map(deal.play, deal.legal_moves if len(deal.history) < 4 else ())
    stories = {moves for _, moves in true if len(moves) < 4}
    stories = sorted((*moves, move) for moves in stories for move in (*{*game.pack}, "draw"))
    hands = sorted({hand for hand, _ in true})
    outcomes = Counter()
    for moves in stories[::3]:
        sizes = {len(hand) for hand, story in true if story == moves} or {1}
        for hand in [hand for hand in hands if len(hand) in sizes][::2]:
            outcomes[is_true := (hand, moves) in true] += 1
            with nullcontext() if is_true else pytest.raises(IllegalMove):
                game.follow(hand, moves)
    assert min(outcomes[True], outcomes[False]) > 20


def test_no_move_follows_the_end_of_the_deal():
    deal = played(ELEVEN, 1)
    with pytest.raises(IllegalMove, match=rf"Move {len(deal.history) + 1} .*over.*\(E7\)"):
        followed(deal, 0, [*deal.history, "pass"])


def test_the_cards_turned_up_are_required_where_there_are_any():
    with pytest.raises(ValueError, match=r"1 card is turned up.*lists 0.*\(F1\)"):
        FiftyOne().follow("7S 8S 9S 10S JS")
    with pytest.raises(ValueError, match=r"2 cards are turned up.*lists 1.*\(O1\)"):
        ObstacleRace(players=3).follow("", table="7S")
    with pytest.raises(ValueError, match="leave out table"):
        ELEVEN.follow(SIX, table="KS")
    with pytest.raises(IllegalMove, match="7♠ cannot have been turned up"):
        FiftyOne().follow("7S 8S 9S 10S JS", table="7S")


def test_a_story_is_asked_who_played_after_a_draw_only_if_it_matters():
    game, hand = Bridge125(players=4), "AS KD 6D QD"
    with pytest.raises(ValueError, match=r"Who made move 4 \(10♥\), Seat 1 or Seat 2"):
        game.follow(hand, "9C 9H draw 10H")
    assert game.follow(hand, "9C 9H draw 1:10H").turn == 2
    assert game.follow(hand, "9C 9H draw 2:10H").turn == 3
    assert game.follow(hand, "9C 9H draw").turn == 2
    assert game.follow(hand, "9C 9H draw draw 2:10H").hand_sizes == (4, 6, 5, 4)
    assert game.follow(hand, "9C 9H draw 10H KH QH").turn == 0


def test_a_dealer_who_has_not_yet_opened_lists_the_last_card_dealt_last():
    assert ONE.follow("AS KD 6D JD 9C", dealer=0).legal_moves == ("9C",)


@pytest.mark.parametrize(
    ("moves", "options", "message"),
    [
        ("Bob: KS", {}, "Nobody here is called 'bob'"),
        ("3:KS", {}, "seat from 0 to 2"),
        ("KS 1H", {}, "Cannot read '1H'"),
        ("KS", {"names": "Ana, ana, Bo"}, "3 different names"),
        (["draw"] * 5001, {}, "at most 5,000 moves"),
    ],
)
def test_what_cannot_be_read_is_named(moves, options, message):
    with pytest.raises(ValueError, match=message):
        ELEVEN.follow(SIX, moves, **options)
