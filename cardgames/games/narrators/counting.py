"""What is said and shown about Fifty-One and Obstacle Race."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from numpy.typing import NDArray

from cardgames.cards import Cards, Move
from cardgames.engine import Layout, Moves, Narrator, Position, Step, rules, words
from cardgames.engine.narrator import Meter, Option, RuleNumbers, Scene
from cardgames.engine.words import signed
from cardgames.games.tables import by_step
from cardgames.language import Text, joined, verbatim

if TYPE_CHECKING:
    from cardgames.games.counting import Count, Counting, FiftyOne  # noqa: F401
    from cardgames.games.obstacle import ObstacleRace  # noqa: F401

DRAW_FIRST = Text("A turn begins with drawing a card.", rule="F2")
NOW_PLAY = Text("There is nothing more to draw in this turn. Play a card.", rule="F2")
LOSES = Text("{seat} has reached {finish} and loses the deal.", rule="F3")
AIM = Text("Add cards to a shared total, and do not be the one who takes it to {finish}.")
STARTS = Text("Turn up its top card to start the total.")
LOSING = Text("Take the total to {finish} or more and you lose the deal: one penalty point.")

C = TypeVar("C", bound="Counting[Any]")


class CountingNarrator(Narrator[C]):
    """Puts into words a game in which every card moves a total."""

    def read_position(self, state: Any, cards: Layout, typed: Position) -> None:
        """Add up the cards on the table, unless the total is given."""
        if typed.named:
            raise ValueError(f"{self.game.title} has no named suit. Leave named= out.")
        total = typed.total
        if total is None:
            if typed.gone:
                raise ValueError("With gone=, give the total as well, as in total=52.")
            for move in typed.table:
                if move.card and move not in self.game.numbering.of_move:
                    ways = " or ".join(self.game.choices(move.card))
                    raise ValueError(f"Say how {move!r} was played, {ways}, or give total=.")
            total = sum(map(self.game.amount, typed.table))
        checked = rules.in_units(total, self.game.lowest, self.game.finish - 1)
        if checked is None:
            raise ValueError(
                f"In a deal that is still on, the total is a whole number from {self.game.lowest} "
                f"to {self.game.finish - 1}, not {total!r}."
            )
        state.total[0] = checked


class FiftyOneNarrator(CountingNarrator["FiftyOne"]):
    """The rules F1-F3, put into words."""

    cites = RuleNumbers(turn="F2", choice="F2", end="F3", match="F3", turn_up="F1")

    def read_position(self, state: Any, cards: Layout, typed: Position) -> None:
        """The typed hand includes this turn's draw."""
        super().read_position(state, cards, typed)
        state.has_drawn[0] = True

    def tell_start(self, state: Any, table: Cards) -> Iterator[Text]:
        yield words.TURNS_UP(card=table[0], total=state.total.item()).under("F1")

    def tell(self, step: Step) -> Iterator[Text]:
        total, finish = step.after.total.item(), self.game.finish
        sentence = words.PLAYS_TO if step.move.card else words.DRAWS
        yield sentence(seat=step.seat, card=step.move, total=total).under("F2")
        if step.after.over[0]:
            yield LOSES(seat=step.seat, finish=finish) if total >= finish else words.RUNS_OUT

    def objection(self, state: Any, move: Move, legal: tuple[Move, ...]) -> Text | None:
        return DRAW_FIRST if "draw" in legal else NOW_PLAY

    def label_step(self, step: Step, number: int) -> tuple[Text, Cards]:
        return Text("Reaching {finish}", rule="F3")(finish=self.game.finish), step.card

    def sheet_lines(self) -> Iterator[Text]:
        game, start = self.game, (words.STOCK, STARTS, words.TURNED_UP, words.LEFT_LEADS)
        adds = Text(
            "In turn, draw a card while the stock lasts, then play any card and say the new total. "
            "Cards add: {values}."
        )(values=words.value_list(game.numbering.of_card, game.amounts))
        yield AIM(finish=game.finish)
        yield joined(*words.dealing(game), *start).under("F1")
        yield joined(adds, words.BELOW_ZERO if game.lowest else None).under("F2")
        match = *self.dealer_lines(), *self.match_lines()
        yield joined(LOSING(finish=game.finish), *match).under("F3")


