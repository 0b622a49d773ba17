"""Drives the report, the review and the study in Chromium and in Firefox."""

import json
from contextlib import contextmanager

import pytest
from conftest import HOSTILE, SCREENS, follows_the_theme, is_in_view, kifuforge, shoot
from playwright.sync_api import expect

NAMES = ["report", "two-models", "review", "study", "shogi-report", "shogi-review"]

# For what does not depend on the browser.
once = pytest.mark.parametrize("browser", ["chromium"], indirect=True)


@pytest.fixture(scope="session")
def pages(demo, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    made = {name: folder / f"{name}.html" for name in NAMES}

    moves = kifuforge("convert --to transcript", demo / "test.kfd").splitlines()[0]
    pgn = f'[Black "{HOSTILE}"]\n[Event "{HOSTILE}"]\n\n{moves[:2]} {{{HOSTILE}}} {moves[2:]}\n'
    said = kifuforge("review - --depth 4 --json -o", made["review"], feed=pgn)
    kifuforge("review - --depth 2 --player onerror -o", made["study"], feed=pgn)
    kifuforge("report default", demo, "-o", made["two-models"])

    shogi = "position startpos moves 7g7f 3c3d 8h2b+ 3a2b B*5e 2b3c 5e7c+ 8a7c"
    kifuforge("review - --depth 4 -o", made["shogi-review"], feed=shogi)
    kifuforge("report default --game shogi -o", made["shogi-report"])
    return made | {"report": demo / "report.html", "said": json.loads(said)}


@contextmanager
def opened(browser, path, anchor="", screen="desktop", scheme="light"):
    """The page. It must ask for nothing, and raise no error and no dialog."""
    context = browser.new_context(viewport=SCREENS[screen], color_scheme=scheme)
    page, trouble = context.new_page(), []
    page.on(
        "request",
        lambda asked: asked.url.startswith((path.as_uri(), "data:")) or trouble.append(asked),
    )
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: (trouble.append(dialog), dialog.dismiss()))
    page.goto(path.as_uri() + anchor)
    yield page
    context.close()
    assert not trouble


def heading(page):
    return page.locator(".verdicts h2:visible")


@once
@pytest.mark.parametrize(("screen", "scheme"), [("desktop", "light"), ("phone", "dark")])
def test_a_page_fits_its_screen_and_follows_the_theme(browser, pages, screen, scheme):
    for name in NAMES:
        with opened(browser, pages[name], "#move-27", screen, scheme) as page:
            shoot(page, f"{name}-{screen}")
            assert page.evaluate("document.documentElement.scrollWidth") <= SCREENS[screen]["width"]
            assert follows_the_theme(page)


@pytest.mark.parametrize("screen", ["phone", "landscape"])
@pytest.mark.parametrize("name", ["review", "shogi-review"])
def test_on_a_phone_a_tapped_mistake_shows_its_board_and_verdict(browser, pages, name, screen):
    with opened(browser, pages[name], "", screen) as page:
        for link in [".worst a", ".ranking a"]:
            page.locator(link).first.click()
            verdict, board = page.locator(".verdicts p:visible"), page.locator(".frame:visible")
            expect(verdict).to_contain_text("Better was")
            assert is_in_view(verdict) and is_in_view(board)
        shoot(page, f"{name}-mistake-{screen}")
        assert board.bounding_box()["width"] >= 330
        assert page.get_by_label("Back").bounding_box()["width"] >= 44


def test_a_comment_does_not_move_the_graph(browser, pages):
    with opened(browser, pages["review"]) as page:
        before = page.locator(".graph").bounding_box()
        page.keyboard.press("ArrowRight")
        expect(page.locator("blockquote:visible")).to_have_count(1)
        assert page.locator(".graph").bounding_box() == before


@once
def test_a_puzzle_refuses_the_move_of_the_game_and_takes_the_best(browser, pages):
    with opened(browser, pages["study"]) as page:
        puzzle = json.loads(page.locator("[data-puzzle]").first.get_attribute("data-puzzle"))
        page.locator(f"[data-cell={puzzle['moves'][puzzle['number'] - 1]}]").click()
        expect(page.locator(".verdicts p")).to_contain_text("That is the move of the game")
        page.locator(f"[data-cell={puzzle['scores'][0]['id']}]").click()
        expect(heading(page)).to_contain_text("is right")
        expect(page.locator(".target span")).to_have_count(len(puzzle["scores"]))
        shoot(page, "puzzle")


