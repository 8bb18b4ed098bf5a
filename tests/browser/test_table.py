"""The card table, played by clicking in real JupyterLab and on the play page."""

import re

import pytest
from playwright.sync_api import expect

from cardgames import GAMES, Match

SETUP = """from cardgames import *
from cardgames.display.table.preferences import PAUSES_MS
PAUSES_MS["quick"] = 0"""
POSITION = "ElevenAndAHalf().position('KS QH 9D 3C', '4C 5H', seed=1)"
COUNT_WIDGETS = "import ipywidgets; print(len(ipywidgets.widgets.widget._instances))"
# What a player would click next: a choice or an action, or else a card that fits.
NEXT_CLICK = ".cg-prompt button, .cg-held[data-fit=yes]"
# The left edge of a card, which its neighbour never covers.
EDGE = {"x": 10, "y": 30}


@pytest.fixture
def open_tables(open_notebook):
    """A function that gives a notebook and its tables, which the kernel knows as t1, t2, ..."""

    def open_(*arguments, **page):
        cells = [f"t{n} = play({given})\nt{n}" for n, given in enumerate(arguments, 1)]
        notebook = open_notebook(SETUP, *cells, **page)
        tables = [notebook.output(n).locator(".cg-table") for n in range(1, len(cells) + 1)]
        for table in tables:
            table.wait_for()
        return notebook, *tables

    return open_


def button(table, name):
    return table.get_by_role("button", name=name, exact=True)


def moves(notebook, table="t1"):
    return notebook.python(f"print(*(move for _, move in {table}.deal.history))").split()


def click(table, target):
    target.click(position=EDGE if target.get_attribute("class") == "cg-held" else None)
    expect(table).not_to_have_attribute("data-busy", "")


def finish_deal(table):
    while True:
        target = table.locator(NEXT_CLICK).first
        target.wait_for()
        if table.locator(".cg-replay").count():
            return
        click(table, target)


def test_a_whole_deal_of_each_game_is_played_by_clicking_and_replayed(open_notebook):
    # Short deals, in which the player still meets the game's draws, passes and choices.
    seeds = zip(GAMES, (117, 109, 73, 5, 25, 43), strict=True)
    cells = [
        f"t = play({kind.__name__}(target=999), {seed}, pace='quick')\nt" for kind, seed in seeds
    ]
    notebook = open_notebook(SETUP, *cells, run=False, reduced_motion="reduce")
    notebook.run(0)
    for cell in range(1, len(cells) + 1):
        notebook.run(cell)
        play_and_replay(notebook, notebook.output(cell).locator(".cg-table"))
        notebook.command("notebook:clear-all-cell-outputs")
    assert notebook.errors == []


def play_and_replay(notebook, table):
    table.scroll_into_view_if_needed()
    finish_deal(table)
    scores = notebook.python("print(*t.match.finished[0].scores)").replace("-", "−").split()
    expect(table.locator(".cg-sheet tbody tr").first.locator("td")).to_have_text(scores)

    table.get_by_role("slider").fill("0")
    dealt = notebook.python("print(*t.deal.steps[0].hands[1])").split()
    shown = table.locator("[data-seat='1'] [data-card]")
    expect(shown).to_have_count(len(dealt))
    expect(table.locator(".cg-replay")).to_contain_text("Before move 1 of")
    assert shown.evaluate_all("cards => cards.map(card => card.dataset.card)") == dealt
    button(table, "Forward").click()
    expect(table.locator(".cg-replay")).to_contain_text("Before move 2 of")
    button(table, "Next deal").click()
    expect(table.locator(".cg-title")).to_contain_text("Deal 2")


