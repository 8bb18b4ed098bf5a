"""Moves, undo, replay and errors, without a browser."""

import gc
import json
import tracemalloc

import pytest
from ipywidgets.widgets.widget import _instances

from cardgames import GAMES, ElevenAndAHalf, HundredAndOne, Match, ObstacleRace, bots, play
from cardgames.language import LANGUAGES


def position():
    return ElevenAndAHalf().position("KS QH 9D 3C", "4C 5H", seed=1)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("kind", GAMES)
def test_a_deal_of_every_game_is_played_scored_and_followed_by_the_next(sit, kind, language):
    player = sit(kind(), seed=3, language=language).finish_deal()
    deal = player.table.deal
    assert player.open_hands == dict(enumerate(map(list, deal.hands)))
    assert [int(n.replace("−", "-")) for n in player["sheet"]["rows"][0][1:]] == list(deal.scores)
    assert len(player["scoring"]) == deal.game.players
    json.dumps([player.table.frame, player.table.page], allow_nan=False)
    player.step()
    assert not player.table.deal.history


def test_only_legal_cards_are_offered_and_a_refusal_cites_its_rule(sit):
    player = sit(position())
    assert set(player["moves"]) == {"KS", "QH", "3C"}
    player.send("move", "9D")
    assert player["message"] == position().why_not("9D")
    assert "(E3)" in player["message"]
    assert not player.table.deal.history


def test_a_taken_trick_stays_in_sight_until_the_next_move(sit):
    player = sit(position()).send("move", "3C")
    assert (player["pile"]["cards"], player["pile"]["taken"]) == (["4C", "5H", "3C"], True)
    assert player.send("move", "KS")["pile"] == {"cards": ["KS"], "caption": "On the table: 1"}


def test_a_queen_offers_its_choices(sit):
    signs = sit(ObstacleRace().position("QH 7S", "10C", seed=1))["moves"]["QH"]
    assert {(way["value"], way["sign"]) for way in signs} == {("QH+3", "+3"), ("QH-3", "−3")}
    suits = sit(HundredAndOne().position("QH 7S", "10C", seed=1))["moves"]["QH"]
    assert [way["name"] for way in suits] == ["clubs", "diamonds", "hearts", "spades"]


def test_a_click_on_an_old_frame_does_nothing(sit):
    player = sit(position(), people=3).send("reveal")
    old = player["token"]
    player.send("move", "KS").send("reveal", token=old)
    assert player.open_hands == {}
    player.send("reveal").send("move", player.table.deal.legal_moves[0], token=old)
    assert len(player.table.deal.history) == 1


def test_two_tables_on_one_match_do_not_double_a_bots_move(sit):
    match = Match(ElevenAndAHalf(), seed=1)
    first, second = sit(match, people=0), sit(match, people=0)
    first.send("bot")
    second.send("bot")
    assert len(match.deal.history) == second["step"] == 1


def test_a_person_cannot_move_for_a_bot_nor_a_bot_for_a_person(sit):
    player = sit(position()).send("bot")
    assert not player.table.deal.history
    player.send("move", "KS").send("move", player.table.deal.legal_moves[0])
    assert player["message"] == "Wait for your turn."
    assert len(player.table.deal.history) == 1


def test_undo_takes_back_the_bots_moves_too_and_reopens_a_finished_deal(sit):
    player = sit(ElevenAndAHalf(), seed=1)
    start = player.table.deal
    assert not player.tool("undo")["enabled"]
    assert player.step().step().step().send("undo").table.deal is start
    player.finish_deal().send("undo")
    assert (player.table.deal.turn, player.table.match.finished) == (0, ())
    assert list(player.open_hands) == [0]


def test_the_commentary_follows_another_move_and_another_language(sit):
    start = ElevenAndAHalf().position("2H 3S 4D", "3C", 1)
    player = sit(start).send("move", "2H").send("undo").send("move", "3S")
    assert player["commentary"] == sit(start).send("move", "3S")["commentary"]
    in_lithuanian = sit(start).send("language", "lt").send("move", "3S")["commentary"]
    assert player.send("language", "lt")["commentary"] == in_lithuanian


def test_undo_brings_back_a_match_that_a_new_deal_replaced(sit):
    player = sit(ElevenAndAHalf(), seed=1).step()
    match = player.table.match
    assert player.send("new").send("new").table.match is not match
    assert player.send("undo").table.match is match


def test_undo_never_trades_a_begun_match_for_an_older_one(sit):
    player = sit(ElevenAndAHalf(), seed=1).step().choose("start", code="tiger")
    match = player.finish_deal().send("next").table.match
    assert player.send("undo").table.match is match


def test_a_position_starts_again_and_is_never_undone_past_its_start(sit):
    start = ElevenAndAHalf().deal(seed=1)
    start = start.play(start.legal_moves[0])
    player = sit(start)
    assert player.table.page["isPuzzle"]
    assert list(player.open_hands) == [1]
    assert player.send("undo").table.deal is start
    assert player.finish_deal().send("next").table.deal is start


