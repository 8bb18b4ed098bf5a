"""Obstacle Race's sentences."""

from cardgames.language import Text

TITLE = Text("Obstacle Race")

LEFT_OVER = Text("Left over and turned up: {cards}. The total starts at {total}.", rule="O1")
LANDS = Text("That lands on an obstacle.", rule="O3")
JUMPS = Text(
    "That jumps the obstacle at {obstacles}.", "That jumps the obstacles at {obstacles}.", rule="O4"
)
FINISHES = Text("That is exactly the finish.", rule="O5")
OVERSHOOTS = Text("That goes past the finish.", rule="O5")
GAINS = Text("{seat} gains {n} point.", "{seat} gains {n} points.")
LOSES = Text("{seat} loses {n} point.", "{seat} loses {n} points.")
REACHES_TARGET = Text("{seat} has reached the target of {target}, so the deal stops.", rule="O6")

FROM_TO = Text("From {before} to {after}")

OBSTACLES = Text("Obstacles")
BACKWARD_JUMPS = Text("Jumps going down count")
PENALTIES_COUNT = Text("Penalties count")

SCORES_NOW = Text("Scores now")
NEXT_CAN_LAND = Text("Next player can land")
NEXT_MUST_JUMP = Text("Next player must jump")

SCORES = Text(
    "{move} makes {total} and gains {n} point.", "{move} makes {total} and gains {n} points."
)
AVOIDS = Text("{move} makes {total} and loses less than {other} would.")
KEEPS = Text("{move} makes {total} and keeps {kept}, a short step, for later.")
MAKES = Text("{move} makes {total}, which is {distance} short of {goal}.")
ENDS = Text("{move} makes {total} and ends the deal.")