def test_refusals_choices_hints_and_two_tables_side_by_side(open_tables):
    race = "ObstacleRace().position('QH 7S', '10C', seed=1), people=4"
    notebook, eleven, race = open_tables(POSITION, race)
    button(eleven, "nine of diamonds, cannot be played").click()
    expect(eleven.get_by_role("alert")).to_contain_text("(E3)")
    expect(eleven.locator(".cg-odds tbody th")).to_have_text(["3♣", "Q♥", "K♠"])
    button(eleven, "More").click()
    button(eleven, "Hint").click()
    expect(eleven.locator(".cg-hint tbody small")).to_have_text([re.compile(r"\d–\d")] * 3)
    best = notebook.python("print(advise(t1.deal.view(0), opponents=bots.careful).best)")
    expect(eleven.locator("[data-picked]")).to_have_attribute("data-value", best)

    button(race, "Show cards").click()
    button(race, "queen of hearts").click()
    expect(race.locator(".cg-prompt")).to_contain_text("How much?")
    button(race, "−3").click()
    expect(race.locator(".cg-runner")).to_have_text("7")
    expect(race.locator(".cg-near [data-card]")).to_have_count(0)
    assert (moves(notebook, "t1"), moves(notebook, "t2")) == ([], ["QH-3"])


def test_double_rapid_and_stale_clicks_and_a_rerun_make_one_move(open_tables):
    # Each eight gives another turn, so that a second click would find a card that fits.
    notebook, table = open_tables("HundredAndOne().position('8C 8D 8H 8S 9S', '9C', seed=1)")
    widgets = notebook.python(COUNT_WIDGETS)
    notebook.run(1)
    notebook.run(1)
    assert notebook.python(COUNT_WIDGETS) == widgets
    button(table, "eight of clubs").click(trial=True)
    table.evaluate("table => table.querySelector('.cg-hand').style.width = '200px'")
    box = button(table, "eight of clubs").bounding_box()
    mouse = notebook.page.mouse
    mouse.move(box["x"] + 25, box["y"] + 40)
    mouse.down(), mouse.up()
    expect(table.locator(".cg-held")).to_have_count(4)
    mouse.down(click_count=2), mouse.up(click_count=2)
    expect(table).not_to_have_attribute("data-busy", "")
    assert moves(notebook) == ["8C"]

    table.locator(".cg-held").evaluate_all("cards => cards.forEach(card => card.click())")
    expect(table.locator(".cg-held")).to_have_count(3)
    assert moves(notebook) == ["8C", "8D"]


def test_the_keyboard_plays_and_never_reaches_jupyterlab(open_tables):
    notebook, table = open_tables(f"{POSITION}, pace='quick'")
    keys = notebook.page.keyboard
    button(table, "nine of diamonds, cannot be played").click()
    for key in ("x", "d", "d", "m", "ArrowRight"):
        keys.press(key)
    expect(button(table, "queen of hearts")).to_be_focused()
    keys.press("ArrowRight")
    keys.press("Enter")
    expect(button(table, "king of spades")).to_have_count(0)
    keys.press("x")
    assert moves(notebook)[0] == "KS"
    assert table.evaluate("table => table.contains(document.activeElement)")
    expect(notebook.page.locator(".jp-Notebook .jp-CodeCell .cg-table")).to_have_count(1)
    table.locator(".cg-held").first.focus()
    with notebook.page.expect_response(
        lambda answer: (
            answer.request.method == "PUT" and f"/contents/{notebook.path.name}" in answer.url
        )
    ):
        keys.press("Control+s")
    assert "Card table of" in notebook.path.read_text(encoding="utf-8")


def test_bots_wait_until_they_are_seen(open_notebook):
    tall = "print('\\n' * 150)"
    cells = (SETUP, "t1 = play(ObstacleRace(), 1, people=0)\nt1", tall, "pass")
    notebook = open_notebook(*cells, height=600)
    table = notebook.output(1).locator(".cg-table")
    table.wait_for()
    notebook.page.locator(".jp-Cell").last.scroll_into_view_if_needed()
    expect(table).not_to_be_in_viewport()
    before = len(moves(notebook))
    notebook.page.wait_for_timeout(3000)  # more than two of the bots' pauses
    assert len(moves(notebook)) == before
    table.scroll_into_view_if_needed()
    expect(table).not_to_have_attribute("data-token", str(before))


