"""Every ordinary house rule plays, simulates, is coached and is told truly; none is ignored."""

import copy
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import pytest

from cardgames import (
    GAMES,
    Bridge125,
    Effect,
    ElevenAndAHalf,
    FiftyOne,
    HundredAndOne,
    Match,
    ObstacleRace,
    RuleError,
    advise,
    bots,
    outlook,
    pack,
    play,
    simulate,
)
from cardgames.engine import NO_CARDS, Game, State, cases, per_deal


def sheet(game):
    return "\n".join(map(str, game.rule_sheet()))


class Reversing:
    def effect(self, card):
        if card.rank == "9":
            return Effect(reverses=True, draws=2, skips=card.suit == "S")
        return super().effect(card)


class TwoWildRanks:
    pack = pack(52)

    def is_wild(self, card):
        return card.rank == "2" or super().is_wild(card)


class Mercy:
    def new_total(self, total):
        return 50 if total == 100 else total


class Ours(Reversing, TwoWildRanks, Mercy, HundredAndOne):
    players: int = 5
    king_draws = 8


class TwoPacks(Bridge125):
    pack = pack(52, jokers=4, packs=2)

    def is_wild(self, card):
        return card.rank in ("J", "JK")


class ManySteps(ObstacleRace):
    def value(self, card):
        return 1, 2, 3, 4, 5, 6, 9


class Reds(State):
    total = per_deal(0)


class RedOrDraw(Game):
    """Get rid of your red cards."""

    actions = ("draw", "pass")
    state_type = Reds

    def is_red(self, card):
        return card.suit in "DH"

    def legal(self, state, cards):
        """R1: Play a red card, or else draw."""
        red = cards.hand(state.turn) & self.cards_where(self.is_red)
        stuck = cases((cards.has_stock(), self.action("draw")), otherwise=self.action("pass"))
        return cases((red != NO_CARDS, red), otherwise=stuck)

    def step(self, state, cards, move):
        cards.play(state.turn, move)
        cards.draw(state.turn, when=move == "draw")
        state.total += move.ask(lambda card: card.pips or 0)
        state.score(state.turn, 1, when=move.plays_card)
        state.over = (move == "pass") | (state.total > 40)
        state.turn += 1  # in place
        state.turn %= self.players

    def final_points(self, state, cards):
        return {"hand": cards.hand_sums(self.is_red)}


@pytest.mark.parametrize("kind", [Ours, TwoPacks, ManySteps, RedOrDraw])
def test_plays_in_batches_alone_with_the_coach_and_at_the_table(kind):
    game = kind()
    for bot in bots.random, bots.careful, lambda view: view.legal_moves[-1]:
        results, deal = simulate(game, bot, deals=20, seed=1), game.deal(1, number=19)
        while not deal.is_over:
            view = deal.view(deal.turn)
            assert Counter(view.unseen) >= Counter(deal.hands[deal.turn - 1])
            deal = deal.play(bot(view))
        assert deal == results.deal(19)
        assert list(deal.scores) == results.scores[19].tolist()
    assert all(deal.commentary)
    for point in [point for point in deal.steps if point.legal_moves[1:]][
        :: 1 + len(deal.steps) // 9
    ]:
        view = point.view(point.turn)
        assert {advise(view, 1, deals=10).best, *outlook(view, 1, deals=10).moves} <= {
            *view.legal_moves
        }
    assert bots.coach(view) in view.legal_moves
    assert play(game, seed=1).page["rules"] == [*map(str, game.rule_sheet())]


def test_the_random_bot_is_even_across_more_than_64_moves():
    trace = simulate(ManySteps(), bots.random, deals=2000, seed=1).trace()
    amounts = Counter(move.amount for move in trace.move)
    assert len(set(trace.move)) == 32 * 7
    assert max(amounts.values()) < 1.06 * min(amounts.values())


def test_two_wild_ranks_name_a_suit_unless_last():
    assert Ours().position("2C QS 5D", "9H").legal_moves == (
        *(f"2C>{suit}" for suit in "CDHS"),
        *(f"QS>{suit}" for suit in "CDHS"),
    )
    assert Ours().position("QS", "9H").legal_moves == ("QS",)
    assert "Two, queen: goes on anything." in sheet(Ours())


