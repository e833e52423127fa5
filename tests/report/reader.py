"""What a reader does with a report."""

from pathlib import Path

import pandas as pd
from playwright.sync_api import expect

MARKUP = "</script><img src=x onerror=alert(1)>"


def card(page, title):
    return page.locator("section", has=page.get_by_role("heading", name=title)).first


def open_tab(page, name):
    page.locator("nav").get_by_role("button", name=name).click()


def answer(page):
    return page.locator(".answer").first


def visit_tabs(page):
    """The headings of all tabs. Each must begin with its answer, and define its columns."""
    headings = []
    for tab in page.locator("nav button").all():
        tab.click()
        expect(tab).to_have_attribute("aria-current", "true")
        assert page.inner_text("main").startswith(answer(page).inner_text()), tab.inner_text()
        assert not {"undefined", "NaN"} & set(page.inner_text("main").replace(".", " ").split())
        headings += page.locator("h2").all_inner_texts()
        undefined = page.locator('th[title=""]').all_inner_texts()
        tables = page.get_by_role("combobox", name="Table", exact=True)
        for name in tables.locator("option").all_inner_texts():
            tables.select_option(name)
            undefined += [(name, own) for own in page.locator('th[title=""]').all_inner_texts()]
        assert not undefined, undefined
    return headings


def search(page, text):
    """What the page says of it."""
    page.get_by_label("Find a protein").fill(text)
    page.keyboard.press("Enter")
    return page.locator("header [role=status]").inner_text()


def drawn_proteins(page):
    return set(page.locator(".node title").all_text_contents())


def download(page, title, kind):
    with page.expect_download() as saving:
        card(page, title).get_by_role("button", name=kind, exact=True).click()
    return saving.value


def save(page, title, kind):
    return Path(download(page, title, kind).path()).read_bytes()


def export(page, title):
    return pd.read_csv(download(page, title, "TSV").path(), sep="\t")
