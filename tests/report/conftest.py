import shutil

import pytest
from playwright.sync_api import sync_playwright

import protscales


@pytest.fixture(scope="session")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("needs chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def show(browser, tmp_path):
    """Opens a result, or other HTML; the test fails on any console error, dialog or request."""
    page, problems = browser.new_page(viewport={"width": 1280, "height": 800}), []
    page.set_default_timeout(10_000)
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("pageerror", problems.append)
    page.on("dialog", problems.append)
    page.on(
        "request",
        lambda request: request.url.startswith(("file:", "blob:")) or problems.append(request.url),
    )

    def show(result, view=""):
        report = tmp_path / "report.html"
        report.write_text(result if isinstance(result, str) else result.report())
        page.goto("about:blank")
        page.goto(f"{report.as_uri()}#{view}")
        return page

    yield show
    page.close()
    assert not problems


@pytest.fixture(scope="session")
def whole():
    return protscales.hierarchy("builtin:ecoli")


@pytest.fixture(scope="session")
def narg():
    return protscales.hierarchy("builtin:ecoli", query="narG")


@pytest.fixture(scope="session")
def pairs():
    return protscales.predict("builtin:ecoli")
