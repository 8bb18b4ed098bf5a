from base64 import b64encode

from cardgames.analysis.result_lines import result_line
from cardgames.classroom.pooling_box import PoolingBox
from cardgames.classroom.work import Work, work_line


def view(text, **settings):
    box = PoolingBox(text)
    return box.reply(box.opening | settings)


def test_a_choice_never_falls_on_another_line_after_an_edit():
    choices = {view("Owl: 7 of 30\nFox: I got 9 of 30")["lines"][1]["key"]: True}
    assert view("Owl: 7 of 30\nFox: I got 9 of 30", choices=choices)["lines"][1]["problem"] == ""
    assert view("Owl: 7 of 30\nElk: on part 5 of 6", choices=choices)["lines"][1]["problem"]


def test_a_menu_chooses_among_questions():
    text = "\n".join(result_line(one, 7, 30) for one in ("A king", "A king", "A king or queen"))
    assert [topic for topic, _ in view(text)["topics"]] == ["A king", "A king or queen"]
    assert [bool(line["problem"]) for line in view(text, about="A king or queen")["lines"]] == [
        1,
        1,
        0,
    ]


def test_a_bad_exact_value_or_file_is_named_and_the_pool_stays():
    shown = view("7 of 30", exact="lots")
    assert shown["problem"].startswith("The exact value: ") and "'lots'" in shown["problem"]
    assert shown["pooled"] == 1
    box, sent = PoolingBox(), []
    box.send = sent.append
    box._receive(box, {"id": 1, "request": {"file": b64encode(bytes(range(256)) * 9)}}, [])
    assert sent[0]["reply"]["problem"].startswith("This file is not text.")


def test_text_that_looks_like_a_files_name_opens_no_file(tmp_path):
    (tmp_path / "a.csv").write_text("7 of 30", encoding="utf-8")
    assert view(str(tmp_path / "a.csv"))["pooled"] == 0


def test_the_teacher_can_leave_out_any_count():
    work = Work("Elk", "05-counting", owner="e").with_result(result_line("A king", 5, 30))
    text = f"Owl: 7 of 30\n{result_line('A king', 9, 30)}\n{work_line(work)}"
    for at, line in enumerate(view(text)["lines"]):
        after = view(text, choices={line["key"]: False})
        assert (after["pooled"], after["lines"][at]["problem"]) == (2, "You left it out.")
        assert view(text, choices={line["key"]: True})["pooled"] == 3
