"""Every puzzle of the course can be solved, and can be failed, and soon says which."""

import re
from pathlib import Path

import nbformat
import pytest

import cardgames

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
WITH_PUZZLES = [path for path in NOTEBOOKS if "goal=" in path.read_text("utf-8")]
# Imports, variants, named cards and the tables themselves. The other cells are slow.
SETS_A_PUZZLE = r"^from |^class |^\w+ = read_cards\(|\.position\(|\bgoal="
MOST_MOVES_TO_WAIT = 8


def outcomes(table, moves=()):
    """How each way of playing on from `moves` ends. The bots answer as they do for a student."""
    controller = table.controller
    controller.act("next", None, controller.token)
    for move in moves:
        controller.act("move", move, controller.token)
        for _ in range(MOST_MOVES_TO_WAIT):
            if controller.state.bot_is_due and not controller.outcome:
                controller.act("bot", None, controller.token)
        assert controller.outcome or not controller.state.bot_is_due, (controller.task.name, moves)
        assert controller.message is None
    if controller.outcome:
        return {controller.outcome}
    return set().union(*(outcomes(table, (*moves, move)) for move in table.deal.legal_moves))


@pytest.mark.parametrize("path", WITH_PUZZLES, ids=lambda path: path.stem)
def test_a_goal_can_be_reached_and_missed(path, monkeypatch):
    play, found, names = cardgames.play, {}, {"__name__": "__main__"}

    def play_every_way(*start, **options):
        if "goal" in options:
            found[options["task"]] = outcomes(play(*start, **options))

    monkeypatch.setattr(cardgames, "play", play_every_way)
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code" and re.search(SETS_A_PUZZLE, cell.source, re.M):
            exec(cell.source, names)
    assert found
    assert found == {task: {"done", "failed"} for task in found}