def test_hidden_cards_never_cross_the_socket_and_names_stay_text(open_notebook):
    cell = "t1 = play(ElevenAndAHalf(), 3, names=['<img src=x>'], pace='quick')\nt1"
    notebook = open_notebook(SETUP, cell, run=False)
    received = []
    notebook.page.on("websocket", lambda socket: socket.on("framereceived", received.append))
    notebook.page.evaluate(
        "() => jupyterapp.shell.currentWidget.sessionContext.session.kernel.reconnect()"
    )
    notebook.run_all()
    table = notebook.output(1).locator(".cg-table")
    for _ in range(2):
        click(table, table.locator(NEXT_CLICK).first)
    table.locator(NEXT_CLICK).first.wait_for()
    # The opening message holds the faces and names of the whole pack, which tell nothing.
    updates = "".join(str(one) for one in received if '"method": "update"' in str(one))
    own, hidden = notebook.python("print(*t1.deal.hands[0], '|', *t1.deal.view(0).unseen)").split(
        "|"
    )
    assert all(f'"{card}"' in updates for card in own.split())
    assert not any(f'"{card}"' in updates + table.inner_html() for card in hidden.split())
    expect(table.locator(".cg-near .cg-name")).to_have_text("<img src=x>")
    expect(table.locator("img[src=x]")).to_have_count(0)


def test_a_match_outlives_interrupt_restart_and_reload(open_tables):
    notebook, table = open_tables("ElevenAndAHalf(), seed=3, pace='quick'")
    click(table, table.locator(NEXT_CLICK).first)
    table.locator(NEXT_CLICK).first.wait_for()  # An interrupt would stop a bot that is thinking.
    notebook.python("")
    notebook.command("notebook:interrupt-kernel")
    click(table, table.locator(NEXT_CLICK).first)
    table.locator(NEXT_CLICK).first.wait_for()
    played = moves(notebook)

    notebook.restart()
    button(table, "Save").click()
    line = table.get_by_label("Keep this line").input_value()
    assert [move for _, move in Match.load(line).deal.history] == played

    notebook.command("docmanager:save")
    notebook.reload()
    expect(notebook.output(1).locator(".jp-RenderedImage img")).to_be_visible()
    expect(notebook.page.get_by_text("Error displaying widget")).to_have_count(0)
    notebook.run_all()
    expect(button(table, "Start again")).to_be_visible()
    assert moves(notebook) == played

    notebook.run(1)
    expect(button(table, "Undo")).to_be_disabled()
    button(table, "Save").click()
    table.get_by_label("Paste a saved line").fill(line[:-3])
    notebook.page.keyboard.press("Enter")
    expect(table.locator(".cg-drawer").get_by_role("alert")).to_contain_text("cut short")
    click(table, button(table, "Resume the last match played in this browser"))
    assert moves(notebook) == played


def test_settings_start_a_class_deal_in_another_language(open_tables):
    notebook, table = open_tables("ElevenAndAHalf()")
    button(table, "Settings").click()
    table.get_by_role("combobox", name="Players").select_option(label="5")
    table.get_by_label("Class code").fill("Tiger")
    table.get_by_label("Student number").fill("7")
    table.get_by_role("combobox", name="Opponents").select_option(label="hard")
    button(table, "Settings").click()
    click(table, button(table, "New deal"))
    expect(table.locator(".cg-class-code")).to_have_text("Class code: Tiger, student 7")
    expect(table.locator(".cg-seat")).to_have_count(4)
    same = "t1.deal.hands == Match(ElevenAndAHalf(5), class_code('tiger', 7)).deal.hands"
    assert (
        notebook.python(f"print({same}, t1.controller.state.preferences.opponents)") == "True hard"
    )
    button(table, "Settings").click()
    table.get_by_role("combobox", name="Language").select_option(index=2)
    expect(table).to_have_attribute("lang", "ru")
    expect(table.locator(".cg-prompt")).to_contain_text(re.compile("[а-я]"))


