"""Odds, hint, review, settings and saving, without a browser."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgames import (
    GAMES,
    ElevenAndAHalf,
    HundredAndOne,
    Match,
    ObstacleRace,
    advise,
    bots,
    class_code,
    outlook,
    review,
)
from cardgames.analysis.estimate import share
from cardgames.analysis.result_lines import read_result_line
from cardgames.display.table.coaching import _figure
from cardgames.display.table.preferences import read_names


def test_the_odds_panel_shows_the_outlook_with_its_size_and_assumption(sit):
    deal = ElevenAndAHalf().position("KS QH 9D 2C", "4C 5H", seed=1)
    player, expected = sit(deal), outlook(deal.view(0), opponents=bots.careful)
    odds = player.odds
    assert [row["move"] for row in odds["rows"]] == [move.label for move in expected.moves]
    for row, answers in zip(odds["rows"], expected.moves.values(), strict=True):
        worth, *chances = answers.values()
        assert row["cells"][0]["text"] == str(worth)
        assert [cell["share"] for cell in row["cells"][1:]] == [chance.value for chance in chances]
    assert odds["note"] == str(expected.assumption).replace("careful", "medium").replace(
        "Seat 1, Seat 2", "Owl, Wolf"
    )
    assert odds["rows"][0]["cells"][1]["note"] == "exact"  # 357/989 would help nobody
    assert "Cards that fit: 10 of the 46" in odds["rows"][0]["working"][0]["text"]
    assert player.send("odds")["odds"] is None


def test_sampled_odds_show_their_size(sit):
    deal = HundredAndOne().position("9S 10C", "9H", seed=1)
    assert "95% intervals, from 2000 imagined deals" in sit(deal).odds["note"]


@pytest.mark.parametrize(("hits", "interval"), [(1000, "47.8–52.2"), (1999, "99.7 to >99.9")])
def test_an_interval_has_a_dash_only_where_that_reads_well(hits, interval):
    assert _figure(share(hits, 2000), str)["interval"] == interval


def test_the_odds_read_only_the_moves_that_the_present_bots_made(sit):
    def note(player):
        while not player.table.controller.state.can_move:
            player.step()
        return player.odds["note"]

    player = sit(ObstacleRace(), seed=1).step()
    assert "Owl, Wolf, Hare (the medium bot)" in note(player)
    assert "before move" not in note(player) + note(sit(player.table.save()))
    player.send("set", {"opponents": 0})
    assert "(the easy bot)" in note(player)
    assert "A free choice before move 5 shows nothing." in note(player)
    player.send("set", {"opponents": 1})
    assert "before move" not in note(player)
    player.send("set", {"opponents": 2})
    assert "a free choice of card shows nothing" in note(player)
    assert "An unknown player is taken to use" in player.send("hint")["hint"]["note"]

    scripted = ObstacleRace(players=3).position("AS 8S", others=["7C 8C", "9C JC"], seed=1)
    assert "before move 4" in note(sit(scripted.after("AS 8C 9C")))


def test_a_hint_is_the_coachs_advice_and_goes_with_the_next_move(sit):
    player = sit(ObstacleRace(), seed=1).send("hint")
    advice, hint = advise(player.table.deal.view(0), opponents=bots.careful), player["hint"]
    assert hint["card"] == advice.best.card
    assert str(advice.reason) in hint["reason"]
    assert [row["move"] for row in hint["rows"]] == [move.label for move in advice.moves]
    assert [row["text"] for row in hint["rows"]] == [
        score.formatted(score.value) for score in advice.moves.values()
    ]
    assert all(row["interval"] for row in hint["rows"])
    assert player.step()["hint"] is None


def test_the_review_leads_to_the_move_that_cost_most(sit):
    player = sit(ObstacleRace(), seed=1).finish_deal().send("review", "0")
    worst = review(player.table.deal, 0, opponents=bots.careful)[0]
    slip = player["review"]["slips"][0]
    assert f"Move {worst.step + 1}: {worst.played.label}" in slip["text"]
    assert f"Better: {worst.better.label}" in slip["text"]
    player.send(slip["button"]["action"], slip["button"]["value"])
    assert player["step"] == worst.step and player["review"]
    assert player["replay"]["caption"].startswith(f"Before move {worst.step + 1} of")
    assert player.send("next")["review"] is None


@pytest.mark.parametrize("kind", GAMES)
def test_every_house_rule_can_be_chosen(sit, kind):
    for option in kind().house_rules:
        for value, label in option.values.items():
            player = sit(kind(), seed=1, odds=False).choose("start", **{option.name: str(label)})
            try:
                expected = kind(**{option.name: value})
            except ValueError as needs_another_rule:
                assert str(needs_another_rule) in player["message"]
            else:
                assert player.table.match.game == expected


def test_a_new_match_keeps_options_that_only_python_can_set(sit):
    player = sit(Match(ObstacleRace(obstacles=[5, 50], target=3), deals=2))
    unchanged = {field["name"]: field["value"] for field in player.table.page["setup"]}
    match = player.send("start", unchanged).choose("start", players="6").table.match
    assert (match.game, match.deals) == (ObstacleRace(6, obstacles=[5, 50], target=3), 2)


def test_a_class_code_gives_the_classs_deal_and_a_number_ones_own(sit):
    player = sit(ElevenAndAHalf())
    assert player.choose("start", code=" TIGER ").table.match.seed == class_code("tiger")
    seed = player.choose("start", code="tiger", student=" #07").table.match.seed
    assert seed == class_code("tiger", 7)


@pytest.mark.parametrize(
    ("code", "student", "words"),
    [("", "7", "needs a class code"), ("tiger", "seven", "whole number"), ("!", "", "short word")],
)
def test_a_bad_class_code_is_refused_and_loses_nothing(sit, code, student, words):
    player = sit(ElevenAndAHalf(), seed=1).step()
    deal = player.table.deal
    assert words in player.choose("start", code=code, student=student)["message"]
    assert player.table.deal is deal


def test_settings_take_effect_in_the_middle_of_a_match(sit):
    player = sit(ElevenAndAHalf(), seed=1, people=3).step().step()
    player.choose("set", names="Ona;  Ben ,", people="2", pace="quick")
    assert player["told"].startswith("Ona plays")
    assert player["prompt"].endswith("Ben")
    assert "at most 20" in player.choose("set", names="x" * 21)["message"]


def test_names_without_commas_are_parted_or_the_table_says_why_not(sit):
    player = sit(ElevenAndAHalf(), people=3).choose("set", names="Ona Ben  Ira")
    assert sorted(seat["name"] for seat in player["seats"]) == ["Ben", "Ira", "Ona"]
    assert "taken as one name" in player.choose("set", names="Mary Ann")["message"]
    assert "4 names for 3 seats" in player.choose("set", names="a, b, c, d")["message"]


def test_players_have_short_names_that_all_differ(sit):
    names = [seat["name"] for seat in sit(ElevenAndAHalf(), names="owl")["seats"]]
    assert names == ["owl", "Owl 2", "Wolf"]
    friends = sit(ElevenAndAHalf(), people=3, names="Ona, ona, Ona")
    assert [seat["name"] for seat in friends["seats"]] == ["Ona", "ona 2", "Ona 3"]


def test_a_lessons_table_keeps_the_names_of_its_text_in_any_language(sit):
    def second_name(player):
        return player.send("language", "lt").send("new")["seats"][1]["name"]

    assert second_name(sit(ElevenAndAHalf())) == "Owl"
    assert second_name(sit()) == second_name(sit(ElevenAndAHalf(), language="lt")) == "Pelėda"


def test_more_people_than_seats_wait_for_a_new_match_that_seats_them(sit):
    player = sit(ObstacleRace(), seed=1).choose("set", people="6")
    assert "only 4 seats" in player["message"] and player["applied"] is None
    assert "6 people for 5" in player.choose("new", people="6", players="5")["message"]
    assert player.choose("new", people="6").table.match.game.players == 6
    assert "6 people for 3" in player.choose("start", players="3")["message"]


def test_a_new_deal_takes_a_changed_rule_and_shows_the_class_code_in_force(sit):
    player = sit(ElevenAndAHalf()).choose(
        "new", jokers="2", target="492", code="Tiger", student="7"
    )
    assert player.table.match.game == ElevenAndAHalf(jokers=2, target=492)
    assert player.table.page["code"] == "Class code: Tiger, student 7"
    assert player.choose("start", players="4").table.match.seed == class_code("tiger", 7)
    assert player.send("new", {}).table.page["code"] == ""


def test_the_score_sheet_shows_a_reset_and_the_star_goes_to_the_winner_of_the_match(sit):
    player = sit(Match(ObstacleRace(), 4, deals=3), people=0, opponents="easy")
    for _ in range(3):
        player.send("next").finish_deal()
    *rows, totals = ([cell.split(" ")[0] for cell in row[1:]] for row in player["sheet"]["rows"])
    columns = [[int(cell.replace("−", "-") or 0) for cell in c] for c in zip(*rows, strict=True)]
    assert len(rows) > 3 and [*map(sum, columns)] == [*map(int, totals)]
    match = player.table.match
    assert match.winners != match.deal.winners
    assert tuple(seat["number"] for seat in player["seats"] if seat["won"]) == match.winners


def test_the_choice_of_game_is_offered_only_without_a_game(sit):
    assert sit(ElevenAndAHalf()).table.page["games"] is None
    assert sit().choose("start", game="101").table.match.game == HundredAndOne()


def test_a_saved_line_resumes_at_another_table(sit):
    first = sit(HundredAndOne(players=3), seed=1).finish_deal().send("next").step().step()
    line = first["saved"]["line"]
    second = sit(ElevenAndAHalf(), seed=2)
    deal = second.table.deal
    assert "cut short" in second.send("resume", {"line": line[:-2]})["message"]
    assert second.table.deal is deal
    second.send("resume", {"line": f" {line[:9]}\n{line[9:]}"})
    for resumed in (second, sit(line)):
        assert resumed.table.page["title"] == "101"
        assert [resumed[key] for key in ("seats", "sheet")] == [first["seats"], first["sheet"]]


def test_a_students_variant_plays_and_its_match_is_kept(sit):
    class Mine(ElevenAndAHalf):
        pass

    player = sit(Mine(), seed=1).step().send("new")
    assert type(player.table.match.game) is Mine
    line = player.step()["saved"]["line"]
    resumed = sit(Mine(), seed=1).send("resume", {"line": line})
    assert resumed.table.deal.hands == player.table.deal.hands
    assert "variant of your own" in sit().send("resume", {"line": line})["message"]


def test_the_result_line_counts_deals_won_and_names_the_opponents_met(sit):
    player = sit(ElevenAndAHalf(target=999), odds=False).choose("start", code="tiger", student="7")
    assert player["result"] is None
    player.finish_deal().send("next").choose("set", opponents="easy").finish_deal()
    result = read_result_line(player["result"]["line"])
    won = sum(0 in deal.winners for deal in player.table.match.finished)
    assert (result.hits, result.n, result.student) == (won, 2, "7")
    assert result.question == "deals won against easy and medium opponents"


@given(st.lists(st.text("abcŽя <&", max_size=20), max_size=5), st.sampled_from([",", " ; ", ", "]))
def test_typed_names_are_read_as_the_list_would_be(names, between):
    typed = read_names(between.join([*names, "last"]), 6, 1)
    assert typed == read_names([*names, "last"], 6, 1)


def test_a_short_match_is_announced(sit):
    assert "after one deal" in sit(ElevenAndAHalf()).table.page["lengthNote"]


def test_an_exact_hint_and_simple_fractions_have_no_intervals(sit):
    game, held = ElevenAndAHalf(2), ["4C", "4H", "KS", "8H", "KC", "3S", "3C"]
    gone = [card for card in game.pack if card not in held]
    deal = game.position(held[:3], "8H", others=[held[4:]], gone=gone)
    hint = sit(deal, opponents="hard").send("hint")["hint"]
    assert "This is exact" in hint["reason"] and "Owl plays K♣" in hint["reason"]
    assert [row["note"] for row in hint["rows"]] == ["exact"] * 3 and "95%" not in hint["note"]
    odds = sit(game.position("KS 9C", "5C 6D", hand_sizes=[2, 1])).odds
    assert odds["rows"][0]["cells"][1]["note"] == "37/48"
