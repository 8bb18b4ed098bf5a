"""Other projects' parts of a site: fetched with npm and pip, and kept for the next build."""

import json
import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from platformdirs import user_cache_path

Files = dict[str, bytes]  # by their paths

FROM_NPM = {"pyodide": "314.0.7", "mathjax": "3.2.2", "spdx-license-list": "6.10.0"}
FROM_PYPI = {
    "numpy": "2.6.0",
    "traitlets": "5.16.1",
    "chardet": "7.8.0",
    "mistune": "3.4.0",
    "segno": "1.6.6",
}
VERSIONS = FROM_NPM | FROM_PYPI
# The wheels that this Pyodide can load.
FOR_PYODIDE = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
# What only a package's developers use. It is more than a third of NumPy.
UNUSED = re.compile(r"/(tests|f2py|include|_examples)/|\.dist-info/|(\.pyi|\.pxd|\.a|/)$")
PYODIDE_LICENCES = ("MPL-2.0", "Python-2.0.1")
PYODIDE_NOTICE = """Pyodide {pyodide} is under the Mozilla Public License 2.0.
Its source, which names the libraries compiled into it, is at https://github.com/pyodide/pyodide.
It holds Python, copyright 2001 Python Software Foundation, under the Python licence.
Both licences follow.
"""


def package_files(name: str) -> Files:
    """The files of Pyodide, of "python" for its standard library, or of a wheel, that pages use."""
    if name == "pyodide":
        return {path: (package(name) / path).read_bytes() for path in RUNTIME}
    if name == "python":
        # Python would compile each module twice if it imported it from the zip.
        with ZipFile(package("pyodide") / "python_stdlib.zip") as library:
            files = {path: library.read(path) for path in library.namelist()}
    else:
        files = files_in(package(name))
    return {path: content for path, content in files.items() if not UNUSED.search(path)}


def typesetter() -> bytes:
    """The one script that sets formulas, and needs no font."""
    return (package("mathjax") / "es5" / "tex-svg-full.js").read_bytes()


def licence(name: str) -> bytes:
    """All the licences of the package `name`, one after another."""
    if name == "pyodide":  # Its package has none inside.
        folder = package("spdx-license-list") / "licenses"
        listed = [json.loads((folder / f"{one}.json").read_bytes()) for one in PYODIDE_LICENCES]
        texts = [PYODIDE_NOTICE.format_map(VERSIONS), *(one["licenseText"] for one in listed)]
        return "\n\n".join(texts).encode()
    paths = [*package(name).glob("LICENSE"), *package(name).glob("*.dist-info/licenses/**/*")]
    return b"\n\n".join(path.read_bytes() for path in sorted(paths) if path.is_file())


def files_in(folder: Path) -> Files:
    """Every file under `folder`, apart from byte code."""
    paths = [path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(paths)}


def package(name: str) -> Path:
    """The folder that holds the package `name`, unpacked. It is fetched if it is not yet kept."""
    kept = user_cache_path("cardgames") / f"{name}-{VERSIONS[name]}"
    if not kept.is_dir():
        print(f"Fetching {name} {VERSIONS[name]}, to keep in {kept.parent}", flush=True)
        kept.parent.mkdir(parents=True, exist_ok=True)
        # Moved into place only when it is whole, so that an interrupted fetch is never kept.
        with TemporaryDirectory(dir=kept.parent) as scratch:
            fetch = _fetch_with_npm if name in FROM_NPM else _fetch_with_pip
            fetch(name, Path(scratch)).rename(kept)
    return kept


def _fetch_with_npm(name: str, scratch: Path) -> Path:
    npm = shutil.which("npm")
    if not npm:
        raise OSError(
            f"The site needs {name}, which is fetched with npm, and there is no npm here. "
            "Install Node.js, which includes it (on Debian: apt install npm), and try again."
        )
    _run(name, scratch, npm, "pack", f"{name}@{FROM_NPM[name]}")
    shutil.unpack_archive(next(scratch.glob("*.tgz")), scratch)
    return scratch / "package"


def _fetch_with_pip(name: str, scratch: Path) -> Path:
    if not find_spec("pip"):
        raise OSError(
            f"The site needs {name}, which is fetched with pip, and this Python has no pip. "
            f"Run {sys.executable} -m ensurepip, and try again."
        )
    download = sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"
    _run(name, scratch, *download, *FOR_PYODIDE, f"{name}=={FROM_PYPI[name]}")
    shutil.unpack_archive(next(scratch.glob("*.whl")), scratch / "package", "zip")
    return scratch / "package"


def _run(name: str, folder: Path, *command: str) -> None:
    # Constraints are meant for this machine's Python, and may name another version of NumPy.
    env = os.environ | {"PIP_CONSTRAINT": os.devnull}
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, errors="replace")
    if done.returncode:
        raise OSError(
            f"{name} {VERSIONS[name]} could not be fetched. The first build needs the network.\n"
            + done.stderr.strip()
        )
