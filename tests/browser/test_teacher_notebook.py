"""What a teacher does in their notebook that nbval does not: pasting, clicking and writing."""

import shutil
from pathlib import Path

import nbformat
from playwright.sync_api import expect

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def test_pooling_resuming_and_writing_the_hand_outs(lab, open_notebook):
    shutil.copytree(NOTEBOOKS / "example-bots", lab.folder / "example-bots")
    notebook = open_notebook(copy_of=NOTEBOOKS / "teacher.ipynb")
    cells = {cell.id: cell for cell in nbformat.read(notebook.path, as_version=4).cells}
    box, table, lithuanian = (
        notebook.output([*cells].index(name)) for name in ("box", "projected", "lithuanian")
    )

    box.locator("textarea").fill("Ona: 7 of 30\nJonas: 9/30")
    box.get_by_role("button", name="Pool").click()
    expect(box).to_contain_text("The exact value, 28.6%, is inside the interval.")

    table.get_by_role("button", name="Save", exact=True).click()
    table.locator("input[name=line]").fill(notebook.python("print(line)"))
    table.get_by_role("button", name="Resume", exact=True).click()
    expect(table).to_contain_text("Deal 2")

    lithuanian.get_by_role("button", name="Taisyklės").click()
    expect(lithuanian).to_contain_text("K♠: kitas žaidėjas traukia 6 kortas")
    expect(lithuanian).to_contain_text("mašininis vertimas")

    assert not (lab.folder / "hand-outs").exists()
    written = notebook.python(cells["write"].source.replace("= False", "= True")).splitlines()
    assert "draws 6 cards" in (lab.folder / written[0]).read_text(encoding="utf-8")
    assert notebook.errors == []
