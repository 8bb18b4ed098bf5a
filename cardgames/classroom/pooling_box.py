"""A form in which a teacher pastes or uploads the class's results."""

from html import escape

from ipywidgets import HTML, Button, FileUpload, HBox, Text, Textarea, VBox

from cardgames import checks
from cardgames.analysis.typed import read_probability
from cardgames.classroom.pooling import file_text, pool
from cardgames.display import charts
from cardgames.display.bundles import pictured
from cardgames.display.still import Still

INVITATION = "Paste the class's results or upload a CSV file, then press Pool."


class PoolingBox(Still, VBox):  # type: ignore[misc]
    """Pools what is pasted or uploaded into it. It opens with `text` and the `exact` value."""

    def __init__(self, text: str = "", exact: object = None) -> None:
        if exact is not None:
            read_probability(exact)
        self.pasted = Textarea(
            checks.instance("text", text, str, '"7 of 30"'),
            description="Results",
            placeholder="Owl: 7 of 30\nFox: 9/30",
            rows=8,
            layout={"width": "auto", "max_width": "50em"},
        )
        self.exact = Text(
            "" if exact is None else str(exact), description="Exact value", placeholder="3/13"
        )
        self.about = Text(description="About", placeholder="words of the question, if mixed")
        self.upload = FileUpload(description="Add a file", accept=".csv,.tsv,.txt", multiple=True)
        self.button = Button(description="Pool", button_style="primary")
        self.answer = HTML()
        rows = [[self.exact, self.about], [self.button, self.upload]]
        boxes = [HBox(row, layout={"flex_flow": "row wrap"}) for row in rows]
        super().__init__([self.pasted, *boxes, self.answer])
        self.button.on_click(self._pool)
        self.upload.observe(self._add_files, "value")
        self._pool()

    def still_text(self) -> str:
        return self._words

    def still_picture(self) -> bytes | None:
        return self._picture

    def _add_files(self, _: object) -> None:
        """Puts the files' text in the box, where a line that cannot be read can be put right."""
        files, self.upload.value = self.upload.value, ()
        for file in files:
            try:
                text = file_text(bytes(file["content"]))
            except ValueError as error:
                self._show(f"{file['name']}: {error}")
                return
            # Results with no names would otherwise count twice, with nothing to show it.
            text = "\n".join(text.splitlines())
            if f"\n{text}\n" not in f"\n{self.pasted.value}\n":
                self.pasted.value = f"{self.pasted.value}\n{text}".lstrip("\n")
            self._pool()

    def _pool(self, _: object = None) -> None:
        if not self.pasted.value.strip():
            self._show(INVITATION)
            return
        try:
            pooled = pool(
                self.pasted.value, self.exact.value.strip() or None, about=self.about.value
            )
            self._show(repr(pooled), pooled.chart)
        except ValueError as error:
            self._show(str(error))

    def _show(self, words: str, chart: charts.Chart | None = None) -> None:
        self._words, self._picture = words, charts.png(chart) if chart else None
        image = ""
        if chart:
            source = f"data:image/png;base64,{pictured(chart, self._picture)['image/png']}"
            style = "width: 100%; max-width: 50em"
            image = f'<img src="{source}" alt="{escape(chart.note)}" style="{style}">'
        # The classes keep MathJax from taking "$" in a name for a formula.
        self.answer.value = (
            f'{image}<div role="status" class="tex2jax_ignore mathjax_ignore" style="white-space: '
            f'pre-wrap; overflow-wrap: anywhere; line-height: 1.5">{escape(words)}</div>'
        )
