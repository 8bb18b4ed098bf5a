"""A rule sheet tells the rules of exactly the game that it came from."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from cardgames import (
    GAMES,
    Bridge125,
    Effect,
    ElevenAndAHalf,
    FiftyOne,
    HundredAndOne,
    ObstacleRace,
    Pentagon,
    RuleError,
    pack,
)


def sheet(game):
    return "\n".join(map(str, game.rule_sheet()))


def numbers(letter, last):
    return {f"{letter}{n}" for n in range(1, last + 1)}


@pytest.mark.parametrize(
    ("game", "cited"),
    [
        (ElevenAndAHalf(), numbers("E", 11)),
        (ElevenAndAHalf(jokers=1, trumps="first"), numbers("E", 13)),
        (ElevenAndAHalf(trumps="last"), numbers("E", 11) | {"E14"}),
        (ObstacleRace(), numbers("O", 6)),
        (HundredAndOne(), numbers("H", 16)),
        (Pentagon(), numbers("P", 4) | {"H1", "H3", "H4", "H12", "H16"}),
        (Bridge125(), numbers("B", 6) | numbers("H", 4) | {"H11", "H12", "H16"}),
        (FiftyOne(), numbers("F", 3)),
    ],
    ids=lambda value: "" if isinstance(value, set) else repr(value),
)
def test_gives_the_aim_and_then_every_rule_in_force(game, cited):
    aim, *lines = game.rule_sheet()
    assert aim.rule is None
    assert {line.rule for line in lines} == cited
    for series in "EOHPBF":
        found = [int(line.rule[1:]) for line in lines if line.rule[0] == series]
        assert found == sorted(found)
    pages = (Path(__file__).parents[2] / "docs" / "rules").glob("*.md")
    documented = re.findall(r"\b[A-Z]\d+\b", " ".join(page.read_text("utf-8") for page in pages))
    assert cited <= set(documented)


@pytest.mark.parametrize(
    "game", [ElevenAndAHalf(jokers=2, trumps="last"), *(kind() for kind in GAMES[1:])], ids=repr
)
def test_every_value_of_every_option_has_a_sheet_of_its_own(game):
    options = {option.name: option.values for option in game.house_rules}
    for name, values in (options | {"players": game.seat_range, "target": (5, 6)}).items():
        distinct = len(values) - (name == "by_rank")  # whose None stands for one of the others
        assert len({sheet(replace(game, **{name: value})) for value in values}) == distinct, name


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (ElevenAndAHalf(), "ace 1, king 0, queen ½, jack 11, number cards at face value. (E2)"),
        (ElevenAndAHalf(6, jokers=1), "Shuffle 2 such packs together. Add 1 joker. Deal 7 cards"),
        (ElevenAndAHalf(jokers=2), "Joker: makes the total 11½, whatever it was. (E12)"),
        (ElevenAndAHalf(jokers=2, ace_penalty=20), "ace 20, king 20, queen 20, jack 20, joker 25"),
        (ElevenAndAHalf(3, 2, "first", True), "If it is a joker, there are no trumps."),
        (ElevenAndAHalf(3, 2, "last", True), "If it is a joker, its player names trumps"),
        (ObstacleRace(), "queen +3 or −3"),
        (ObstacleRace(), "Making exactly 120 scores +3, and going above it −3."),
        (ObstacleRace(players=5), "Deal 6 cards each. Turn up the 2 cards left over"),
        (ObstacleRace(obstacles=range(1, 120)), "your card jumps over scores −1."),
        (ObstacleRace(obstacles=()), "There are no obstacles. (O3)"),
        (ObstacleRace(backward_jumps=False), "Jumps going down are free."),
        (ObstacleRace(penalties_count=False), "Jumping over an obstacle costs nothing."),
        (HundredAndOne(), "K♠: the next player draws 4 cards and then takes their turn. (H7)"),
        (HundredAndOne(king_skips=True), "K♠: the next player draws 4 cards and misses"),
        (HundredAndOne(), "Queen: going out on it scores −20, but only if your match score is 0."),
        (HundredAndOne(queen_bonus="always"), "Queen: going out on it scores −20. (H14)"),
        (HundredAndOne(), "jack 2, nine 0, other number cards at face value. (H13)"),
        (HundredAndOne(), "Whoever is above 101"),
        (Pentagon(), "Queen, ace: the next player misses their turn. (P3)"),
        (Pentagon(), "someone reaches 100 points"),
        (Bridge125(), "Jack: goes on anything."),
        (Bridge125(), "A match score of exactly 125 becomes 0."),
        (FiftyOne(), "ten −1, nine 0, eight 8, seven +1 or +7"),
    ],
    ids=lambda given: repr(given)[:40],
)
def test_says(game, words):
    assert words in sheet(game)


def variant(kind, **changes):
    return type("Mine", (kind,), changes)()


def test_follows_changed_values_and_penalties():
    class Mine(ElevenAndAHalf):
        def value(self, card):
            return 5 if card.rank == "J" else super().value(card)

        def penalty(self, card):
            return 50 if card == "QS" else super().penalty(card)

        def total_after(self, card, total):
            return {"9": 0, "8": total // 2}.get(card.rank, super().total_after(card, total))

    told = sheet(Mine())
    assert "queen ½, jack 5," in told
    assert "king 20, Q♣ 20, Q♦ 20, Q♥ 20, Q♠ 50, jack 20" in told
    assert "at face value. Changed in this game. For example: 8♣ on 0 makes 0. " in told


def test_follows_changed_effects_wild_cards_and_bonuses():
    class Mine(HundredAndOne):
        def effect(self, card):
            if card.rank == "9":
                return Effect(draws=2, again=True)
            return Effect(skips=True) if card.suit == "H" else Effect()

        def is_wild(self, card):
            return card == "JC"

        def bonus(self, card, total):
            return -total if card.rank == "A" else 0

    told = sheet(Mine())
    assert "Nine: the next player draws 2 cards.\nNine: take another turn." in told
    assert "6♥, 7♥, 8♥, 10♥, J♥, Q♥, K♥, A♥: the next player misses their turn." in told
    assert "J♣: goes on anything." in told
    assert "Ace: what going out on it scores depends on your match score." in told
    assert not re.search("cover|Seven|Queen", told)


def test_follows_a_changed_pack_hand_and_finish():
    small = variant(ElevenAndAHalf, hand_size=4, pack=pack(32))
    assert "32 cards: 7, 8, 9, 10, J, Q, K, A in every suit. Deal 4 cards" in sheet(small)
    assert "Use these cards: 7♣, " in sheet(variant(FiftyOne, pack=pack(32)[:-1]))
    assert "120" not in sheet(variant(ObstacleRace, finish=100))


def changed_rules(game):
    """The note on each rule that the sheet marks as changed."""
    parts = (str(line).partition("Changed in this game") for line in game.rule_sheet())
    return {note[-4:].strip("( )"): note[2:].rpartition(" (")[0] for _, mark, note in parts if mark}


class NoJackOnAJack:
    def refusal(self, card, top, named):
        return "Not twice." if card.rank == top.rank == "J" else super().refusal(card, top, named)


def test_a_changed_rule_without_a_docstring_shows_answers_that_differ():
    wild, plain = (type("Mine", (NoJackOnAJack, kind), {})() for kind in (Bridge125, HundredAndOne))
    assert [*changed_rules(wild)] == ["B1"]
    assert changed_rules(wild)["B1"].startswith("For example: J♣ does not fit on J♦")
    assert [*changed_rules(plain)] == ["H2"]
    assert changed_rules(plain)["H2"].count("does not fit on J") == 3


def test_a_changed_rule_is_told_by_its_docstring_beside_the_standard_rule():
    class Safe(ObstacleRace):
        def points(self, before, after):
            """Going above 120 costs nothing."""
            return 0 if after > 120 else super().points(before, after)

    assert changed_rules(Safe()) == {"O5": "Going above 120 costs nothing."}
    assert sheet(Safe()).replace(" Changed in this game: Going above 120 costs nothing.", "") == (
        sheet(ObstacleRace())
    )


def test_every_mixin_that_changes_a_rule_is_told():
    class NoKings:
        def refusal(self, card, top, named):
            """A king may not be played on a ten."""
            is_refused = (card.rank, top.rank) == ("K", "10")
            return "Not on a ten." if is_refused else super().refusal(card, top, named)

    note = changed_rules(type("Mine", (NoKings, NoJackOnAJack, HundredAndOne), {})())["H2"]
    assert "does not fit on J" in note
    assert note.endswith("A king may not be played on a ten.")


@pytest.mark.parametrize(
    ("game", "rule", "example"),
    [
        (variant(ObstacleRace, jumped=lambda *_: []), "O4", "counts as 0 jumps."),
        (
            variant(ObstacleRace, points=lambda _, b, a: ObstacleRace().points(b, a) + (a == 30)),
            "O3",
            "to 30 scores +1.",
        ),
        (
            variant(ElevenAndAHalf, refusal=lambda _, c, t: ElevenAndAHalf().refusal(c, t or 2)),
            "E3",
            "J♣ does not fit on 0.",
        ),
    ],
)
def test_only_the_rule_that_differs_is_marked(game, rule, example):
    assert [*changed_rules(game)] == [rule]
    assert example in changed_rules(game)[rule]


def test_a_rule_that_a_subclass_replaces_is_no_longer_told():
    class Old(ObstacleRace):
        def points(self, before, after):
            """Every card scores 1."""
            return 1

    class New(Old):
        def points(self, before, after):
            """Every card scores 2."""
            return 2

    assert set(changed_rules(New()).values()) == {"Every card scores 2."}


def test_no_standard_game_is_marked_as_changed():
    assert not any(changed_rules(kind()) or "of its own" in sheet(kind()) for kind in GAMES)


@pytest.mark.parametrize(
    ("kind", "rule"), [(kind, rule) for kind in GAMES for rule in kind.card_rules]
)
def test_a_broken_rule_gets_its_error_and_no_sheet(kind, rule):
    with pytest.raises(RuleError):
        variant(kind, **{rule: lambda *_: 1 / 0}).rule_sheet()
