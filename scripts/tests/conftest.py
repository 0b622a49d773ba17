"""What the tests share. KIFUFORGE names the binary, and KIFUFORGE_DEMO the folder of its demo."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
KIFUFORGE = str(Path(os.environ["KIFUFORGE"]).resolve())


HOSTILE = "</script><img src=x onerror=alert(1)><b>&amp;"
SCREENS = {
    "desktop": {"width": 1280, "height": 800},
    "phone": {"width": 390, "height": 740},
    "landscape": {"width": 844, "height": 390},
}


def kifuforge(words, *more, feed=None):
    command = [KIFUFORGE, *words.split(), *more]
    run = subprocess.run(command, input=feed, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    return run.stdout


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    if named := os.environ.get("KIFUFORGE_DEMO"):
        return (ROOT / named).resolve()
    folder = tmp_path_factory.mktemp("demo")
    kifuforge("demo --out", folder)
    return folder


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request):
    """CHROMIUM and FIREFOX may name the browsers."""
    name = request.param
    path = os.environ.get(name.upper()) or shutil.which(name) or shutil.which(f"{name}-esr")
    assert path, f"install {name}, or name it in {name.upper()}"
    # That channel drives an ordinary Firefox, whose theme is set at its start: here a dark one.
    dark = {"layout.css.prefers-color-scheme.content-override": 0}
    options = {"channel": "moz-firefox", "firefox_user_prefs": dark} if name == "firefox" else {}
    with sync_playwright() as playwright:
        launched = getattr(playwright, name).launch(executable_path=path, **options)
        yield launched
        launched.close()


def shoot(page, name):
    """Keeps a screenshot, if KIFUFORGE_SHOTS names a folder for them."""
    if folder := os.environ.get("KIFUFORGE_SHOTS"):
        browser = page.context.browser.browser_type.name
        page.screenshot(path=Path(folder, f"{name}-{browser}.png"))


def is_in_view(locator):
    """Whether all of it is on the screen, and nothing covers its middle."""
    return locator.evaluate("""it => {
        const { left, top, right, bottom } = it.getBoundingClientRect();
        const found = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        const fits = left >= 0 && top >= -1 && right <= innerWidth && bottom <= innerHeight + 1;
        return fits && it.contains(found);
    }""")


def follows_the_theme(page):
    red = page.evaluate("+getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
    return (red < 128) == page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
