"""The teacher's page as a teacher uses it: pasting, uploading, answering menus and projecting."""

from pathlib import Path

from playwright.sync_api import expect

from cardgames.classroom.work import Work, work_line

TEACHER = Path(__file__).parents[2] / "notebooks" / "teacher.ipynb"


def press(box, name):
    box.get_by_role("button", name=name, exact=True).click()


def upload(box, content):
    with box.page.expect_file_chooser() as chooser:
        press(box, "Add a file")
    chooser.value.set_files({"name": "a.csv", "mimeType": "text/csv", "buffer": content})


def test_a_teacher_sees_the_class_and_pools_without_code(open_page, serious_violations):
    teacher = open_page(copy_of=TEACHER, width=360, height=700)
    page = teacher.page
    teacher.go_to("See the class")
    box = page.get_by_role("region", name="Inbox")
    press(box, "Try a made-up class")
    expect(box).to_contain_text("30 students handed in")
    expect(box.locator("article").first).to_contain_text("Go over this first")
    assert serious_violations(page, ".cg-inbox") == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    with page.expect_download() as download:
        press(box, "Download the mark book")
    assert len(Path(download.value.path()).read_text("utf-8-sig").splitlines()) == 31

    press(box, "Projector view")
    press(box, "Counts")
    expect(box).to_contain_text("The exact value, 28.6%")
    assert "Otter" not in box.inner_html()
    teacher.reload()
    expect(box).to_contain_text("30 results pooled")
    assert "Otter" not in box.inner_html()

    press(box, "Leave the projector view")
    press(box, "Clear")
    text = box.get_by_role("textbox", name="What the class handed in")
    text.fill("\n".join(work_line(Work("Owl", "05-counting", owner=id_)) for id_ in "ab"))
    expect(box).to_contain_text("2 students handed in")
    press(box, "Join: they are one student")
    expect(box).to_contain_text("1 student handed in")
    press(box, "Separate")
    expect(box).to_contain_text("2 students handed in")

    text.fill("Owl: 7 of 30\n<b>$Fox$</b>: I got 9 of 30")
    expect(box).to_contain_text("1 result pooled")
    press(box, "Count 9 of 30")
    expect(box).to_contain_text("<b>$Fox$</b> 9 of 30")
    press(box, "Leave out Owl")
    expect(box).to_contain_text("1 result pooled")

    press(box, "Clear")
    upload(box, "Score;Да\r\n1 / 1;7\r\n".encode("utf-16"))
    expect(box).to_contain_text("Which of the columns")
    box.get_by_role("combobox", name="Да").select_option("hits")
    box.get_by_role("textbox", name="Trials of everyone").press_sequentially("30", delay=400)
    expect(box).to_contain_text("n = 30")
    # The same form, downloaded again later, takes the place of the first.
    upload(box, "Score;Да\r\n1 / 1;7\r\n0 / 1;9\r\n".encode())
    expect(box).to_contain_text("2 results pooled: 26.7%")
    assert serious_violations(page, ".cg-inbox") == []

    teacher.go_to("A link for the class")
    box = page.get_by_role("region", name="A link for the class")
    box.get_by_role("combobox", name="Lesson").select_option("05-counting")
    box.get_by_role("textbox", name="Class code").press_sequentially("tiger")
    box.get_by_role("textbox", name="Address").fill("http://school.test/cards")
    expect(box).to_contain_text("http://school.test/cards/05-counting.html?code=tiger")
    expect(box.get_by_role("img", name="QR code")).to_be_visible()

    teacher.go_to("Hand-outs")
    box = page.get_by_role("region", name="Hand-outs")
    box.get_by_role("combobox", name="What to print").select_option("worksheet")
    box.get_by_role("combobox", name="Versions").select_option("2")
    sheet = box.frame_locator("iframe").locator("body")
    expect(sheet).to_contain_text("version B")
    listen = "frame => { frame.contentWindow.print = () => (window.printed = true) }"
    box.locator("iframe").evaluate(listen)
    press(box, "Print")
    assert page.evaluate("window.printed")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert teacher.errors == []


def test_rerunning_a_cell_lets_go_of_its_box(open_notebook):
    notebook = open_notebook("from cardgames.classroom.pooling_box import PoolingBox\nPoolingBox()")
    count = "import ipywidgets; print(len(ipywidgets.widgets.widget._instances))"
    before = notebook.python(count)
    notebook.run(0)
    assert notebook.python(count) == before


def test_a_box_never_takes_the_exact_value_of_another(open_notebook):
    imports = "from cardgames.classroom.pooling_box import PoolingBox\n"
    exacts = {"1/4": "25.0%", "1/5": "20.0%"}
    notebook = open_notebook(*(f"{imports}PoolingBox('7 of 30', {one!r})" for one in exacts))
    for box, shown in enumerate(exacts.values()):
        expect(notebook.page.locator(".cg-inbox").nth(box)).to_contain_text(f"value, {shown}")
