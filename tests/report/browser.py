"""Uses the pages that html.sh left in the current folder, in Chromium, as a reader would."""
import unittest
from pathlib import Path
from typing import Any

from selenium import webdriver


def start_chromium() -> Any:
    options: Any = webdriver.ChromeOptions()
    # Its sandbox cannot start as root or in a container. No name resolves, so it talks to nobody.
    for flag in ("--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--window-size=1280,900",
                 "--disable-background-networking", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=webdriver.chrome.service.Service("/usr/bin/chromedriver"), options=options)


class Page(unittest.TestCase):
    browser: Any

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = start_chromium()
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.get_log("browser"), [])

    def open(self, name: str) -> None:
        self.browser.get(Path(name).resolve().as_uri())

    def find(self, selector: str) -> Any:
        return self.browser.find_element("css selector", selector)

    def shown(self, selector: str) -> list[str]:
        script = "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())"
        return list(self.browser.execute_script(script + ".map(e => e.textContent)", selector))

    def toggle(self, *filters: str) -> None:
        for name in filters:
            self.find(f"input[value='{name}']").click()

    def test_filters_by_grade_and_verdict(self) -> None:
        self.open("plain.html")
        self.assertEqual(set(self.shown(".fact .label")), {"proved", "necessary", "suggested", "refuted", "unknown"})
        self.toggle("grade:proved")
        self.assertNotIn("w <= r", self.shown(".fact code"))
        self.assertEqual(self.shown(".fact .label").count("proved"), 1)  # The assert.
        self.toggle("grade:necessary", "grade:suggested", "verdict:proved", "verdict:unknown")
        self.assertEqual((self.shown(".fact .label"), self.shown("h3")), (["refuted"], ["reset"]))
        self.assertEqual(self.shown("nav .count"), ["1"])
        self.toggle("verdict:refuted")
        self.assertEqual(self.shown(".file, #nothing"), ["No fact passes the filters."])
        self.toggle("grade:suggested")
        self.assertEqual(self.shown(".fact code"), ["text != 0"])

    def test_search(self) -> None:
        self.open("plain.html")
        self.find("[type=search]").send_keys("RESET index")
        self.assertEqual((self.shown(".fact .label"), self.shown("h3")), (["refuted"], ["reset"]))

    def test_facts_stand_beside_their_line(self) -> None:
        self.open("plain.html")
        line, fact = self.find(".line[data-line='19']").rect, self.find("[data-filter='verdict:refuted']").rect
        self.assertAlmostEqual(line["y"], fact["y"], delta=2)
        self.assertGreaterEqual(fact["x"], line["x"] + line["width"])

    def test_source_and_names_stay_text(self) -> None:
        self.open("plain.html")
        source = (Path(__file__).parent / "ledger.c").read_text().split("\n")
        self.assertEqual(self.shown(".line")[:9], source[5:14])
        self.assertIn('half"><img src=x onerror=alert(1)>', self.shown("h3"))
        self.assertEqual(self.browser.title, "project · Holdfast")
        self.assertEqual(len(self.browser.find_elements("css selector", "script, img")), 1)

    def test_the_graph(self) -> None:
        self.open("plain.html")
        self.assertEqual(self.shown(".node .title"), [])
        self.find(".graph summary").click()
        self.assertEqual(self.shown(".node .title"), ["entry", "exit", "loop at line 9", "assert at line 13: proved"])
        self.assertIn("w <= r", self.shown(".node .lemma"))
        self.assertEqual(self.shown(".edge[data-from='2'][data-to='3']"), ["transition", "provability"])

    def test_a_diff_opens_on_what_changed(self) -> None:
        self.open("diff.html")
        self.assertEqual(self.shown("#changes .label")[0], "broken")
        self.assertIn("for (unsigned r = 0; r <= length; r++) {", self.shown(".change code"))
        self.assertEqual(self.shown("h3"), ["squeeze"])
        self.find(".change a").click()
        self.assertIn("broken", self.shown(":target .label"))
        self.toggle("change:kept")
        self.assertIn("reset", self.shown("h3"))

    def test_a_report_with_a_baseline_has_the_changes_too(self) -> None:
        self.open("report.html")
        self.assertEqual(self.shown("#changes .label")[0], "broken")
        self.assertEqual(self.shown("h3"), ["squeeze", "reset", "half"])
        self.assertIn("baseline", self.shown(".row .label"))
        self.toggle("grade:baseline")
        self.assertNotIn("baseline", self.shown(".row .label"))


if __name__ == "__main__":
    unittest.main()
