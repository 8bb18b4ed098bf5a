"""Where the lessons are, and how a learner gets a copy of their own."""

from pathlib import Path

START = "00-start.ipynb"
PLAY = "play.ipynb"
PACKAGE = Path(__file__).resolve().parents[1]


def originals() -> Path:
    """The folder of notebooks that came with this installation."""
    checkout = PACKAGE.parent / "notebooks"
    return checkout if (checkout / START).is_file() else PACKAGE / "notebooks"


def copy_lessons(folder: Path) -> tuple[list[Path], list[Path]]:
    """The files copied to `folder`, and those left as they were because they differ there."""
    source = originals()
    copied, kept = [], []
    for original in sorted(source.rglob("*")):
        name = original.relative_to(source)
        if original.is_dir() or any(part.startswith((".", "__")) for part in name.parts):
            continue
        copy, content = folder / name, original.read_bytes()
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content)
            copied.append(name)
        elif copy.read_bytes() != content:
            kept.append(name)
    return copied, kept


def lessons_here() -> Path | None:
    """The lessons in the current folder or its `notebooks`, unless they are the installed ones."""
    for folder in (Path.cwd(), Path.cwd() / "notebooks"):
        if (folder / START).is_file() and not folder.resolve().is_relative_to(PACKAGE):
            return folder
    return None


def working_folder() -> Path:
    """The lessons here, or else the learner's copy in their home folder, made when missing."""
    folder = lessons_here()
    if folder is None:
        folder = Path.home() / "cardgames-lessons"
        copy_lessons(folder)
    return folder
