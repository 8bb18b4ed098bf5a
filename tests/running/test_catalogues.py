"""Updating the catalogues keeps translations, drops old sentences and lists new ones."""

import shutil

import pytest

from cardgames.running import catalogues

CODE = """
DRAWS = Text("{seat} draws a card.", rule="E5")
CARDS = {1: Text("{n} card", "{n} cards", rule="E1")}
CHANGED = Text("{seat} misses one turn.")
NEW = Text("Zebra crossing, "
           "in two lines")
NOT_A_SENTENCE = Text(some_variable), Text(description="a widget")
"""


@pytest.fixture
def package(tmp_path):
    (tmp_path / "locale").mkdir()
    (tmp_path / "words.py").write_text(CODE, encoding="utf-8")
    return tmp_path


def test_finds_singulars_and_plurals(package):
    assert [entry.id for entry in catalogues.sentences(package) if entry.id] == [
        "{seat} draws a card.",
        ("{n} card", "{n} cards"),
        "{seat} misses one turn.",
        "Zebra crossing, in two lines",
    ]


def test_keeps_what_is_translated_and_lists_the_rest(package):
    path = package / "locale" / "ru.po"
    shutil.copy(catalogues.PACKAGE / "locale" / "ru.po", path)
    assert catalogues.update(package)[path] == [
        "{seat} misses one turn.",
        "Zebra crossing, in two lines",
    ]
    russian, written = catalogues.read("ru", package), path.read_bytes()
    assert russian["{n} card"].string == ("{n} карта", "{n} карты", "{n} карт")
    assert russian["{seat} misses one turn."].fuzzy
    assert len(russian) == 4 and not russian.obsolete
    catalogues.update(package)
    assert path.read_bytes() == written


def test_starts_a_missing_catalogue_with_its_plural_forms(package):
    assert len(catalogues.update(package)[package / "locale" / "lt.po"]) == 4
    assert catalogues.read("lt", package)["{n} card"].string == ("", "", "")
