"""The `cardgames` command."""

import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path

from cardgames.classroom.course import SUFFIX
from cardgames.running import lessons

ABOUT = """Learn card games, and probability through them.

With no command, opens the lessons in JupyterLab: those in the current folder, or else your own
copy in ~/cardgames-lessons. Options such as --port=8890 or --no-browser go on to Jupyter, from
learn and play too."""
PAGES = {"learn": lessons.START, "play": lessons.PLAY}


def main(arguments: Sequence[str] | None = None) -> None:
    """Runs the command that `arguments` name."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    parser = _parser()
    if isinstance(sys.stdout, TextIOWrapper):
        # Piped on Windows, the output may have no ♥.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if "--version" in words:
            print("cardgames", version("cardgames-notebooks"))
        elif not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
            open_lessons(lessons.START, words)
        elif words[0] in PAGES:
            open_lessons(PAGES[words[0]], parser.parse_known_args(words)[1], as_page=True)
        else:
            options = vars(parser.parse_args(words))
            options.pop("run")(**options)
    except (OSError, ValueError) as error:
        sys.exit(f"cardgames: {error}")
    except KeyboardInterrupt:
        sys.exit("cardgames: stopped.")


def _parser() -> ArgumentParser:
    """The parser. Each command's arguments are those of the function that it will `run`."""
    parser = ArgumentParser(
        "cardgames", description=ABOUT, formatter_class=RawDescriptionHelpFormatter
    )
    parser.add_argument("--version", action="store_true", default=SUPPRESS, help="say which it is")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, run: Callable[..., None]) -> ArgumentParser:
        added = commands.add_parser(name, help=run.__doc__, description=run.__doc__)
        added.set_defaults(run=run)
        return added

    commands.add_parser("learn", help="Opens the lessons as pages, with no code.")
    commands.add_parser("play", help="Opens a page with just the card table.")
    command("lessons", copy_out).add_argument("folder", metavar="DIR", type=_folder)
    command("new", write_lesson).add_argument("name", metavar="NAME", type=_path)
    option = command("paper", write_paper).add_argument
    option("folder", metavar="DIR", type=_folder)
    option("--game", nargs="+", metavar="WORD", help="as in: 101 players=3 draw=one")
    option("--language", default="en", help="of the rule sheets: en, lt or ru")
    option("--versions", metavar="N", type=int, default=1, help="of each worksheet")
    option("--lesson", dest="named", metavar="NOTEBOOK", nargs="+", help="only their worksheets")
    command("site", write_site).add_argument("folder", metavar="DIR", type=_folder)
    command("translations", update_translations)
    command("refresh", refresh).add_argument("named", metavar="NOTEBOOK", type=_path, nargs="*")
    command("check", check).add_argument("named", metavar="NOTEBOOK", type=_path, nargs="*")
    return parser


def _path(typed: str) -> Path:
    # Windows shells leave "~" to the program.
    try:
        return Path(typed).expanduser()
    except RuntimeError:
        raise ArgumentTypeError(
            f"{typed} begins with the home folder of an unknown user. Your own is written ~/"
        ) from None


def _folder(typed: str) -> Path:
    folder = _path(typed)
    if file := next((path for path in (folder, *folder.parents) if path.is_file()), None):
        raise ArgumentTypeError(f"{file} is a file. Name a folder, such as my-lessons.")
    return folder


def open_lessons(notebook: str, options: list[str], as_page: bool = False) -> None:
    """Serves the lessons until it is stopped, and opens `notebook` in JupyterLab or as a page."""
    from cardgames.running.serving import serve

    path = lessons.notebook_to_open(notebook)
    print(f"Your lessons are in {path.parent}", flush=True)
    serve(path.parent, path.name, options, as_page=as_page)


def copy_out(folder: Path) -> None:
    """Copies the lessons to a folder, and keeps any that you have edited there."""
    copied, kept = lessons.copy_lessons(folder)
    print(f"Files copied to {folder}: {len(copied)}. Run cardgames in that folder to open them.")
    for name in kept:
        print(f"Kept your {name}, which differs. Rename it and copy again for a fresh one.")