TURNED_UP = Text("Left over and turned up: {cards}. The total starts at {total}.", rule="O1")
JUMPS = Text(
    "That jumps the obstacle at {obstacles}.", "That jumps the obstacles at {obstacles}.", rule="O4"
)
FINISHES = Text("That is exactly the finish.", rule="O5")
OVERSHOOTS = Text("That goes past the finish.", rule="O5")
REACHES_TARGET = Text("{seat} has reached the target of {target}, so the deal stops.", rule="O6")
FROM_TO = Text("From {before} to {after}")
RACE = Text("Race a shared total to {finish}. Land on the obstacles, and try not to jump them.")
LEFT_OVER = Text(
    "Turn up the {n} card left over: it starts the total and scores nothing.",
    "Turn up the {n} cards left over: their sum starts the total and scores nothing.",
)
ANY_CARD = Text("In turn, play any card and say the new total. Cards add: {values}.")
OBSTACLES = Text("The obstacles: {obstacles}.")
LANDING = Text("Landing exactly on one scores {points}, every time, going up or down.")
JUMPING = Text("Each obstacle that your card jumps over scores {points}. Leaving one is no jump.")
JUMPS_ARE_FREE = Text("Jumping over an obstacle costs nothing.")
ONLY_UP = Text("Jumps going down are free.")
FINISH = Text("Exactly {finish} wins the deal, and going above it ends the deal too.")
FINISH_POINTS = Text("Making exactly {finish} scores {exactly}, and going above it {above}.")
ENOUGH = Text("{seat} has a total that ends the match, so the deal stops.", rule="O6")
STOPS_AT_ONCE = Text("A deal stops as soon as a card gives its player a total that ends the match.")
TARGET = Text(
    "The first player to reach {n} point wins the match at once, even in the middle of a deal.",
    "The first player to reach {n} points wins the match at once, even in the middle of a deal.",
)


