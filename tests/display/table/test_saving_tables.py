"""A saved line brings back the whole table, and a language holds for every table."""

import json
from pathlib import Path

import pytest

from cardgames import ElevenAndAHalf, HundredAndOne, Match, ObstacleRace, bots, play
from cardgames.analysis.result_lines import read_result_line

RELEASED = json.loads(Path(__file__).with_name("saved_tables.json").read_text(encoding="utf-8"))


def opened(player, usual="en", line=None, chosen=None, is_new_owner=False):
    browser = {"usual": usual, "line": line, "chosen": chosen, "isNewOwner": is_new_owner}
    return player.send("open", browser).table.page


def fields(player):
    page = player.table.page
    return {
        field["name"]: field["options"][field["value"]] if "options" in field else field["value"]
        for field in (*page["settings"], *page["setup"])
    }


def question(player):
    return read_result_line(player["result"]["line"]).question


@pytest.mark.parametrize("saved", RELEASED, ids=lambda saved: saved["fields"]["names"])
def test_tables_saved_by_a_release_open_whole(sit, saved):
    """People have these lines: add to the file, and never change an entry."""
    player = sit(saved["line"]).send("language", "en")
    assert saved["fields"].items() <= fields(player).items()
    assert play(saved["line"]).page["language"] == saved["language"]
    assert list(Match.load(saved["line"]).totals) == saved["totals"]
    assert len(player.table.deal.history) == saved["moves"]


def test_friends_come_back_by_name_in_their_language_with_no_hand_open(sit):
    first = sit(HundredAndOne(), odds=False)
    first.choose("start", people="3", names="Ona, Žygis, Ира", code="tiger", student="7")
    first.choose("set", opponents="hard", pace="slow", language="Lietuvių").step().step()
    line = first.table.save()
    assert line == first["saved"]["line"] and line.startswith("CG2-")
    assert Match.load(line).deal.history == first.table.deal.history
    for resumed in (sit(line), sit(ObstacleRace()).send("resume", {"line": f"„{line}“"})):
        assert fields(resumed) == fields(first)
        assert resumed.open_hands == {}
        assert resumed.table.save() == line


def test_a_line_saved_between_deals_opens_on_the_scoring_and_its_review(sit):
    first = sit(ObstacleRace(target=999), seed=1, odds=False).finish_deal()
    second = sit(first.table.save())
    assert second["scoring"] and second["scoring"] == first["scoring"]
    assert second.send("review", 0)["review"] == first.send("review", 0)["review"]
    assert sit(second.send("next").table.save())["heading"] == "Deal 2"


def test_a_match_begun_on_paper_keeps_its_totals_and_dealer(sit):
    match = Match(HundredAndOne(), 1, totals=[10, -20, 0, 95], dealer=2)
    for line in (match.save(), play(match).save()):
        assert (Match.load(line).totals, Match.load(line).deal.dealer) == ((10, -20, 0, 95), 2)
    assert sit(match)["sheet"]["rows"][0] == ["Before", "10", "−20", "0", "95"]


def test_a_line_without_its_people_shows_no_hand_until_they_are_counted(sit):
    line = sit(ObstacleRace(), seed=1).step().table.match.save()
    for player in (sit(line), sit(ObstacleRace()).send("resume", {"line": line})):
        assert (player.send("reveal").open_hands, player["wait"]) == ({}, None)
        assert "View" not in repr(player.table) and player.table.save() == line
        assert [action["label"] for action in player["actions"]] == ["1", "2", "3", "4"]
        assert player.send("people", "3").open_hands == {}
        assert list(player.send("reveal").open_hands) == [1]
    assert list(sit(line, people=1).open_hands) == [0]


def test_a_result_names_only_the_opponents_that_were_played(sit):
    first = sit(ElevenAndAHalf(), 1, opponents="easy", odds=False).finish_deal()
    assert question(sit(first.table.save(), opponents="hard")) == "deals won against easy opponents"
    for start in (first.table.match.save(), first.table.match):
        assert question(sit(start, people=1)) == "deals won against unknown opponents"
    friends = sit(ElevenAndAHalf(), 1, people=3).finish_deal().choose("set", people="1")
    assert question(friends) == "deals won against human opponents"
    assert (
        sit(ElevenAndAHalf(), 1, people=0).finish_deal().choose("set", people="1")["result"] is None
    )


def test_a_home_made_bot_is_not_saved_and_resume_says_so(sit):
    line = play(ObstacleRace(), opponents=bots.greedy).save()
    assert "now: medium" in sit().send("resume", {"line": line})["message"]
    same = sit(ObstacleRace(), opponents=bots.greedy).send("resume", {"line": line})
    assert (same["message"], fields(same)["opponents"]) == ("", "your own bot")


def test_a_projector_stays_covered_when_a_students_line_is_resumed(sit):
    line = play(ObstacleRace()).save()
    assert sit(ObstacleRace(), projector=True).send("resume", {"line": line}).open_hands == {}


def test_a_restored_table_can_go_back_to_the_deal_of_its_seed(sit):
    played, player = sit(ObstacleRace(), seed=1).step(), sit(ObstacleRace(), seed=1)
    start = player["seats"]
    assert played.table.match_key == player.table.match_key != play(ObstacleRace(), 2).match_key
    opened(player, line=played.table.save())
    assert player["seats"] == played["seats"] and player.tool("restart")
    assert player.send("restart")["seats"] == start
    assert player.send("undo")["seats"] == played["seats"]
    opened(player, is_new_owner=True)
    assert player.send("undo")["seats"] == start


def test_the_code_beats_a_line_and_a_line_beats_the_browser(sit):
    game = ElevenAndAHalf()
    line = play(game, language="ru").save()
    assert opened(sit(game), "lt")["language"] == "lt"
    assert opened(sit(line), "lt")["language"] == "ru"
    assert opened(sit(game), "lt", line)["language"] == "ru"
    assert opened(sit(game), "lt", line, chosen="lt")["language"] == "lt"
    assert opened(sit(game, language="en"), "lt", line, chosen="lt")["language"] == "en"
    assert play(line, language="en").page["language"] == "en"


def test_errors_are_shown_in_the_tables_language_and_raised_in_english(sit):
    player = sit(ElevenAndAHalf(), language="ru")
    for action, value in (("resume", {"line": "CG2-AAAA"}), ("start", {"code": "!"})):
        assert not set(player.send(action, value)["message"]) & set("aeiou")
    with pytest.raises(ValueError, match="cut short"):
        play("CG2-AAAA", language="ru")
    tables = [play(ElevenAndAHalf(), 1, language=code) for code in ("en", "ru")]
    assert len({(repr(table), table.stored_picture().json()) for table in tables}) == 1
