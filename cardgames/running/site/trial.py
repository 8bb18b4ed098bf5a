"""Runs a page's cells on this machine with only what a browser has, to find those that fail there.

The build runs this module as a program, among the files that it is about to pack.
"""

import json
import re
import sys
from pathlib import Path

from cardgames.running.site import kernel
from cardgames.student_code import explain

ON_EVERY_PAGE = ("numpy", "traitlets")
# These are fetched only by the pages that use them.
ON_SOME_PAGES = ("chardet", "mistune", "segno")
PACKED = {*sys.stdlib_module_names, "cardgames", *ON_EVERY_PAGE, *ON_SOME_PAGES}
# Python's audit events for what a browser cannot do.
IMPOSSIBLE = re.compile(r"_thread\.start|subprocess\.|os\.(fork|system|posix_spawn)|socket\.")


class _OnlyWhatIsPacked:
    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        package = name.partition(".")[0]
        # Python and compiled packages have helpers whose names differ from machine to machine.
        if package not in PACKED and not re.search("^_sysconfigdata|__mypyc$", package):
            raise ModuleNotFoundError(f"The site has no {package}", name=name)


def _refuse_the_impossible(event: str, _: object) -> None:
    if IMPOSSIBLE.match(event):
        raise RuntimeError("Python in a browser has no threads, processes or sockets")


def _packages_used() -> list[str]:
    """The packages that are loaded, or that our loaded code imports once it is used."""
    ours = [module for name, module in sys.modules.items() if name.startswith("cardgames.")]
    files = [Path(module.__file__) for module in ours if module.__file__ and module is not kernel]
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    imported = {*sys.modules, *re.findall(r"^ *(?:import|from) (\w+)", source, re.M)}
    return [*ON_EVERY_PAGE, *(name for name in ON_SOME_PAGES if name in imported)]


def main(notebook: str) -> None:
    """Prints as JSON the `packages` that the page needs, and why each `failed` cell failed."""
    cells = json.load(sys.stdin)
    sys.meta_path.insert(0, _OnlyWhatIsPacked)
    sys.addaudithook(_refuse_the_impossible)
    run = kernel.Kernel(notebook, post=lambda message: None).run
    errors = {cell: run(code, cell, past_errors=True) for cell, code in cells}
    failed = {cell: explain(error) for cell, error in errors.items() if error}
    print("\n" + json.dumps({"packages": _packages_used(), "failed": failed}))


if __name__ == "__main__":
    main(sys.argv[1])
