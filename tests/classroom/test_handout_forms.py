"""The teacher's forms for hand-outs and for the class's link."""

import pytest
import segno

from cardgames import GAMES, HundredAndOne
from cardgames.classroom import exercise
from cardgames.classroom.handouts import LinkBox, PaperBox, rule_page


def test_the_rule_sheet_has_the_house_rules_and_the_language_of_the_menus():
    chosen = {"game": "HundredAndOne", "101 draw": "one", "101 players": "3"}
    page = PaperBox().reply(chosen | {"language": "lt"})["page"]
    assert page == rule_page(HundredAndOne(players=3, draw="one"), "lt")


@pytest.mark.parametrize("kind", GAMES)
def test_each_menu_opens_on_the_usual_rule_and_each_choice_gives_a_sheet(kind):
    box, game = PaperBox(), {"game": kind.__name__}
    opened = box.reply(game)
    assert opened["page"] == rule_page(kind())
    for field in opened["fields"]:
        values = [value for value, _ in field["options"]]
        assert field["value"] in values
        if field["name"].startswith(str(kind.title)):
            pages = {box.reply(game | {field["name"]: value})["page"] for value in values}
            assert len(pages) == len(values)


def test_worksheets_come_in_versions_and_only_the_key_has_the_answers():
    chosen = {"lesson": "05-counting", "versions": "3"}
    sheets, keys = (
        PaperBox().reply(chosen | {"kind": k})["page"] for k in ("worksheet", "answer-key")
    )
    for page in (sheets, keys):
        assert (page.count("<hr>"), page.count("<html"), "version C" in page) == (2, 1, True)
    answer = exercise("stuck-at-11").answer_text
    assert (answer in sheets, answer in keys) == (False, True)


@pytest.mark.parametrize("end", ["", "/", "/index.html", "/teacher.html?everything#part-2"])
def test_the_link_leads_to_the_lesson_with_the_class_code(end):
    address = f" http://school.test:8000/cards{end}"
    shown = LinkBox().reply({"address": address, "lesson": "05-counting", "code": "ežys & co "})
    assert shown["link"] == "http://school.test:8000/cards/05-counting.html?code=e%C5%BEys+%26+co"
    assert shown["picture"] == segno.make_qr(shown["link"]).svg_data_uri(
        light="#fff", omitsize=True
    )


@pytest.mark.parametrize(
    ("address", "cause"),
    [("", "Paste the address"), ("school.test", "https://"), ("http://localhost:8000", "Phones")],
)
def test_an_address_that_phones_cannot_use_gives_no_link(address, cause):
    shown = LinkBox().reply({"address": address})
    assert cause in shown["problem"]
    assert "link" not in shown