@once
def test_the_report_shows_the_training_the_match_and_the_model(browser, pages):
    with opened(browser, pages["report"]) as page:
        expect(page.locator("#learning .chart")).to_have_count(4)
        expect(page.locator("#phases .chart")).to_have_count(3)
        expect(page.locator(".result")).to_contain_text("against classic")
        expect(page.locator(".conclusion")).to_contain_text("is stronger than classic")
        expect(page.locator(".heat .board")).to_have_count(6)
        expect(page.locator(".gallery .fragment")).to_have_count(24)
        expect(page.locator(".disagreements .board")).to_have_count(6)
        expect(page.locator("tr", has_text="edge-and-x")).to_contain_text("%")
    with opened(browser, pages["two-models"]) as page:
        first, second = (page.locator(".heat .board").nth(it).bounding_box() for it in (0, 1))
        assert first["y"] == second["y"] and first["x"] < second["x"]
    with opened(browser, pages["shogi-report"]) as page:
        pawn, rook = (page.locator("tr", has_text=name) for name in ["歩 pawn", "飛 rook"])
        worths = [float(row.locator("td").first.inner_text()) for row in (pawn, rook)]
        assert 0 < 3 * worths[0] < worths[1]


@once
def test_buttons_keys_and_links_step_through_a_game(browser, pages):
    with opened(browser, pages["review"]) as page:
        discs = page.locator(".stage .board:visible circle")
        expect(discs).to_have_count(4)
        page.get_by_label("Forward").click()
        page.keyboard.press("ArrowRight")
        expect(discs).to_have_count(6)
        assert page.url.endswith("#move-2")
        page.keyboard.press("ArrowLeft")
        expect(heading(page)).to_contain_text("1. Black")
        page.get_by_label("End").click()
        expect(discs).to_have_count(4 + pages["said"]["moves"])
        page.locator(".moves a").nth(9).click()
        expect(discs).to_have_count(14)
        page.locator(".graph a").nth(20).click()
        expect(discs).to_have_count(24)
    with opened(browser, pages["review"], "#move-30") as page:
        expect(page.locator(".stage .board:visible circle")).to_have_count(34)


@once
def test_a_mistake_is_marked_with_the_better_move(browser, pages):
    with opened(browser, pages["review"]) as page:
        page.get_by_text("Next mistake").click()
        first = min(number for side in pages["said"]["mistakes"].values() for number in side)
        expect(heading(page)).to_contain_text(f"{first}. ")
        expect(page.locator(".verdicts p:visible")).to_contain_text("Better was")
        expect(page.locator(".board:visible .better")).to_have_count(1)
    with opened(browser, pages["shogi-review"], "#move-7") as page:
        expect(heading(page)).to_contain_text("▲７三角成?")
        expect(page.locator(".hand:visible").first).to_contain_text("角")


@once
def test_the_patterns_add_up_to_the_models_score_and_show_their_squares(browser, pages, demo):
    game = kifuforge("convert --to transcript", demo / "test.kfd").splitlines()[0]
    for_black = json.loads(kifuforge("score default - --json", feed=game))["scores"][20]
    with opened(browser, pages["review"], "#move-20") as page:
        total = float(page.locator(".total:visible").inner_text().replace("\N{MINUS SIGN}", "-"))
        assert total == pytest.approx(for_black["points"] / 128, abs=0.006)
        page.locator(".share:visible", has_text="row-2").locator("button").first.hover()
        assert page.locator(".board:visible .footprint").get_attribute("d").count("M") == 8


@once
def test_names_and_comments_stay_text(browser, pages):
    with opened(browser, pages["review"], "#move-1") as page:
        assert page.title().startswith(HOSTILE)
        expect(page.locator("h1")).to_contain_text(HOSTILE)
        expect(page.locator("header .note")).to_contain_text(HOSTILE)
        expect(page.locator("blockquote:visible")).to_have_text(HOSTILE)
        expect(page.locator("img")).to_have_count(0)
