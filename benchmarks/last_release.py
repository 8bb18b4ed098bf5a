"""The last release, as a peer. It is read from the repository's history."""

import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

COMMIT = "c7f0498"


@contextmanager
def last_release():
    """A folder with the files of the last release."""
    with TemporaryDirectory() as scratch:
        archive = Path(scratch, "release.zip")
        git = ["git", "archive", f"--output={archive}", COMMIT]
        subprocess.run(git, cwd=Path(__file__).parents[1], check=True)
        shutil.unpack_archive(archive, scratch)
        yield Path(scratch)
