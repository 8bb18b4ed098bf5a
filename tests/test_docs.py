"""The examples in the docs run, as do those of earlier releases, and links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])
}
EXAMPLES = {page: text for page, text in PAGES.items() if ">>>" in text} | {
    f"{release.stem}: {page}": text
    for release in sorted(ROOT.glob("tests/*_release.md"))
    for page, text in re.findall(r"(?ms)^## (.*?)$(.*?^```$)", release.read_text(encoding="utf-8"))
}


@pytest.mark.parametrize("page", EXAMPLES)
def test_examples_give_what_the_page_says(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # Doctest would take a closing fence for expected output.
    text = re.sub(r"(?m)^ *```.*$", "", EXAMPLES[page])
    examples = doctest.DocTestParser().get_doctest(text, {"__name__": "__main__"}, page, page, 0)
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    assert not runner.run(examples, out=report.append).failed, "".join(report)


def anchors(path):
    """The anchors that GitHub makes of the headings in a Markdown file."""
    prose = re.sub(r"(?s)```.*?```", "", path.read_text(encoding="utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_files_and_headings(page):
    def is_dead(link):
        name, _, anchor = link.partition("#")
        target = (ROOT / page).parent / name if name else ROOT / page
        return not target.exists() or (anchor and anchor not in anchors(target))

    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", PAGES[page])
    assert list(filter(is_dead, re.findall(r"\]\((?!\w+:)([^)\s]+)", prose))) == []