def test_a_reversal_comes_before_the_draws_and_the_skip():
    start = Ours().position("9H 9S KC", "10H 10S 9C 9D", seed=1)
    after = start.play("9H")
    assert (after.turn, after.hand_sizes[4], after.view(0).direction) == (4, 5, "right")
    assert "other way round. Seat 4 draws 2 cards." in after.commentary[-1]
    back = start.play("9S")
    assert back.turn == 3
    typed = Ours().position("10C KD", "9C", seed=1)  # the nine on the table has reversed play
    assert typed.play("10C").turn == 4
    assert "9♠: play turns round" in sheet(Ours())


def test_options_set_in_a_subclass_count_and_are_checked():
    assert (Ours().players, Ours().king_draws, Ours(3).players) == (5, 8, 3)
    assert Ours().position("KS 7C", "7S", seed=1).play("KS").hand_sizes[1] == 10
    assert replace(Ours(), seven_draws=0).position("7C KS", "7S").play("7C").hand_sizes[1] == 2
    with pytest.raises(ValueError, match="players must be a whole number from 2 to 6"):
        type("Crowd", (HundredAndOne,), {"players": 9})()

    @dataclass(frozen=True)
    class Decorated(FiftyOne):
        finish: int = 40

    assert "to 45" in sheet(Decorated(finish=45))


def test_a_rule_for_totals_holds_in_a_match_and_in_a_batch():
    game = type("Kind", (Mercy, ElevenAndAHalf), {})()
    assert "A match score of exactly 100 becomes 50." in sheet(game)
    first = simulate(ElevenAndAHalf(), deals=300, seed=1).scores
    number = int(np.flatnonzero((first == 100).any(axis=1))[0])
    results = simulate(game, matches=300, seed=1)
    match = results.match(number)
    assert match.score_sheet[0].totals == tuple(50 if s == 100 else s for s in first[number])
    assert list(match.totals) == results.scores[number].tolist()


def test_rules_keep_to_what_their_variables_were_when_the_game_was_made():
    now = {"jack": 5, "size": 4, "drop": 100}

    class Mine(ElevenAndAHalf):
        hand_size = property(lambda self: now["size"])

        def value(self, card):
            return now["jack"] if card.rank == "J" else super().value(card)

        def new_total(self, total):
            return 50 if total == now["drop"] else total

    game = Mine()
    now.update(jack=2, size=6, drop=90)
    deal = game.position("JS 2C", "8H", seed=1)
    assert (deal.legal_moves, game.deal(1).hand_sizes[0]) == (("2C",), 4)
    assert "from 8 to 13" in deal.why_not("JS")
    assert all(words in sheet(game) for words in ("jack 5", "Deal 4", "exactly 100"))
    assert "jack 2" in sheet(Mine())
    assert game != Mine() == Mine()
    with pytest.raises(RuleError, match="Make the game again"):
        game.new_total(-5000)


def test_the_sheet_owns_up_to_a_changed_turn_order():
    class Free(HundredAndOne):
        def opening_cards(self, cards):
            """The dealer opens with any card."""
            return self.numbering.any_card

    assert "rule of its own, opening_cards(). The dealer opens with any card." in sheet(Free())


@pytest.mark.parametrize("kind", GAMES)
def test_the_sheet_says_who_really_deals(kind):
    class Ours(kind):
        dealer_by_lot = not kind.dealer_by_lot

        def next_dealer(self, dealer, winners):
            """The same player always deals."""
            return dealer

    usual, ours = sheet(kind()), sheet(Ours())
    assert ("Draw lots" in usual) == kind.dealer_by_lot != ("Draw lots" in ours)
    assert any(words in usual and words not in ours for words in ("deal passes", "winner deals"))
    assert "The same player always deals." in ours


def test_fifty_one_speaks_of_its_own_finish():
    deal = type("Sixty", (FiftyOne,), {"finish": 60})().position("8S 9S", total=55, seed=1)
    said = [deal.play("8S").commentary, deal.play("8S").scoring, outlook(deal.view(0)).questions]
    assert all("60" in str(words) and "51" not in str(words) for words in said)


class Greedy:
    def effect(self, card):
        return Effect(draws=1)


