"""Drives the local page in Chromium and in Firefox."""

import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from conftest import HOSTILE, KIFUFORGE, SCREENS, follows_the_theme, is_in_view, kifuforge, shoot
from playwright.sync_api import Locator, expect

expect.set_options(timeout=60_000)

# Black gives a corner away at move 7.
GAME = "f5 f6 e6 f4 e3 f2 g7 h8"
ENDING = "X" * 53 + "OOO-OOO--O- X"

# The page tells of a plain `Error`, and drops what was aborted. All else is a bug.
ALERT_ON_BUGS = """
addEventListener("error", ({ message }) => alert(message));
addEventListener("unhandledrejection", ({ reason }) => {
    if (!["Error", "AbortError"].includes(reason.name)) alert(reason);
});"""


@contextmanager
def serving(*inputs, port=0):
    command = [KIFUFORGE, "serve", *inputs, "--port", str(port), "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


@pytest.fixture(scope="module")
def address(demo, tmp_path_factory):
    club = tmp_path_factory.mktemp("club") / "club.pgn"
    games = [
        (HOSTILE, "Bo", GAME.replace("f6", f"f6 {{{HOSTILE}}}")),
        ("Bo", "Cy", "c4 e3 f6 e6 f5"),
    ]
    club.write_text(
        "".join(f'[Black "{b}"]\n[White "{w}"]\n\n{moves} *\n\n' for b, w, moves in games)
    )
    with serving(club, demo / "model.kfm") as address:
        yield address


@contextmanager
def opened(browser, address, anchor="", screen="desktop", scheme="light"):
    """The page. It must ask for nothing from elsewhere, and raise no error and no dialog."""
    options = {
        "viewport": SCREENS[screen],
        "color_scheme": scheme,
        "has_touch": screen != "desktop",
    }
    context = browser.new_context(**options)
    page, trouble = context.new_page(), []
    page.on(
        "request",
        lambda asked: address[:-1] in asked.url or asked.url == "data:," or trouble.append(asked),
    )
    page.add_init_script(ALERT_ON_BUGS)
    page.on("dialog", lambda dialog: (trouble.append(dialog), dialog.dismiss()))
    page.goto(address + anchor)
    yield page
    context.close()
    assert not trouble


def shown(page, selector):
    return page.locator(f"main > :not([hidden]) {selector}")


def cell(page, name, state=""):
    return shown(page, f"[data-cell='{name}']{state}")


def heading(page):
    return shown(page, ".verdicts h2:visible")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def paste(page, text):
    press(page, "Open or paste")
    page.get_by_label("A game or a position").fill(text)
    press(page, "Open")


def is_chromium(browser):
    """Playwright cannot tap in an ordinary Firefox, nor see its downloads."""
    return browser.browser_type.name == "chromium"


def test_a_game_is_played_with_hint_undo_resignation_saving_and_review(browser, address):
    with opened(browser, address, "#play") as page:
        moves = shown(page, ".moves button")
        cell(page, "f5", ".target").click()
        expect(moves).to_have_count(2)
        press(page, "Hint")
        expect(shown(page, ".verdicts p")).to_contain_text("Try ")
        shown(page, ".cells .shown").click()
        expect(moves).to_have_count(4)
        press(page, "Undo")
        expect(moves).to_have_count(2)
        press(page, "Resign")
        expect(heading(page)).to_have_text("Black has resigned.")
        if is_chromium(browser):
            press(page, "Save")
            with page.expect_download() as download:
                page.locator("#save [value=yes]").click()
            record = Path(download.value.path()).read_text(encoding="utf-8")
            assert '[Black "You"]' in record and re.search(r"1\. f5 \w\d 0-1", record), record
        press(page, "Review")
        expect(shown(page, "h1")).to_contain_text("You \N{EN DASH} ")
        page.keyboard.press("End")
        expect(heading(page)).to_contain_text("2. White")


def test_a_reload_and_a_restart_lose_no_game(browser):
    with serving() as address, opened(browser, address) as page:
        press(page, "New game")
        page.get_by_label("You play").select_option("white")
        page.locator("[name=from]").select_option("opening")
        press(page, "Start")
        expect(shown(page, ".moves button")).to_have_count(11)
        expect(heading(page)).to_have_text("Your move, as White")
        moves, link = shown(page, ".moves").inner_text(), page.url
        page.goto("about:blank")
        page.goto(address)
        expect(shown(page, ".moves")).to_have_text(moves, use_inner_text=True)
    # Another port is another browser's storage, so only the address has the game.
    with serving() as other, opened(browser, other, link[len(address) :]) as page:
        expect(shown(page, ".moves")).to_have_text(moves, use_inner_text=True)
        expect(heading(page)).to_have_text("Your move, as White")


def test_shogi_has_promotions_drops_and_a_board_that_turns_by_touch(browser, address):
    tap = Locator.tap if is_chromium(browser) else Locator.click
    with opened(browser, address, "#analyse?game=shogi&moves=7g7f+3c3d", "phone") as page:
        tap(cell(page, "8八", ".movable"))
        tap(cell(page, "2二", ".target"))
        expect(page.locator(".choice button")).to_have_count(2)
        shoot(page, "promotion")
        tap(page.locator(".choice button", has_text="馬"))
        expect(shown(page, ".promoted")).to_have_count(1)
        tap(cell(page, "3一", ".movable"))
        tap(cell(page, "2二", ".target"))
        tap(shown(page, ".hand[data-side=black] .movable"))
        tap(cell(page, "4五", ".target"))
        expect(shown(page, ".moves button")).to_contain_text(
            ["７六歩", "３四歩", "２二角成", "同銀", "４五角"]
        )
        expect(shown(page, ".cells button").first).to_have_attribute("data-cell", "9一")
        press(page, "Rotate")
        expect(shown(page, ".cells button").first).to_have_attribute("data-cell", "1九")


def test_every_move_is_scored_and_a_variation_is_left_by_keys_alone(browser, address):
    with opened(browser, address, "#analyse?game=othello&moves=f5+d6+c3") as page:
        expect(shown(page, ".target span")).to_have_count(4)
        page.keyboard.press("ArrowLeft")
        expect(heading(page)).to_contain_text("2. d6")
        for key in ["Tab"] * 6 + ["ArrowRight"] * 2 + ["ArrowDown"] * 4 + ["Enter"]:
            page.keyboard.press(key)
        expect(heading(page)).to_contain_text("3. c5, a variation")
        page.reload()
        expect(shown(page, ".variation")).to_have_text("3 c5")
        page.keyboard.press("m")
        expect(heading(page)).to_contain_text("2. d6")
        expect(shown(page, ".explorer tbody tr")).to_have_text([re.compile("^c31")])
        press(page, "Link")
        assert (
            page.locator("[name=link]").input_value()
            == f"{address}#analyse?game=othello&moves=f5+d6"
        )


def test_a_bad_paste_or_link_says_what_is_wrong_and_keeps_the_board(browser, address):
    with opened(browser, address, "#analyse?moves=f5+a1") as page:
        expect(page.locator("#notice")).to_contain_text("move 2, a1, flips no disc")
        cell(page, "f5", ".target").click()
        paste(page, "f5 d6\nc3 h8")
        expect(page.locator("#open .fault")).to_contain_text(re.compile(r"line \d.*flips no disc"))
        page.get_by_label("A game or a position").fill("f5 d6 c3 z9")
        press(page, "Open")
        expect(page.locator("#open .fault")).to_contain_text("z9")
        press(page, "Cancel")
        expect(heading(page)).to_contain_text("1. f5")
        paste(page, ENDING)
        expect(shown(page, ".cells .exact")).to_have_count(3)
        page.evaluate("""() => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File(["▲７六歩 △３四歩"], "game.ki2"));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""")
        expect(heading(page)).to_contain_text("2. △３四歩")


def test_a_position_is_set_up_and_played_from(browser, address):
    with opened(browser, address, "#setup?game=shogi") as page:
        expect(shown(page, ".piece")).to_have_count(40)
        press(page, "Clear")
        for piece, square in [("white 玉", "5一"), ("black 歩", "5三"), ("black 金", "5二")]:
            press(page, piece)
            cell(page, square).click()
        expect(shown(page, ".verdicts p")).to_contain_text("White is in check")
        cell(page, "5二").click()
        press(page, "Put it in hand")
        expect(shown(page, ".hand b")).to_have_text("金")
        shoot(page, "setup")
        press(page, "Play")
        press(page, "Start")
        shown(page, ".hand .movable").click()
        cell(page, "5二", ".target").click()
        expect(heading(page)).to_have_text("Black wins by mate.")


def test_two_models_stand_side_by_side_with_their_disagreements(browser, address):
    with opened(browser, address, "#analyse?moves=" + GAME.replace(" ", "+")) as page:
        page.get_by_label("A second model").select_option("default")
        expect(shown(page, ".target small").first).to_be_visible()
        expect(shown(page, ".compared-games .note")).to_contain_text("Each model's move")
        shoot(page, "two-models")
        first = shown(page, ".compared-games button").first
        before = int(first.locator("b").inner_text().split()[1]) - 1
        first.click()
        expect(shown(page, ".board circle")).to_have_count(4 + before)


def test_games_are_searched_opened_and_studied_and_names_stay_text(browser, address):
    with opened(browser, address) as page:
        expect(shown(page, ".found")).to_have_text("2 games")
        page.get_by_label("Search").fill("onerror")
        expect(shown(page, ".found")).to_have_text("1 game")
        shown(page, ".collection .game").click()
        shown(page, ".moves button").nth(1).click()
        expect(shown(page, "blockquote")).to_have_text(HOSTILE)
        expect(shown(page, ".about")).to_contain_text(HOSTILE)
        page.go_back()
        shown(page, ".players button").filter(has_text="onerror").click()
        expect(shown(page, "h1")).to_have_text(HOSTILE)
        expect(heading(page)).to_contain_text("Puzzle 1")
        press(page, "Analyse this position")
        expect(heading(page)).to_contain_text("Black to move")
        expect(page.locator("img")).to_have_count(0)


def test_a_match_is_followed_while_its_log_grows(browser):
    with serving("games.jsonl") as address, opened(browser, address) as page:
        expect(shown(page, ".content")).to_contain_text("Nothing has been measured")
        for games in ["20", "60"]:
            Path("games.jsonl").unlink(missing_ok=True)
            kifuforge("match classic random --depth 1 --log games.jsonl --games", games)
            expect(shown(page, ".conclusion")).to_contain_text(f"in {games} games")
        expect(shown(page, ".courses polygon")).to_have_count(1)


@pytest.mark.parametrize("screen", SCREENS)
def test_each_view_fits_its_screen_with_buttons_for_fingers(browser, address, screen):
    scheme = "dark" if screen == "phone" else "light"
    views = {
        "play?game=shogi": ".movable",
        "analyse?game=shogi&moves=7g7f+3c3d+8h2b%2B+3a2b": ".movable span",
        "analyse?game=othello&moves=f5+d6+c3+d3+c4": ".target span",
        "games?game=othello": ".collection .game",
        "runs": ".chart",
    }
    with opened(browser, address, "", screen, scheme) as page:
        for number, (anchor, part) in enumerate(views.items()):
            page.evaluate("anchor => (location.hash = anchor)", anchor)
            expect(shown(page, part).first).to_be_visible()
            shoot(page, f"serve-{number}-{screen}")
            assert page.evaluate("document.documentElement.scrollWidth") <= SCREENS[screen]["width"]
            for it in shown(page, ":is(.frame, .verdicts, .buttons button)").all():
                assert is_in_view(it) and it.bounding_box()["height"] >= 44, (anchor, it)
        assert follows_the_theme(page)
