"""The sentences of 101 and its relatives."""

from cardgames.language import Text

NO_MATCH = Text("{card} matches neither the suit nor the rank of {top}.", rule="H2")
NOT_NAMED = Text("The suit named is {suit}, so {card} does not fit.")
MUST_OPEN = Text("The dealer must open with the last card dealt: {card}.", rule="H1")
NOTHING_TO_DRAW = Text("There is no card left to draw, so the player must pass.", rule="H4")

OPENS = Text("{seat} opens with {card}.")
NAMES = Text("The suit named is {suit}.")
STUCK = Text("{seat} has no card that fits and draws one.")
TURN_MOVES_ON = Text("It does not fit, so the turn moves on.", rule="H3")
PASSES = Text("{seat} has no card that fits and nothing to draw, and passes.", rule="H4")
RENEWED = Text("The cards under the top card are shuffled into a new stock.", rule="H4")
DRAWS = Text("{seat} draws {n} card.", "{seat} draws {n} cards.")
DRAW_STOPS_SHORT = Text("No more cards are left to draw.", rule="H4")
MISSES = Text("{seat} misses a turn.")
AGAIN = Text("{seat} takes another turn.")
MUST_COVER = Text("{seat} must cover it.")
GOES_OUT = Text("{seat} has no cards left.", rule="H12")
STALEMATE = Text(
    "The stock has been renewed {n} time: stalemate.",
    "The stock has been renewed {n} times: stalemate.",
    rule="H16",
)

COVER_NOTE = Text("Cover it with a card that fits")
COVER_ANY_NOTE = Text("Cover it with any card")
LEFT_IN_HAND = Text("Left in hand")
BONUS = Text("Going out")

DRAW = Text("When stuck, draw")
DRAW_CHOICES = {"until": Text("until a card fits"), "one": Text("one card")}

NEXT_ANSWERS = Text("Next player can answer")
DRAWS_EXPECTED = Text("Draws to expect")
SHEDS = Text("Points shed")

MAKES_DRAW = Text(
    "{card} makes the next player draw {n} card.", "{card} makes the next player draw {n} cards."
)
KEEPS_TURN = Text(
    "{card} sheds {n} point and keeps the turn.", "{card} sheds {n} points and keeps the turn."
)
NAMES_OWN = Text(
    "{card} names {suit}, of which you hold {n} more card.",
    "{card} names {suit}, of which you hold {n} more cards.",
)
SAVES_WILD = Text(
    "{card} sheds {n} point and saves {wild}, which fits on anything.",
    "{card} sheds {n} points and saves {wild}, which fits on anything.",
)
SHEDS_AND_LEAVES = Text(
    "{card} sheds {n} point, and {fitting} of the {unseen} cards that you cannot see fit on it.",
    "{card} sheds {n} points, and {fitting} of the {unseen} cards that you cannot see fit on it.",
)
