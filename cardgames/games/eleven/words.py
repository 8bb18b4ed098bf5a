"""Eleven and a Half's sentences."""

from cardgames.language import Text

TITLE = Text("Eleven and a Half")

TOO_HIGH = Text("{card} would take the total from {total} to {after}, above 12.", rule="E3")
TAKE_TOO_SOON = Text("A player takes the trick only when everyone in a row has drawn.", rule="E6")
MUST_TAKE = Text("Everyone has drawn and still no card fits: take the trick.", rule="E6")
STOCK_IS_EMPTY = Text("No card fits and the stock is empty, so the player must pass.", rule="E7")
ONLY_PLAY_OR_PASS = Text("In the last round a player may only play a card or pass.", rule="E8")
MUST_NAME = Text("Play has stopped. The joker's player must now name trumps.", rule="E14")
NO_NAMING = Text("Trumps are named only after play stops on a joker.", rule="E14")

TRUMPS_ARE = Text("Trumps are {suit}: they cost double.")
NO_TRUMPS = Text("There are no trumps.")
STUCK = Text("{seat} has no card that fits and draws one.", rule="E5")
TAKES = Text(
    "{seat} takes the trick, worth {n} point.",
    "{seat} takes the trick, worth {n} points.",
    rule="E4",
)
ALL_STUCK = Text("Everyone has drawn, and {seat} still has no card that fits.", rule="E6")
NOTHING_TO_DRAW = Text("{seat} has no card that fits and nothing to draw.", rule="E7")
GOES_OUT = Text("That was the last card in the hand.", rule="E7")
LAST_ROUND_BEGINS = Text("Each other player may now play one card or pass.", rule="E8")
PASSES = Text("{seat} passes.", rule="E8")
STOPS_AT_ONCE = Text("Play stops at once.", rule="E9")
TO_NAME = Text("The last card was a joker, so {seat} names trumps.", rule="E14")

TRUMPS_NOTE = Text("Trumps: {suit}")
TRUMPS_LATER = Text("The last card will show trumps")
LAST_ROUND = Text("Last round")
TRICK_COSTS = Text("Trick: {n} point", "Trick: {n} points")
TRICK = Text("Trick {number}", rule="E10")
TRUMPS_AGAIN = Text("Trumps count a second time")

JOKERS = Text("Jokers")
TRUMPS = Text("Trumps")
TRUMP_CHOICES = {None: Text("none"), "first": Text("first card"), "last": Text("last card")}
JOKER_NAMES = Text("A last joker names trumps")
ACE_COSTS = Text("An ace costs")

WORTH = Text("Trick is worth")
NEXT_STUCK = Text("Next player is stuck")
NEXT_FORCED = Text("Next player must make 12")

PASSING_IS_SAFE = Text("Passing leaves the cards on the table, where they cost you nothing.")
NAMING_MERIT = Text("Trumps cost double, and naming {suit} adds the least to your own tricks.")
TAKES_NOW = Text(
    "{card} takes the trick now, while it is worth {n} point.",
    "{card} takes the trick now, while it is worth {n} points.",
)
STAYS_UNDER = Text("{card} stays under 12, while {other} would take the trick.")
LEAVES = Text(
    "{card} makes {total}, where {fitting} of the {unseen} cards that you cannot see fit."
)
KEEPS = Text("{card} makes {total} and keeps {kept}, which fits on higher totals.")