def write_lesson(name: Path) -> None:
    """Writes a small working lesson, for you to make your own."""
    from cardgames.running.check.runner import refresh

    here = lessons.lessons_here()
    # At the top of a clone, the lesson belongs among the others.
    notebook, exercises = lessons.new_lesson(here / name if here and len(name.parts) == 1 else name)
    refresh(notebook)
    print(f"Wrote {notebook} and {exercises}. Run cardgames in that folder to edit them.")


def write_paper(
    folder: Path, game: list[str] | None, language: str, versions: int, named: list[str] | None
) -> None:
    """Writes rule sheets, worksheets and the answer key to a folder."""
    from cardgames.running.paper import paper, read_game

    pages = paper(folder, read_game(" ".join(game)) if game else None, language, versions, named)
    print(f"Open these in a browser and print them. They are in {folder}:")
    print(*(f"  {page.name}" for page in pages), sep="\n")


def write_site(folder: Path) -> None:
    """Writes the lessons to a folder, as a web site that needs no server of its own."""
    from cardgames.running.site import build

    start = lessons.notebook_to_open()
    print(f"Building the lessons in {start.parent}", flush=True)
    for note in build(start, folder):
        print(note)
    print(f"The site is in {folder}. Upload that folder, or serve it to your network with:")
    print(f'  python -m http.server --directory "{folder}"')


def update_translations() -> None:
    """Brings the catalogues up to date, and says how much is left to translate."""
    from cardgames.running import catalogues

    for path, to_do in catalogues.update().items():
        print(f"{path}: {len(to_do)} to translate (empty or marked fuzzy)")


def refresh(named: list[Path]) -> None:
    """Runs the named notebooks, or the lessons here, and stores their outputs."""
    from cardgames.running.check.runner import refresh

    if not named:
        folder = lessons.lessons_here()
        if folder is None:
            raise ValueError("There are no lessons in this folder. Name the notebooks to refresh.")
        named = lessons.lessons_in(folder)
    _do_each(refresh, _notebooks(named), "Not refreshed")


def check(named: list[Path]) -> None:
    """Runs the named notebooks, or the lessons and refreshed notebooks here, and compares."""
    from cardgames.running.check.plugin import check

    if not named:
        folder = lessons.lessons_here() or Path.cwd()
        named = lessons.checked_in(folder)
        if not named:
            raise ValueError("There are no lessons in this folder. Name the notebooks to check.")
        for other in sorted(set(folder.glob("[!.]*.ipynb")) - set(named)):
            print(f"{other.name}: not run, since it is no lesson and refresh has not stored it")
    _do_each(check, _notebooks(named), "Failed")


def _notebooks(named: list[Path]) -> list[Path]:
    """The notebooks that are `named`: one by one, by their folder, or by a pattern."""
    notebooks = []
    for path in named:
        if path.is_dir():
            found = sorted(path.glob("[!.]*.ipynb"))
            if not found:
                raise ValueError(f"There are no notebooks in {path}. Name some, or their folder.")
        else:
            # Windows shells leave "*" to the program too.
            found = [path] if path.exists() else sorted(path.parent.glob(path.name))
            if not found:
                raise ValueError(f"There is no file {path}. Name notebooks, with their .ipynb.")
        for file in found:
            # A pattern such as 05* takes in a lesson's exercises too.
            notebooks.append(file.with_name(file.name.replace(SUFFIX, ".ipynb")))
            if notebooks[-1].suffix != ".ipynb":
                raise ValueError(f"{file} is not a notebook. Name files that end in .ipynb.")
    return list(dict.fromkeys(notebooks))


def _do_each(action: Callable[[Path], str], notebooks: list[Path], summary: str) -> None:
    """Prints how `action` went for each notebook, and after the last fails if any did."""
    failed = []
    for path in notebooks:
        try:
            print(action(path), flush=True)
        except (OSError, ValueError) as error:
            print(error, flush=True)
            failed.append(path.name)
    if failed:
        raise ValueError(f"{summary}: {', '.join(failed)}.")
