import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgames import GAMES, ElevenAndAHalf, HundredAndOne, IllegalMove, Match, bots, class_code

RELEASED = json.loads(Path(__file__).with_name("saved_lines.json").read_text(encoding="utf-8"))
LINE = RELEASED[0]["line"]


def played(game, moves, seed=7, **limits):
    match = Match(game, seed, **limits)
    for _ in range(moves):
        if not match.is_over:
            match.play(bots.random(match.deal.view(match.deal.turn)))
    return match


def whole(match):
    deals = (*match.finished, match.deal)
    return match.game, match.totals, match.told, [(d.history, d.hands) for d in deals]


@pytest.mark.parametrize("saved", RELEASED, ids=lambda saved: saved["game"])
def test_lines_saved_by_a_release_open_whole(saved):
    """People have these lines: add to the file, and never change an entry."""
    match = Match.load(saved["line"])
    assert repr(match.game).replace(", by_rank=False", "") == saved["game"]
    assert match.game.options.get("by_rank", False) is False
    assert (list(match.totals), len(match.finished)) == (saved["totals"], saved["finished"])
    assert [" ".join(hand) for hand in match.deal.hands] == saved["hands"]


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.parametrize("moves", [0, 1, 150])
def test_a_match_survives_saving(kind, moves):
    match = played(kind(), moves, seed="Žąsis 12", deals=3)
    assert whole(Match.load(match.save())) == whole(match)


def test_a_chat_does_no_harm():
    wrapped = f"  `{LINE[:20]}\r\n{LINE[20:31].lower()} \u200b\u00a0{LINE[31:]}`\n"
    assert whole(Match.load(wrapped)) == whole(Match.load(LINE))


@pytest.mark.parametrize("marks", ["„“", "“”", "«»", "‚‘", "()", "<>", "__", "**", "「」", '".'])
def test_quotes_and_brackets_do_no_harm(marks):
    assert whole(Match.load(LINE.join(marks))) == whole(Match.load(LINE))


@pytest.mark.parametrize("before", ["Ona: ", "[10:32] Vic G 7:\n", "Лена, [05.01.27]\n«"])
def test_a_name_in_front_does_no_harm(before):
    assert whole(Match.load(before + LINE)) == whole(Match.load(LINE))


def test_every_cut_and_every_wrong_letter_is_refused():
    damaged = [LINE[:n] for n in range(len(LINE))] + [LINE[1:], LINE + "A", LINE + LINE]
    damaged += [LINE[:n] + LINE[n + 1 :] for n in range(len(LINE)) if LINE[n] != "-"]
    damaged += [
        LINE[:n] + c + LINE[n + 1 :] for n in range(len(LINE)) for c in "AZ27Ж" if c != LINE[n]
    ]
    for line in damaged:
        with pytest.raises(ValueError, match=r"cut short or mistyped|not a saved match|has format"):
            Match.load(line)


@given(st.text() | st.text("ABCDEFG234567").map("CG1-".__add__))
def test_any_other_text_is_refused(text):
    with pytest.raises(ValueError, match=r"CG|has format"):
        Match.load(text)


def test_a_huge_line_is_refused_at_once():
    with pytest.raises(ValueError, match="at most 100,000"):
        Match.load("CG1-" + "A" * 200_000)


def test_a_variants_match_opens_only_with_the_same_rules():
    def variant(cost):
        class ElevenAndAHalf(GAMES[0]):
            def penalty(self, card):
                return cost

        return ElevenAndAHalf

    match = Match(variant(1)(players=2), seed=1)
    line = match.play(match.deal.legal_moves[0]).save()
    opened = Match.load(line, variant(1)())
    assert (opened.deal.hands, opened.deal.history) == (match.deal.hands, match.deal.history)
    for other in (None, GAMES[0](), variant(2)()):
        with pytest.raises(ValueError, match="variant of your own"):
            Match.load(line, other)


def test_undo_goes_back_through_deals_and_out_of_a_finished_match():
    match = played(HundredAndOne(), 10_000, deals=2)
    with pytest.raises(IllegalMove, match="ends after 2 deals"):
        match.play("draw")
    for moves in reversed(range(sum(len(deal.history) for deal in match.finished))):
        match.undo()
        if moves % 9 == 0:
            assert whole(match) == whole(played(HundredAndOne(), moves, deals=2))
    with pytest.raises(ValueError, match="no move to take back"):
        match.undo()


def test_a_class_code_ignores_case_and_spacing_and_gives_each_student_their_own_deals():
    game = ElevenAndAHalf()
    assert len({game.deal(code).hands for code in ("tiger", " TIGER\n", "Ｔiger", "tiger.")}) == 1
    assert game.deal("7").hands == game.deal(7).hands
    own = [game.deal(class_code("Tiger", student)).hands for student in range(30)]
    assert len({*own, game.deal("tiger").hands}) == 31
    assert game.deal("tiger #012").hands == game.deal("Tiger12").hands == own[12]


@given(st.text(max_size=20))
def test_reading_a_code_twice_changes_nothing(text):
    try:
        code = class_code(text)
    except ValueError as error:
        assert "seed" in str(error)
    else:
        assert class_code(str(code)) == code