def test_a_finished_deal_opens_on_its_replay(sit):
    deal = sit(ElevenAndAHalf(), seed=1).finish_deal().table.deal
    player = sit(deal)
    assert player.open_hands == dict(enumerate(map(list, deal.steps[0].hands)))
    assert player.send("back")["step"] == 0
    assert player.send("forward").send("forward").send("back")["step"] == 1
    assert "replay" in player.send("move", deal.history[1].move)["message"]
    assert player.send("look", 10**6)["step"] == len(deal.history)
    assert player.send("next")["step"] == 0


def test_bots_pause_for_as_long_as_the_pace_says(sit):
    waits = [
        sit(position(), pace=p).send("move", "KS")["wait"] for p in ("quick", "steady", "slow")
    ]
    assert 0 < waits[0] < 600 <= waits[1] < waits[2]


def test_a_failing_bot_stops_with_its_error_on_the_table(sit):
    def careless(view):
        return view.hand[99]

    player = sit(ObstacleRace(), seed=1, opponents=careless).step().step()
    assert "careless raised IndexError" in player["message"]
    assert player["wait"] is None
    assert player.choose("set", opponents="easy").step()["step"] == 2


def test_a_bot_that_loops_is_stopped_and_its_line_is_shown_first(sit):
    def dithering(view):
        while view.legal_moves:
            pass

    player = sit(ObstacleRace(), seed=1, opponents=dithering).step().step()
    assert player["message"].startswith("Line ") and "in dithering" in player["message"]
    assert player["wait"] is None
    assert player.send("undo")["step"] == 0


def test_an_error_while_drawing_is_shown_too(sit, monkeypatch):
    player = sit(ElevenAndAHalf(), seed=1)
    monkeypatch.setattr(ElevenAndAHalf.narrator_type, "scene", lambda *_: 1 / 0)
    assert "ZeroDivisionError" in player.send("odds")["message"]


@pytest.mark.parametrize(
    ("level", "bot"), [("easy", bots.random), ("Medium", bots.careful), ("hard", bots.coach)]
)
def test_each_level_is_its_bot(sit, level, bot):
    player = sit(ObstacleRace(), seed=2, people=0, opponents=level)
    for _ in range(6):
        before = player.table.deal
        assert player.step().table.deal.history[-1].move == bot(before.view(before.turn))


def test_widgets_and_memory_stay_flat_from_deal_to_deal(sit):
    player = sit(ElevenAndAHalf(), odds=False)

    def held_after_a_deal():
        # The same deal each time, since a longer one rightly takes more room.
        player.choose("start", code="tiger").finish_deal()
        gc.collect()
        return len(_instances), tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        # Undo keeps the match before, so memory levels off with the second.
        held_after_a_deal()
        (widgets, memory), (widgets_later, memory_later) = held_after_a_deal(), held_after_a_deal()
    finally:
        tracemalloc.stop()
    assert widgets_later == widgets
    assert memory_later - memory < 200_000  # A deal that stayed would take 1 MB.


@pytest.mark.parametrize(
    ("game", "options", "error", "words"),
    [
        (ElevenAndAHalf, {}, TypeError, "not the class"),
        (7, {}, TypeError, "a deal, a match or a saved line"),
        ("101", {}, ValueError, "not a saved match"),
        (position(), {"seed": 1}, ValueError, "leave out seed"),
        (ElevenAndAHalf(), {"people": 4}, ValueError, "from 0 to 3"),
        (ElevenAndAHalf(), {"people": [3]}, ValueError, "from 0 to 2"),
        (ElevenAndAHalf(), {"people": "two"}, TypeError, "whole number"),
        (ElevenAndAHalf(), {"opponents": "tough"}, ValueError, "'easy', 'medium' or 'hard'"),
        (ElevenAndAHalf(), {"names": "a, b, c, d"}, ValueError, "4 names for 3 seats"),
        (ElevenAndAHalf(), {"names": ["x" * 21]}, ValueError, "at most 20"),
        (ElevenAndAHalf(), {"names": [1]}, TypeError, "'Ona'"),
        (ElevenAndAHalf(), {"language": "de"}, ValueError, "'en', 'lt' or 'ru'"),
        (ElevenAndAHalf(), {"odds": "no"}, ValueError, "True or False"),
        (ElevenAndAHalf(), {"pace": 2}, ValueError, "'slow', 'steady' or 'quick'"),
    ],
)
def test_a_wrong_argument_says_what_would_work(game, options, error, words):
    with pytest.raises(error, match=words):
        play(game, **options)


def test_a_match_that_a_release_kept_in_the_browser_is_looked_for_under_the_same_key():
    lesson = play(ElevenAndAHalf(), 17, opponents="easy", odds=False, task="play-a-deal")
    assert (play().match_key, lesson.match_key) == ("match/52ba81ac", "match/4597beba")


def test_the_stored_output_is_the_same_on_every_run():
    def stored(table):
        bundle = table._repr_mimebundle_()
        return bundle["text/plain"], bundle["image/png"]

    assert stored(play()) == stored(play())
    assert stored(play(ObstacleRace(), 1)) == stored(play(ObstacleRace(), 1))
    assert not {*stored(play(ObstacleRace(), 1))} & {*stored(play(ObstacleRace(), 2))}
