import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgames import Card, Move, pack, read_card, read_cards, read_move
from cardgames.reading import read_moves, read_suit

SPELLINGS = {
    "QH": ["QH", "qh", "Q♥", "q ♥", "♥Q", "Q♡", "Q♥️", "Q❤️", "queen of hearts", " Queen Of Hearts. ",
           "ＱＨ", "Д♥", "дама червей", "D♥", "čirvų dama", "\ufeffQH", "'QH'", "🂽"],
    "10S": ["10S", "TS", "10 ♠", "T♠", "♠10", "ten of spades", "10п"],
    "AS": ["AS", "Т♠", "А♠", "туз пик", "pikų tūzas"],
    "AC": ["AC", "ac", "ace of clubs", "АС"],
    "JD": ["JD", "В♦", "V♦", "jack of diamonds"],
    "JK": ["JK", "joker", "🃏", "Джокер"],
}  # fmt: skip


@pytest.mark.parametrize(("code", "text"), [(c, t) for c in SPELLINGS for t in SPELLINGS[c]])
def test_a_card(code, text):
    assert read_card(text) == read_move(text) == code


@pytest.mark.parametrize(
    "text",
    ["KS QH 3D", "ks, qh, 3d", "K♠;Q♥;3♦", "KS\r\n\r\nQH\n3D\n", "KS\u00a0QH\u00a03D", "KS\tQH\t3D",
     "♠K ♥Q ♦3", "K ♠ Q ♥ 3 ♦", "KS-QH-3D", "KSQH3D", "['KS', 'QH', '3D']", ["KS", "q♥ 3d"],
     "king of spades, queen of hearts and three of diamonds"],
)  # fmt: skip
def test_a_hand(text):
    assert read_cards(text) == ("KS", "QH", "3D")


@pytest.mark.parametrize(
    ("code", "texts"),
    [
        ("QH-3", ["QH-3", "QH -3", "Q♥ −3", "qh – 3", "QH (-3)"]),
        ("QH>S", ["QH>S", "Q♥ → ♠", "qh spades", "QH -> s", "queen of hearts, spades", "QH S"]),
        (">S", [">S", "spades", "♠"]),
        ("draw", ["draw", " Draw "]),
    ],
)
def test_a_move(code, texts):
    assert {read_move(text) for text in texts} == {code}


def test_a_list_of_played_cards():
    assert read_moves("10S Q♥ −3 7D+7 QC>S qd spades") == ("10S", "QH-3", "7D+7", "QC>S", "QD>S")
    assert read_moves("♥Q ♠K QD-3D") == ("QH", "KS", "QD", "3D")


def test_a_latin_t_is_never_the_wrong_card():
    assert read_card("T♠", language="lt") == "AS"
    for text, language in [("T♠ Д♥", "en"), ("T♠ V♥", "en"), ("T pikų", "en"), ("T♠", "ru")]:
        with pytest.raises(ValueError, match="Write 10 or A"):
            read_cards(text, language)


@pytest.mark.parametrize("text", ["Q", "1S", "11S", "QX", "KS 7", "HQ", "QH-3", "x" * 20_000])
def test_what_is_no_card_is_refused(text):
    with pytest.raises(ValueError, match=r"Cannot read|too long"):
        read_cards(text)


@given(
    st.lists(st.sampled_from(pack(52, jokers=1))),
    st.sampled_from([" ", ",", ";\n", "\u00a0"]),
    st.booleans(),
)
def test_any_hand_reads_back(cards, between, signs):
    text = between.join(card.label if signs else card.lower() for card in cards)
    assert read_cards(text) == tuple(cards)


@given(st.text() | st.text("AKQJT1079SHDC♠♥>+-−, drawТД"))
def test_any_text_is_read_or_refused_in_our_own_words(text):
    for read, kind in [(read_card, Card), (read_move, Move), (read_suit, str), (read_moves, tuple)]:
        try:
            assert isinstance(read(text), kind)
        except ValueError as error:
            assert "Write" in str(error) or "A move is" in str(error)


def test_a_suit_after_a_joker_is_a_move_of_its_own():
    assert read_moves("5S JK >H") == ("5S", "JK", ">H")
    assert read_moves("QD >H JK>S") == ("QD>H", "JK>S")