@pytest.mark.parametrize(
    ("bases", "members", "message"),
    [
        ((ElevenAndAHalf,), {"limit": 15, "hand_size": 6}, "no rule called limit"),
        ((HundredAndOne,), {"value": lambda self, c: super().value(c)}, "no rule called value"),
        ((HundredAndOne, Mercy), {}, "List mixins before the game"),
        ((Greedy, Reversing, HundredAndOne), {}, "Greedy.effect hides Reversing.effect"),
        ((HundredAndOne,), {"careful": lambda self, suits, move: 0}, "tactics"),
        ((HundredAndOne,), {"new_total": lambda self, total: None}, "`return` missing"),
        ((HundredAndOne,), {"effect": lambda self, card: Effect(skip=True)}, r"Write skips=\."),
        (
            (Game,),
            {"step": lambda self, state, cards, move: cards.play(state.turn, move)},
            "no legal move",
        ),
        ((Game,), {"step": lambda self, state, cards, move: bool(state.turn)}, "cases"),
        (
            (Game,),
            {"step": lambda self, state, *_: setattr(state, "over", True)},
            "a value per deal",
        ),
    ],
)
def test_what_would_not_work_is_refused(bases, members, message):
    with pytest.raises(RuleError, match=message):
        type("Mine", bases, {"__module__": __name__, **members})()


def test_counts_go_to_the_seat_that_moved_when_turn_changes_in_place():
    results = simulate(RedOrDraw(players=3), deals=30, seed=1)
    for number in range(3):
        played = Counter(seat for seat, move in results.deal(number).history if move.card)
        assert results.count("played")[number].tolist() == [played[seat] for seat in range(3)]


def test_a_game_without_tactics_says_that_its_odds_ignore_draws():
    deal = RedOrDraw().position("2H 3D", total=0, seed=1)
    assert "whatever moves" in str(outlook(deal.view(0)).assumption)
    assert "Play a red card, or else draw. (R1)" in sheet(RedOrDraw())


def test_equal_deals_compare_and_hash_equal():
    first, second = (ObstacleRace().deal(seed=1) for _ in range(2))
    moved = first.play(first.legal_moves[0])
    assert len({first, second, copy.deepcopy(first)}) == 1
    assert moved == second.play(second.legal_moves[0]) != second.play(second.legal_moves[1])
    others = [ObstacleRace().deal(2), ObstacleRace(target=9).deal(1), moved, None]
    assert first not in [*others, ObstacleRace().deal(1, totals=[1, 0, 0, 0])]


def test_functions_with_the_same_code_and_other_variables_give_their_own_cards():
    game, wanted, scope = ElevenAndAHalf(), [], {}
    by_default = [game.cards_where(lambda card, s=suit: card.suit == s) for suit in "CDHS"]
    by_list, by_global = [], []
    for suit in "CDHS":
        wanted[:] = scope["suit"] = suit
        by_list.append(game.cards_where(lambda card: card.suit in wanted))
        by_global.append(game.cards_where(eval("lambda card: card.suit == suit", scope)))
    assert by_default == by_list == by_global == [(2**13 - 1) << 13 * n for n in range(4)]


def test_a_rule_may_come_from_no_module():
    value = eval("lambda self, card: 1", {})
    assert value.__module__ is None
    game = type("Ones", (ElevenAndAHalf,), {"value": value, "__module__": None})()
    assert game.position("JS 2C", seed=1).play("JS").view(0).total == 1


def test_a_variant_is_a_variant_whatever_its_module_is_called():
    members = {"__module__": "cardgames.games.eleven", "valeu": lambda self, card: 5}
    with pytest.raises(RuleError, match="no rule called valeu"):
        type("Mine", (ElevenAndAHalf,), members)()


def test_an_obstacle_race_stops_early_only_on_a_total_that_ends_the_match():
    class Long(ObstacleRace):
        def ends_match(self, total):
            return total >= 30

    def landing(total):
        return Long().position("7S 8S", total=48, totals=[total, 0, 0, 0], seed=1).play("7S")

    assert not landing(9).is_over
    assert "target" not in landing(9).commentary[-1]
    assert landing(29).is_over
    assert "has a total that ends the match" in landing(29).commentary[-1]
    assert "someone reaches 30 points" in sheet(Long())
    assert "10 points" not in sheet(Long())
    results = simulate(Long(), bots.greedy, matches=20, seed=1)
    assert results.moves.sum() > 20 * results.deals.sum()
    assert str(results.match(0).told[0]).startswith("A total of 3")
    with pytest.raises(ValueError, match="already over"):
        Match(Long(), totals=[30, 0, 0, 0])


def test_with_no_renewals_allowed_only_the_first_renewal_is_a_stalemate():
    game = type("Short", (HundredAndOne,), {"most_renewals": 0})()
    results = simulate(game, bots.random, deals=20, seed=1)
    assert results.count("renewals").sum(axis=1).max() == 1
    for number in range(20):
        deal = results.deal(number)
        assert deal.is_over
        assert not any("stalemate" in line for line in deal.commentary[:-1])
        assert ("stalemate" in deal.commentary[-1]) == (not deal.winners)