class ObstacleNarrator(CountingNarrator["ObstacleRace"]):
    """The rules O1-O6, put into words."""

    cites = RuleNumbers(turn="O2", choice="O2", end="O5", match="O6", turn_up="O1")
    option_labels: ClassVar = {
        "backward_jumps": Text("Jumps going down count"),
        "penalties_count": Text("Penalties count"),
    }

    def house_rules(self) -> tuple[Option, ...]:
        german = 55, 66, 77, 88, 99, 111
        tracks = {t: verbatim(t) for t in (type(self.game).obstacles, german, self.game.obstacles)}
        return Option("obstacles", Text("Obstacles"), tracks), *super().house_rules()

    def counts(self, before: Count, move: Moves, after: Count) -> dict[str, NDArray[Any]]:
        counts = {name: table[before.total, move] for name, table in self._counts.items()}
        return super().counts(before, move, after) | counts

    def read_position(self, state: Count, cards: Layout, typed: Position) -> None:
        """There is no stock: the cards in no hand were played earlier, unseen."""
        super().read_position(state, cards, typed)
        cards.top += cards.stock_size()

    def scene(self, state: Count) -> Scene:
        track = Meter(state.total.item(), self.game.finish, tuple(self.game.obstacles))
        return Scene(track, has_stock=False)

    def tell_start(self, state: Count, table: Cards) -> Iterator[Text]:
        if table:
            yield TURNED_UP(cards=table, total=state.total.item())

    def tell(self, step: Step) -> Iterator[Text]:
        seat, before, after = step.seat, step.before.total.item(), step.after.total.item()
        yield words.PLAYS_TO(seat=seat, card=step.move, total=after).under("O2")
        if jumped := self.game.jumped(before, after):
            yield JUMPS(obstacles=jumped, n=len(jumped))
        if after in self.game.obstacles:
            yield Text("That lands on an obstacle.", rule="O3")
        if after >= self.game.finish:
            yield FINISHES if after == self.game.finish else OVERSHOOTS
        yield from self.tell_points(step)
        if self.game.would_end_match(step.after.match_total(step.before.turn))[0]:
            reason = ENOUGH if self.game.has_own_match_rules else REACHES_TARGET
            yield reason(seat=seat, target=self.game.target)
        elif step.after.over[0] and after < self.game.finish:
            yield words.RUNS_OUT

    def label_step(self, step: Step, number: int) -> tuple[Text, Cards]:
        return FROM_TO(before=step.before.total.item(), after=step.after.total.item()), step.card

    def sheet_lines(self) -> Iterator[Text]:
        game, left_over = self.game, len(self.game.pack) % self.game.players
        opening = (LEFT_OVER(n=left_over), words.TURNED_UP) if left_over else ()
        values = words.value_list(game.numbering.of_card, game.amounts)
        yield RACE(finish=game.finish)
        yield joined(*words.dealing(game), *opening, words.LEFT_LEADS).under("O1")
        yield joined(ANY_CARD(values=values), words.BELOW_ZERO if game.lowest else None).under("O2")
        yield from self._scoring_lines()
        ending = [TARGET(n=game.target), *self.total_lines()]
        if game.has_own_match_rules or not game.highest_wins:
            ending = [*self.match_lines(), STOPS_AT_ONCE]
        yield joined(*ending, *self.dealer_lines()).under("O6")

    def _scoring_lines(self) -> Iterator[Text]:
        """O3-O5 as they are in the standard game, each with any change that a student has made."""
        game, adds = self.game, sorted(set(self.game.adds.tolist()))
        steps = [(total, total + add) for total in game.totals_in_play for add in adds]
        by_rule: dict[str, list[tuple[int, int]]] = {"O3": [], "O4": [], "O5": []}
        for before, after in sorted(steps, key=lambda step: step[0] < 0):
            rule = "O5" if after >= game.finish else "O4" if game.jumped(before, after) else "O3"
            by_rule[rule].append((before, after))
        changes = {rule: self.change("points", by_rule[rule], _score_in_words) for rule in by_rule}

        landing, jumping = [Text("There are no obstacles.")], []
        if game.obstacles:
            landing = [OBSTACLES(obstacles=game.obstacles), LANDING(points="+1")]
            ways = Text("Jumps going down count too.") if game.backward_jumps else ONLY_UP
            jumping = [JUMPING(points=-1), ways] if game.penalties_count else [JUMPS_ARE_FREE]
        yield joined(*landing, changes["O3"]).under("O3")
        jumping += filter(None, [self.change("jumped", steps, _jumps_in_words), changes["O4"]])
        if jumping:
            yield joined(*jumping).under("O4")
        above = -3 if game.penalties_count else 0
        points = FINISH_POINTS(finish=game.finish, exactly="+3", above=above)
        yield joined(FINISH(finish=game.finish), points, changes["O5"]).under("O5")

    @cached_property
    def _counts(self) -> dict[str, rules.Grid]:
        game = self.game
        return {
            "points": game.points_table,
            "landings": by_step(game, lambda _, after: after in game.obstacles),
            "jumps": by_step(game, lambda before, after: len(game.jumped(before, after))),
        }


def _score_in_words(points: int, before: int, after: int) -> Text:
    sentence = Text("Going from {before} to {after} scores {points}.")
    return sentence(before=before, after=after, points=signed(points))


def _jumps_in_words(jumped: list[int], before: int, after: int) -> Text:
    sentence = Text(
        "Going from {before} to {after} counts as {n} jump.",
        "Going from {before} to {after} counts as {n} jumps.",
    )
    return sentence(before=before, after=after, n=len(jumped))
