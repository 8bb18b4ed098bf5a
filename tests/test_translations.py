"""Lithuanian and Russian say all that English says. After a change, run: cardgames translations"""

import re
from functools import cache
from itertools import permutations
from string import Formatter

import pytest

from cardgames import (
    GAMES,
    ElevenAndAHalf,
    HundredAndOne,
    Match,
    ObstacleRace,
    bots,
    outlook,
    read_cards,
)
from cardgames.analysis.bots import Opponents
from cardgames.analysis.reasons import Reasons
from cardgames.analysis.sampling import sample_deals
from cardgames.engine.words import RANK_NAMES
from cardgames.language import SUIT_NAMES, Seat, Text, verbatim
from cardgames.running import catalogues
from cardgames.running.catalogues import forms

EVERY_GAME = [
    *(kind() for kind in GAMES),
    ElevenAndAHalf(6, jokers=8, trumps="last", joker_names_trumps=True),
    ElevenAndAHalf(2, jokers=2, trumps="first"),
    ObstacleRace(5, backward_jumps=False, penalties_count=False),
    HundredAndOne(2, "one", king_skips=True, six="any", queen_bonus="always", reset_at_limit=True),
]
# Python is a name, CG starts a saved line, and the others are Lithuanian words as well.
NOT_ONLY_ENGLISH = {"python", "cg", "to", "be", "per"}


@pytest.fixture(params=catalogues.TRANSLATED)
def language(request):
    return request.param


def entries(catalogue):
    return [entry for entry in catalogue if entry.id]


def gaps(template):
    return {gap for _, gap, _, _ in Formatter().parse(template) if gap}


def words(text):
    return set(re.findall(r"[^\W\d_]{2,}", re.sub(r"{\w+}", "", text).lower()))


@cache
def english():
    said = " ".join(form for entry in entries(catalogues.sentences()) for form in forms(entry.id))
    return words(said) - NOT_ONLY_ENGLISH


def test_has_every_sentence_of_the_code_and_no_other(language):
    catalogue = catalogues.read(language)
    wanted = {forms(entry.id) for entry in entries(catalogues.sentences())}
    assert {forms(entry.id) for entry in entries(catalogue)} == wanted
    assert not catalogue.obsolete
    assert catalogues.untranslated(catalogue) == []


def test_every_form_has_the_gaps_of_the_english_and_none_of_its_words(language):
    catalogue = catalogues.read(language)
    for entry in entries(catalogue):
        assert len(forms(entry.string)) == (catalogue.num_plurals if entry.pluralizable else 1)
        for form in forms(entry.string):
            assert gaps(form) == gaps(forms(entry.id)[-1]), form
            assert not words(form) & english(), form


def test_is_marked_as_a_machine_translation(language):
    assert "MACHINE TRANSLATION" in catalogues.read(language).header_comment


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("en", "0 cards, 1 card, 2 cards, 5 cards, 11 cards, 21 cards, 22 cards, 111 cards"),
        ("lt", "0 kortų, 1 korta, 2 kortos, 5 kortos, 11 kortų, 21 korta, 22 kortos, 111 kortų"),
        ("ru", "0 карт, 1 карта, 2 карты, 5 карт, 11 карт, 21 карта, 22 карты, 111 карт"),
    ],
)
def test_plurals(code, said):
    cards = Text("{n} card", "{n} cards")
    assert verbatim([cards(n=n) for n in (0, 1, 2, 5, 11, 21, 22, 111)]).say(code) == said


def test_a_name_stays_as_it_is_typed_and_a_negative_score_has_its_plural():
    line = Text("{seat}: {points}")(seat=Seat(1), points=Text("{n} point", "{n} points")(n=-21))
    assert line.say("ru", ["Ona", "{Rūta}"]) == "{Rūta}: −21 очко"
    assert line.say("lt") == "Žaidėjas\u00a01: −21 taškas"


@cache
def all_that_is_said(game):
    """Every Text of a short match: its sheet, commentary, scenes, odds, reasons and scoring."""
    match, said = Match(game, seed=5, deals=2), [game.title, *game.rule_sheet()]
    said += [text for o in game.house_rules for text in (o.label, *o.values.values())]
    while not match.is_over:
        view = match.deal.view(match.deal.turn)
        if view.legal_moves[1:]:
            imagined = sample_deals(view, 1, 10, Opponents({}))
            for move, other in permutations(view.legal_moves[:3], 2):
                said.append(Reasons(view, imagined, move, [other]).against(other))
            if len(view.history) < 6:
                said += outlook(view, seed=1, deals=10).questions
        match.play(bots.random(view))
    for deal in match.finished:
        said += [text for step in deal.steps for text in (*step.told, *step.scene.notes)]
        said += [line.label for lines in deal.scoring for line in lines]
    return match, [*said, *match.told]


def inside(value):
    """`value` if it is a Text, and every Text in its gaps."""
    if isinstance(value, Text):
        yield value
        value = list(value.values.values())
    if isinstance(value, list | tuple):
        for item in value:
            yield from inside(item)


@pytest.mark.parametrize("game", EVERY_GAME, ids=repr)
def test_a_whole_match_is_told_with_no_english_left(game, language):
    match, texts = all_that_is_said(game)
    said = {text.say(language) for text in texts}
    for deal in match.finished[0].steps[:25]:
        for move in (*game.actions, "bridge", *deal.hands[deal.turn or 0], *game.pack[:2]):
            said.add(deal.why_not(move, language) or "")
    assert len(said) > 30
    assert [line for line in said if words(line) & english() or "{" in line] == []
    # Any other kind of number, such as NumPy's, would always get the singular.
    assert all(type(text.values["n"]) is int for text in inside(texts) if text.plural)


def test_english_would_be_noticed():
    assert words(Text("A sentence that no catalogue has.").say("lt")) & english()


def test_a_card_can_be_typed_as_the_table_speaks_it(language):
    for rank in "JQKA":
        for suit, name in SUIT_NAMES.items():
            typed = f"{RANK_NAMES[rank].say(language)} {name.say(language)}"
            assert read_cards(typed) == (rank + suit,)