def test_a_hundred_moves_leave_no_more_widgets_or_elements(open_tables):
    match = "Match(ObstacleRace(), 1, deals=1), people=0, pace='quick'"
    notebook, table = open_tables(match, reduced_motion="reduce")
    tools = notebook.page.context.new_cdp_session(notebook.page)

    def held_at(token):
        while button(table, "Forward").wait_for() or int(table.get_attribute("data-token")) < token:
            click(table, table.locator(".cg-prompt button"))
        tools.send("HeapProfiler.collectGarbage")
        return notebook.python(COUNT_WIDGETS), tools.send("Memory.getDOMCounters")["nodes"]

    (widgets, nodes), (widgets_later, nodes_later) = held_at(30), held_at(130)
    assert widgets_later == widgets
    assert nodes_later < nodes + 200


def test_axe_finds_nothing_serious_in_either_theme(open_tables, serious_violations):
    notebook, race, shedding = open_tables(
        "ObstacleRace(), seed=1, pace='quick'", "HundredAndOne().position('QH 7S', '9C', seed=1)"
    )
    finish_deal(race)
    button(race, "Review my moves").click()
    race.locator(".cg-review").wait_for()
    for name in ("More", "Hint", "seven of spades, cannot be played", "queen of hearts"):
        click(shedding, button(shedding, name))
    for theme, drawer in (("Dark", "Save"), ("Dark", "Rules"), ("Light", "Settings")):
        notebook.theme(theme)
        button(race, drawer).click()
        assert serious_violations(notebook.page, ".cg-table") == []


def test_25_cards_and_ten_players_fit_390_pixels(open_tables):
    crowd = "ElevenAndAHalf(10).position(pack()[:50:2], '4C', 1, hand_sizes=[25] + [7] * 9)"
    _, table = open_tables(crowd, width=390, height=1600)
    expect(table.locator(".cg-held")).to_have_count(25)
    felt = table.locator(".cg-felt").bounding_box()
    assert felt["x"] + felt["width"] <= 390
    for part in table.locator(".cg-held, .cg-plate, .cg-spot, .cg-foot > *").all():
        box = part.bounding_box()
        assert felt["x"] <= box["x"] and box["x"] + box["width"] <= felt["x"] + felt["width"] + 1
    for card in table.locator(".cg-held").all():
        card.click(position={"x": 24, "y": 30}, trial=True)


def test_the_projector_fits_1024_by_768_and_steps_by_remote_control(open_tables):
    names = "names='Aleksandravičiūtė, Константин, Ona, Benediktas', language='lt'"
    games = "ObstacleRace(), 1, projector=True", f"HundredAndOne(), 1, projector=True, {names}"
    notebook, table, shedding = open_tables(*games, width=1024, height=768)
    room = notebook.page.locator(".jp-Notebook").bounding_box()["height"]
    click(shedding, shedding.locator("[data-action=reveal]"))
    click(shedding, shedding.locator("[data-action=forward]"))
    click(shedding, shedding.locator("[data-action=odds]"))
    shedding.locator(".cg-odds tbody").wait_for()
    felt = shedding.locator(".cg-felt").bounding_box()
    assert felt["height"] + shedding.locator(".cg-toolbar").bounding_box()["height"] < room
    for spot in shedding.locator(".cg-spot").all():
        box = spot.bounding_box()
        assert felt["x"] < box["x"] and box["x"] + box["width"] < felt["x"] + felt["width"]
    assert shedding.locator(".cg-name").evaluate_all(
        "names => names.every(name => name.offsetHeight < 35)"
    )
    expect(table.locator("[data-card]")).to_have_count(0)
    button(table, "Show cards").click()
    click(table, table.locator(".cg-held[data-action=move]").first)
    notebook.page.keyboard.press("PageDown")
    expect(table.locator(".cg-replay")).to_contain_text("After move 2")
    notebook.page.keyboard.press("PageUp")
    expect(table.locator(".cg-replay")).to_contain_text("Before move 2 of 2")
    assert table.locator(".cg-felt").bounding_box()["height"] < room
    told = table.locator(".cg-told")
    assert told.evaluate("told => parseFloat(getComputedStyle(told).fontSize)") >= 20


