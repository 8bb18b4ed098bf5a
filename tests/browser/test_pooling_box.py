from playwright.sync_api import expect

CELL = 'from cardgames.classroom.pooling_box import PoolingBox\nPoolingBox(exact="2/7")'


def test_a_teacher_pastes_then_uploads_twice(open_notebook, serious_violations):
    notebook = open_notebook(CELL)
    box = notebook.output(0)
    box.get_by_label("Results").fill("Ona: 7 of 30\n<b>$late$</b>")
    box.get_by_role("button", name="Pool").click()
    answer = box.get_by_role("status")
    expect(answer).to_contain_text("1 result pooled")
    for name, pooled in [("Jonas", 2), ("Rūta", 3)]:
        with notebook.page.expect_file_chooser() as chooser:
            box.get_by_role("button", name="Add a file").click()
        content = f"name;hits;n\r\n{name};9;30\r\n".encode()
        chooser.value.set_files({"name": "a.csv", "mimeType": "text/csv", "buffer": content})
        expect(answer).to_contain_text(f"{pooled} results pooled")
    expect(answer).to_contain_text("Left out line 2: <b>$late$</b>")
    expect(box.locator("img")).to_be_visible()
    assert serious_violations(notebook.page, ".jp-OutputArea") == []
