"""The one widget of a table: it passes clicks to its Host, and the Host's frames to the browser."""

import json
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict

from cardgames.cards import pack
from cardgames.display import faces, pictures
from cardgames.display.reruns import close_on_rerun
from cardgames.display.still import Still
from cardgames.display.table import frames
from cardgames.display.table.host import Host, failure
from cardgames.engine.deal import Deal
from cardgames.engine.match import Match
from cardgames.engine.view import View


def _joined(*names: str) -> str:
    folder = Path(__file__).parent / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def _faces() -> str:
    described = {
        "box": f"0 0 {faces.WIDTH} {faces.HEIGHT}",
        "outlines": {
            name: [round(side, 3) for point in points for side in point]
            for name, points in faces.OUTLINES.items()
        },
        "cards": {card: faces.face(card) for card in pack(jokers=1)},
    }
    return f"const FACES = {json.dumps(described, separators=(',', ':'))};\n"


class Table(Still, AnyWidget):  # type: ignore[misc]
    """A card table in a notebook. `.deal` and `.match` are what is being played at it."""

    # A widget's module is loaded from text, where it can import no neighbour.
    _esm = _faces() + _joined("dom.js", "cards.js", "felt.js", "panels.js", "motion.js", "table.js")
    _css = _joined("panels.css", "cards.css", "felt.css", "projector.css")
    page = Dict().tag(sync=True)
    frame = Dict().tag(sync=True)

    def __init__(self, host: Host, is_seeded: bool) -> None:
        self.host = host
        # Without a seed the cards differ on every run, so only the game is left in the notebook.
        self._is_seeded = is_seeded
        super().__init__(page=frames.page(host), frame=frames.frame(host))
        self.on_msg(self._answer)
        close_on_rerun(self)

    @property
    def deal(self) -> Deal:
        """The deal on the table."""
        return self.host.sitting.deal

    @property
    def match(self) -> Match | None:
        """The match, or None at a prepared position."""
        return self.host.sitting.match

    def _answer(self, _: object, request: dict[str, Any], __: object) -> None:
        wishes, match = self.host.wishes, self.match
        self.host.act(request["action"], request["value"], request["token"])
        with self.hold_sync():
            try:
                frame = frames.frame(self.host)
                if self.host.wishes is not wishes or self.match is not match:
                    self.page = frames.page(self.host)
            except (Exception, KeyboardInterrupt) as error:  # a student's rule can raise anywhere
                frame = self.frame | frames.reply(self.host, failure(error)) | {"wait": None}
            self.frame = frame

    def still_text(self) -> str:
        deal, own = self.host.sitting.shown, self._own_view()
        if not self._is_seeded:
            return f"Card table of {deal.game!r}"
        return f"Card table of {deal.game!r}: {own!r}" if own else f"Card table: {deal!r}"

    def still_picture(self) -> bytes:
        deal, own = self.host.sitting.shown, self._own_view()
        if not self._is_seeded:
            return pictures.game_picture(deal.game)
        names = self.host.wishes.seat_names(deal.game.players)
        return pictures.table_picture(deal, own, names, "This is a picture. Run the cell to play.")

    def _own_view(self) -> View | None:
        sitting, near = self.host.sitting, self.host.sitting.near
        return sitting.shown.view(near) if near is not None and near in sitting.open_seats else None