def test_the_play_page_is_played_by_touch_on_a_phone(play_page, new_page, serious_violations):
    page = new_page(390, 844, has_touch=True, is_mobile=True)
    page.goto(play_page)
    table = page.locator(".cg-table")
    table.get_by_label("Game").select_option(label="Obstacle Race")
    expect(table.locator(".cg-held")).to_have_count(8)
    expect(table.locator(".cg-felt")).to_be_in_viewport(ratio=1)
    table.locator(".cg-held[data-action=move]").first.tap(position=EDGE)
    expect(table.locator(".cg-held")).to_have_count(7)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    expect(page.get_by_text("import")).to_have_count(0)
    assert serious_violations(page, ".cg-table") == []
    page.reload()
    expect(table.locator(".cg-track")).to_be_visible()
    expect(table.locator(".cg-held")).to_have_count(7)


def test_no_repeated_key_or_tap_uncovers_a_hand_and_every_tap_on_draw_counts(open_tables):
    friends = "ElevenAndAHalf().position('KS 9D', 'JH', seed=1), people=3"
    stuck = "HundredAndOne().position('6C 7D', '9H', stock='8S AD 10C JH KS', seed=1)"
    drawing = "ElevenAndAHalf().position('2S 9D', 'JH', seed=1), people=3"
    notebook, friends, stuck, drawing = open_tables(friends, stuck, drawing)
    mouse, keys = notebook.page.mouse, notebook.page.keyboard
    button(friends, "Show cards").focus()
    for _ in range(3):
        keys.press("Enter")
        expect(friends).not_to_have_attribute("data-busy", "")
    assert moves(notebook) == []
    button(friends, "king of spades").focus()
    for _ in range(4):
        keys.press("Enter")
        expect(friends).not_to_have_attribute("data-busy", "")
    expect(friends.locator(".cg-near [data-card]")).to_have_count(0)
    keys.press("Tab")
    expect(button(friends, "Show cards")).to_be_focused()

    click(drawing, button(drawing, "Show cards"))
    button(drawing, "Draw a card").hover()
    for _ in range(4):
        mouse.down(), mouse.up()
        expect(drawing).not_to_have_attribute("data-busy", "")
    assert moves(notebook, "t3") == ["draw"]
    expect(drawing.locator(".cg-near [data-card]")).to_have_count(0)

    button(stuck, "Draw a card").click(click_count=3)
    expect(stuck.locator(".cg-held")).to_have_count(5)
    button(stuck, "Draw a card").click(click_count=3)
    expect(stuck.locator(".cg-held[data-fit=yes]")).to_have_count(1)
    assert moves(notebook, "t2") == ["draw"] * 4


