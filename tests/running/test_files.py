import os
import runpy
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from cardgames.running.storage import write_atomically


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "a.ipynb"
    path.write_bytes(b"old")
    with pytest.raises(TypeError):
        write_atomically(path, "not bytes")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


@pytest.mark.skipif(os.name == "nt", reason="Links and modes are not for everyone on Windows.")
def test_a_link_stays_a_link_and_a_private_file_private(tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.touch(0o600)
    link.symlink_to(file)
    write_atomically(link, b"new")
    assert (link.is_symlink(), file.read_bytes(), file.stat().st_mode % 0o1000) == (
        True,
        b"new",
        0o600,
    )


def test_a_checkout_under_any_name_is_found_in_any_locale(tmp_path):
    root = tmp_path / "Žaidimai и карты"
    (root / "binder").mkdir(parents=True)
    (root / "in_the_checkout.py").touch()
    script = root / "binder" / "local.py"
    script.write_bytes((Path(__file__).parents[2] / "binder" / "local.py").read_bytes())
    local = runpy.run_path(str(script))
    local["venv"].create(local["ENVIRONMENT"], symlinks=os.name != "nt")
    site = Path(sysconfig.get_path("purelib", "venv", {"base": local["ENVIRONMENT"]}))
    (site / "_editable_impl_cardgames_notebooks.pth").write_text(str(root), encoding="utf-8")

    def imports():
        command = [local["PYTHON"], "-c", "import in_the_checkout"]
        narrow = os.environ | {"LC_ALL": "C"}
        return subprocess.run(command, env=narrow, capture_output=True).returncode == 0

    if sys.version_info < (3, 12) and sys.platform == "linux":
        assert not imports()
    local["make_link_relative"]()
    assert imports()
