"""The `cardgames` command."""

import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from pathlib import Path

from cardgames.running import lessons, storage

ABOUT = """Learn card games, and probability through them.

With no command, opens the lessons in JupyterLab: those in the current folder, or else your own
copy in ~/cardgames-lessons. Options such as --port=8890 or --no-browser go on to JupyterLab."""


def main(arguments: Sequence[str] | None = None) -> None:
    """Runs the command that `arguments` name."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    parser = _parser()
    try:
        if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
            open_lab(words)
        elif words[0] == "play":
            open_play_page(parser.parse_known_args(words)[1])
        else:
            options = vars(parser.parse_args(words))
            options.pop("run")(**options)
    except (OSError, ValueError) as error:
        sys.exit(f"cardgames: {error}")


def _parser() -> ArgumentParser:
    """The parser. Each command's arguments are those of the function that it will `run`."""
    parser = ArgumentParser(
        "cardgames", description=ABOUT, formatter_class=RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    commands.add_parser("play", help="open the play page, with no code; options go on to Voila")

    command = commands.add_parser("lessons", help="copy the lessons out, keeping your edits")
    command.add_argument("folder", metavar="DIR", type=_path, help="made if it is missing")
    command.set_defaults(run=copy_out)

    command = commands.add_parser("paper", help="write rule sheets, worksheets and the answer key")
    command.add_argument("folder", metavar="DIR", type=_path, help="made if it is missing")
    command.add_argument(
        "--game", nargs="+", metavar="WORD", help="as in: 101 players=3 draw=one (default: all)"
    )
    command.add_argument("--language", default="en", help="of the rule sheets: en, lt or ru")
    command.set_defaults(run=write_paper)

    command = commands.add_parser("translations", help="update the catalogues from the code")
    command.set_defaults(run=update_translations)

    command = commands.add_parser("refresh", help="run notebooks and store their outputs")
    command.add_argument(
        "notebooks", metavar="NOTEBOOK", type=_path, nargs="*", help="default: all the lessons here"
    )
    command.set_defaults(run=refresh)
    return parser


def _path(typed: str) -> Path:
    # Windows shells leave "~" to the program.
    return Path(typed).expanduser()


def open_lab(options: list[str]) -> None:
    """Serves JupyterLab on the start page until it is stopped."""
    from jupyterlab.labapp import LabApp
    from traitlets.config import Config

    folder = lessons.working_folder()
    print(f"Your lessons are in {folder}", flush=True)
    # Given as configuration and not as options, so that the user's own options win.
    config = Config()
    config.ServerApp.root_dir = str(folder)
    config.ServerApp.allow_root = True
    config.LabApp.default_url = f"/lab/tree/{lessons.START}"
    config.LabApp.news_url = None
    config.ContentsManager.pre_save_hook = storage.strip_on_save
    LabApp.initialize_server(options, config=config).start()  # type: ignore[no-untyped-call]


def open_play_page(options: list[str]) -> None:
    """Serves the play page through Voilà until it is stopped."""
    from traitlets.config import Config
    from voila.app import Voila  # type: ignore[import-untyped]

    page = lessons.working_folder() / lessons.PLAY
    Voila.launch_instance([str(page), *options], config=Config(Voila={"auto_token": True}))


def copy_out(folder: Path) -> None:
    """Copies the lessons to `folder`, and says what it kept."""
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name a folder, such as my-lessons.")
    copied, kept = lessons.copy_lessons(folder)
    print(f"Files copied to {folder}: {len(copied)}. Run cardgames in that folder to open them.")
    for name in kept:
        print(f"Kept your {name}, which differs. Rename it and copy again for a fresh one.")


def write_paper(folder: Path, game: list[str] | None, language: str) -> None:
    """Writes the hand-outs to `folder`, and lists them."""
    from cardgames.running.paper import paper, read_game

    pages = paper(folder, read_game(" ".join(game)) if game else None, language)
    print(f"Open these in a browser and print them. They are in {folder}:")
    print(*(f"  {page.name}" for page in pages), sep="\n")


def update_translations() -> None:
    """Brings the catalogues up to date, and says how much is left to translate."""
    from cardgames.running import catalogues

    for path, to_do in catalogues.update().items():
        print(f"{path}: {len(to_do)} to translate (empty or marked fuzzy)")


def refresh(notebooks: list[Path]) -> None:
    """Runs the `notebooks`, or all the lessons here, and stores their outputs."""
    if not notebooks:
        folder = lessons.lessons_here()
        if folder is None:
            raise ValueError("There are no lessons in this folder. Name the notebooks to refresh.")
        notebooks = sorted(folder.glob("*.ipynb"))
    for path in notebooks:
        if path.suffix != ".ipynb" or not path.is_file():
            raise ValueError(f"{path} is not a notebook. Name files that end in .ipynb.")
    failures = []
    for path in notebooks:
        try:
            print(f"{path.name}: {'refreshed' if storage.refresh(path) else 'unchanged'}")
        except ValueError as error:
            print(error, file=sys.stderr)
            failures.append(path.name)
    if failures:
        raise ValueError(f"Not refreshed: {', '.join(failures)}.")