def test_a_task_and_a_language_hold_for_every_table_and_after_a_reload(open_page):
    goal = "task='eleven', goal=lambda deal: 'QH' in deal.table, within=1, pace='quick'"
    calls = f"{POSITION}, {goal}", "ObstacleRace()", f"{POSITION}, language='en'"
    hand_in = "from cardgames.classroom import hand_in\nhand_in()"
    lesson = open_page(SETUP, *(f"play({call})" for call in calls), hand_in, locale="ru-RU")
    puzzle, match, english = (lesson.page.locator(".cg-table").nth(n) for n in range(3))
    expect(match).to_have_attribute("lang", "ru")
    puzzle.get_by_role("combobox").select_option(label="English")
    expect(match).to_have_attribute("lang", "en")
    expect(puzzle).to_have_attribute("data-task", "eleven")
    expect(puzzle.locator(".cg-button")).to_have_text(["Start again", "More"])

    click(puzzle, button(puzzle, "king of spades"))
    button(puzzle, "Try again").wait_for()
    expect(puzzle).not_to_have_attribute("data-done", "")
    click(puzzle, button(puzzle, "Try again"))
    click(puzzle, button(puzzle, "queen of hearts"))
    expect(puzzle.locator(".cg-done")).to_contain_text("Task done")
    puzzle.get_by_role("combobox").select_option(label="Lietuvių")
    expect(match).to_have_attribute("lang", "lt")

    lesson.reload()
    expect(puzzle).to_have_attribute("data-done", "")
    for table, language in ((puzzle, "lt"), (match, "lt"), (english, "en")):
        expect(table).to_have_attribute("lang", language)

    click(match, match.locator(".cg-held[data-action=move]").first)
    expect(match.locator(".cg-held")).to_have_count(7)
    lesson.output(4).get_by_role("button", name="Start afresh").click()
    expect(puzzle).not_to_have_attribute("data-done", "")
    expect(match.locator(".cg-held")).to_have_count(8)
    lesson.output(4).get_by_role("button", name="Undo: bring back").press("Enter")
    expect(puzzle).to_have_attribute("data-done", "")
    expect(match.locator(".cg-held")).to_have_count(7)
    assert lesson.errors == []


def test_no_reload_and_no_older_tab_loses_the_match_or_shows_a_friends_hand(chromium, lab):
    friends = "play(ObstacleRace(), 1, people=4, odds=False)"
    # The last cell keeps the table from opening for as long as the file is there.
    busy = "import os, time\nwhile os.path.exists('busy'): time.sleep(0.05)"
    puzzle = f"play({POSITION}, task='never', goal=lambda deal: False, within=1, pace='quick')"
    hand_in = "from cardgames.classroom import hand_in\nhand_in()"
    link = lab.address(
        "voila/render", lab.write([SETUP, f"display({friends})\n{busy}", puzzle, hand_in])
    )
    with chromium.new_context() as context:
        older, page = context.new_page(), context.new_page()
        table, stale = (tab.locator(".cg-table").first for tab in (page, older))

        def move(at, number):
            button(at, "Show cards").press("Enter")
            at.locator(".cg-held[data-action=move]").first.press("Enter")
            expect(at.locator(".cg-commentary li")).to_have_count(number + 1)

        older.goto(link)
        move(stale, 1)
        page.goto(link)
        expect(table.locator(".cg-commentary li")).to_have_count(2)
        move(table, 2)
        button(stale, "Undo").press("Enter")
        expect(stale.locator(".cg-commentary li")).to_have_count(3)
        move(table, 3)
        older.goto("about:blank")

        (lab.folder / "busy").touch()
        try:
            page.reload()
            expect(table).to_have_attribute("data-opening", "")
            expect(table.locator("[data-card]")).to_have_count(0)
            page.reload()
        finally:
            (lab.folder / "busy").unlink()
        expect(table.locator(".cg-commentary li")).to_have_count(4)

        failed = page.locator("[data-task=never]")
        button(failed, "king of spades").press("Enter")
        button(failed, "Try again").wait_for()
        page.get_by_role("button", name="Start afresh").last.press("Enter")
        expect(failed.locator(".cg-prompt")).to_have_text("Your turn")
        expect(button(table, "Undo")).to_be_disabled()


def test_the_match_that_the_first_release_kept_is_still_offered(open_page):
    page = open_page(SETUP, "play()").page
    line = Match(GAMES[1](), 1).save()
    page.evaluate("line => localStorage.setItem('cardgames.last-match', line)", line)
    table = page.locator(".cg-table")
    button(table, "Save").click()
    button(table, "Resume the last match played in this browser").click()
    expect(table.locator(".cg-prompt")).to_contain_text("How many people")
    expect(table.locator(".cg-near [data-card]")).to_have_count(0)
    button(table, "1").click()
    expect(table.locator(".cg-held")).to_have_count(8)
