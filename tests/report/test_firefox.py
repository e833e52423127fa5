"""Loading and saving from a file address, in Firefox."""

import shutil

import pytest
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="needs firefox")


@pytest.fixture
def firefox(tmp_path):
    saving = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}
    # An SVG file would open in a tab of its own.
    saving["browser.download.viewableInternally.enabledTypes"] = ""
    client = Marionette(bin=FIREFOX, headless=True, prefs=saving, gecko_log=str(tmp_path / "log"))
    client.start_session()
    client.timeout.implicit = 20
    yield client
    client.cleanup()


def press(firefox, text):
    firefox.find_element(By.XPATH, f"//button[text()='{text}']").click()


def test_a_report_loads_saves_and_goes_back(firefox, narg, pairs, whole, tmp_path):
    for result, heading in [(pairs, "Partners of"), (whole, "Map of"), (narg, "Network of")]:
        report = tmp_path / f"{heading}.html"
        report.write_text(result.report())
        firefox.navigate(report.as_uri())
        assert firefox.find_element(By.TAG_NAME, "h2").text.startswith(heading)
    for kind, start in {"SVG": b"<svg", "PNG": b"\x89PNG", "TSV": b"partner\t"}.items():
        press(firefox, kind)
        Wait(firefox, 20).until(
            lambda _, kind=kind, start=start: any(
                file.read_bytes().startswith(start) for file in tmp_path.glob(f"*.{kind.lower()}")
            )
        )
    press(firefox, "Taxa")
    assert firefox.find_element(By.TAG_NAME, "h2").text.startswith("Presence of narG")
    firefox.go_back()
    assert firefox.find_element(By.TAG_NAME, "h2").text.startswith("Network of")
