"""What the site's build says when it cannot fetch a package."""

import pytest

from cardgames.running.site import downloads


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "user_cache_path", lambda name: tmp_path / name)
    return tmp_path / "cardgames"


def test_without_npm_it_says_what_to_install(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(OSError, match=r"needs pyodide.*no npm here\. Install Node\.js"):
        downloads.package("pyodide")


def test_a_failed_fetch_is_explained_and_not_kept(monkeypatch, cache):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    with pytest.raises(OSError, match=r"segno .* could not be fetched\. .* needs the network"):
        downloads.package("segno")
    assert list(cache.iterdir()) == []


def test_a_kept_package_needs_neither_npm_nor_the_network(monkeypatch, cache):
    monkeypatch.setenv("PATH", "")
    kept = cache / f"pyodide-{downloads.VERSIONS['pyodide']}"
    kept.mkdir(parents=True)
    assert downloads.package("pyodide") == kept
