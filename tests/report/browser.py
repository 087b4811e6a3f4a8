"""Uses the pages that html.sh left in the current folder, as a reader would. REPORT_BROWSER may name firefox."""
import os
import unittest
from pathlib import Path
from typing import Any

import browsers
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

HERE = Path(__file__).parent
BROWSER = os.environ.get("REPORT_BROWSER", "chromium")
NARROW = (500, 900)
browser: Any = None


def setUpModule() -> None:
    global browser
    browser = browsers.start(BROWSER)
    unittest.addModuleCleanup(browser.quit)


def load(name: str, fragment: str = "") -> None:
    """A browser would not load a page again for a new fragment alone."""
    browser.get("about:blank")
    browser.get(Path(name).resolve().as_uri() + fragment)


def find(selector: str) -> Any:
    script = "return [...document.querySelectorAll(arguments[0])].find(e => e.checkVisibility())"
    return browser.execute_script(script, selector)


def wait_for(selector: str) -> Any:
    return WebDriverWait(browser, timeout=60, poll_frequency=0.05).until(lambda _: find(selector))


def shown(selector: str) -> list[str]:
    script = "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())"
    return list(browser.execute_script(script + r".map(e => e.textContent.replace(/\s+/g, ' ').trim())", selector))


def box(selector: str) -> dict[str, float]:
    return dict(browser.execute_script("return arguments[0].getBoundingClientRect().toJSON()", find(selector)))


def fragment() -> str:
    return str(browser.execute_script("return location.hash"))


def press(*keys: str) -> None:
    ActionChains(browser, duration=0).send_keys(*keys).perform()


def focused() -> str:
    return shown(":focus")[0]


def back() -> None:
    browser.execute_async_script("addEventListener('popstate', () => arguments[0](), {once: true}); history.back()")


class Case(unittest.TestCase):
    def tearDown(self) -> None:
        if BROWSER == "chromium":
            self.assertEqual(browser.get_log("browser"), [])


class Findings(Case):
    def test_the_worst_comes_first_with_all_that_it_rests_on(self) -> None:
        load("check.html")
        self.assertEqual(shown(".card .title"), ["refuted index stack[top++]",
                                                 "unknown assert assert(n != ';' && n > 0)", "unknown index stack[i]"])
        self.assertEqual(shown(".card .note")[:2], ["an index is out of bounds: index 8, size 8",
                                                    "n comes from a float"])
        self.assertEqual(shown(".values code"), ["v = 3", *(f"x{n} = {n}" for n in range(20)), "i = 8"])
        self.assertEqual(shown(".steps .call"), ["add(v = 0) runs and returns, 8 times", "add(v = 3) calls push",
                                                 "push fails"])
        self.assertEqual(shown(".steps .here"), ["void add(int v) {", "push(v);", "/* é */ stack[top++] = v;"])
        self.assertEqual(shown(".steps mark"), ["stack[top++]"])
        self.assertEqual(shown(".rows .note"), ["nothing bounds j", "calls setjmp"])

    def test_many_open_obligations_stand_under_their_causes(self) -> None:
        load("later.html")
        self.assertEqual(shown(".cause b"), ["120", "1"])
        self.assertEqual(shown(".cause .note code"), ["n"])
        find(".cause summary").click()
        wait_for(".cause li")
        self.assertEqual(len(shown(".cause li")), 100)
        find(".cause .more").click()
        self.assertEqual((len(shown(".cause li")), focused()), (120, "index b[100]"))

    def test_steps_lead_through_the_source(self) -> None:
        load("check.html")
        find(".steps a").click()
        self.assertEqual(shown(".target > code, .step b"), ["void add(int v) {", "Step 1 of 3"])
        press(Keys.ENTER)
        browser.refresh()
        self.assertEqual(shown(".target > code, .step .call"), ["push(v);", "add(v = 3) calls push"])

    def test_contracts(self) -> None:
        load("check.html", "#contracts")
        clauses = ["requires a != NULL shape, for 1 obligation", "assumes n > 0 declared, for 1 obligation",
                   r"ensures \result >= 0"]
        self.assertEqual(shown(".contract li"), clauses)
        find(".card .title").click()
        self.assertEqual((shown(".target h3"), shown(".target .contract li")), (["first"], clauses))

    def test_the_table_and_the_shading_agree(self) -> None:
        load("check.html", "#files")
        self.assertEqual(shown("tbody tr:first-child > *"), ["src/stack.c", "", "4", "0%", "25%", "3", "1"])
        find("th:last-child button").click()
        self.assertEqual((shown("tr[data-function] th")[0], fragment()), ("push", "#files?sort=-refuted"))
        find("tbody a").click()
        self.assertEqual([shown(f".line[data-label={verdict}] .number") for verdict in
                          ("refuted", "unknown", "conditional", "proved")], [["4"], ["10", "14"], ["11"], []])
        find("[data-line='11'] .toggle").click()
        self.assertEqual(shown("[data-line='11'] + .facts .note"),
                         ["it holds if a != NULL (shape) and n > 0 (declared)", ""])


class Addresses(Case):
    def test_links_survive_a_new_report(self) -> None:
        load("check.html")
        finding, function = (find(link).get_dom_attribute("href") for link in (".title", ".where a"))
        assertion = find("[data-filter='verdict:unknown'] .title").get_dom_attribute("href")
        find(".where .place").click()
        line = fragment()

        load("later.html", finding)
        self.assertEqual(shown(".target .head"), ["proved index stack[top++] link"])
        load("later.html", function)
        self.assertEqual(shown(".target h3"), ["push"])
        load("later.html", line)
        self.assertEqual(shown(".target > :is(.number, code)"), ["6", "/* é */ stack[top++] = v;"])
        load("later.html", assertion)
        self.assertEqual(shown(".target h3"), ["first"])
        self.assertIn("is gone", shown("#status .caution")[0])
        load("later.html", "#/gone.c:3")
        self.assertEqual(shown("h2, #status"), ["What this link names is not in this report.", "Findings"])

    def test_filters_and_search_are_in_the_address_and_back_works(self) -> None:
        load("check.html")
        find("[value='verdict:conditional']").click()
        press("/", "first")
        self.assertEqual(shown(".title code"), ["assert(n != ';' && n > 0)", "a[0]"])
        browser.refresh()
        self.assertEqual(shown(".title code"), ["assert(n != ';' && n > 0)", "a[0]"])
        find(".rows .title").click()
        self.assertEqual(shown(".facts .label"), ["unknown", "conditional"])
        back()
        self.assertEqual((shown("h2"), focused()), (["Findings"], "null check a[0]"))
        back()
        self.assertEqual((find("[type=search]").get_property("value"), len(shown(".title"))), ("", 6))
        back()
        self.assertEqual((fragment(), len(shown(".title"))), ("", 5))

    def test_search_finds_a_verdict_and_a_line_and_the_counts_follow(self) -> None:
        load("check.html", "#findings?q=PROVED")
        self.assertEqual(shown(".title code"), ["a[0] / n"])
        load("check.html", "#findings?q=stack.c:11:13:")
        self.assertEqual(shown("label"), ["refuted 0", "unknown 0", "unexamined 0", "conditional 1", "proved 1"])
        self.assertEqual(shown("nav a")[:2], ["Findings 2", "Contracts 1"])
        press("/", "stack.c:7", Keys.ENTER)
        self.assertEqual(shown(".target > code"), ["push(v);"])
        load("check.html", "#files?q=bounds+stack[j]")
        self.assertEqual((shown("tbody th"), shown("[data-count=unknown]")), (["src/stack.c", "pick"], ["1", "1"]))
        load("check.html", "#findings?q=divisor")
        self.assertEqual(shown("#status button"), ["Show 1 more that the filters hide"])
        find("#status button").click()
        self.assertEqual(shown(".title code"), ["a[0] / n"])


class Source(Case):
    def test_source_and_names_stay_text(self) -> None:
        load("plain.html", "#/ledger.c")
        source = [" ".join(line.split()) for line in (HERE / "ledger.c").read_text().splitlines()]
        self.assertEqual(shown(".block > .line > code"), source)
        self.assertIn('half"></noscript></template><img src=x onerror=alert(1)>', shown("h3"))
        self.assertEqual(browser.title, "ledger.c · project · Holdfast")
        find("nav a").click()
        find("[data-filter='verdict:unknown'] .where a").click()
        self.assertEqual(shown(".target h3"), shown("h3")[-1:])
        self.assertEqual(len(browser.find_elements("css selector", "script, img")), 1)

    def test_a_long_file_is_built_where_the_reader_is(self) -> None:
        load("later.html", "#/long.c:4321")
        self.assertEqual((shown(".target > code"), shown("[data-line='2'] code")), (["4321"], []))
        self.assertTrue(0 < box(".target")["top"] < browsers.WIDE[1] / 2)
        browser.execute_script("scrollTo(0, 0)")
        self.assertEqual(wait_for("[data-line='2'] code").text, "2")

    def test_filters_by_grade(self) -> None:
        load("plain.html", "#invariants")
        self.assertEqual(shown("h3 .label"), ["suggested", "necessary", "proved"])
        find("[value='grade:proved']").click()
        find(".title").click()
        self.assertEqual(shown("[data-line='9'] + .facts code"), ["text != 0"])

    def test_a_narrow_window(self) -> None:
        browser.set_window_size(*NARROW)
        self.addCleanup(browser.set_window_size, *browsers.WIDE)
        load("plain.html", "#/ledger.c")
        self.assertLess(box("[data-line='19']")["bottom"], box(".facts [data-filter='verdict:refuted']")["top"])
        self.assertLess(box(".facts [data-filter='verdict:refuted']")["bottom"], box("[data-line='20']")["top"])
        load("compared.html")
        self.assertLessEqual(box(".differs .old")["bottom"], box(".differs .new")["top"])
        self.assertEqual(shown(".pair:not(.differs) .old"), [])
        self.assertTrue(browser.execute_script("return document.body.scrollWidth <= innerWidth"))

    def test_two_loops_on_a_line_and_two_compilations(self) -> None:
        load("twice.html", "#/twice.c")
        facts = [text.replace(", checked at run time", "") for text in shown("[data-line='4'] + .facts li")]
        self.assertIn("proved invariant i <= 3 of loop 1 on this line link", facts)
        self.assertEqual([text for text in facts if "j <=" in text], [
            f"proved invariant j <= {n} of loop 2 on this line linkonly in some of the function's compilations"
            for n in (9, 4)])
        self.assertEqual(shown("label:has([value^=verdict])"), ["refuted 1", "proved 1"])
        for summary in browser.find_elements("css selector", ".graph summary"):
            summary.click()
        self.assertEqual(shown("[data-node='2'] .lemma"), ["i >= 0", "i <= 3"] * 2)
        self.assertEqual(sorted(shown("[data-node='3'] .lemma")), ["j <= 4", "j <= 9", "j >= 0", "j >= 0"])

    def test_no_edge_hides_another(self) -> None:
        load("twice.html", "#/twice.c")
        find(".graph summary").click()
        edge = ".edge[data-from='2'][data-to='3'][data-kind={}]"
        self.assertGreater(box(edge.format("preservation"))["right"] - box(edge.format("establishment"))["right"], 8)


class Access(Case):
    def test_by_keyboard(self) -> None:
        load("plain.html")
        press("j", "j", "k", Keys.ENTER)
        self.assertEqual(shown(".target .head .label"), ["refuted"])
        press("j")
        self.assertEqual(shown(".target .head .label"), ["unknown"])
        load("plain.html", "#/ledger.c@squeeze")
        press(Keys.TAB, Keys.TAB, Keys.ENTER, Keys.TAB, Keys.TAB, Keys.TAB)
        self.assertEqual(shown(":focus .name"), ["assert at line 13: proved"])
        self.assertEqual(shown(".edges li"), ["loop at line 9 leads to assert at line 13: proved",
                                              "loop at line 9 helps to prove assert at line 13: proved"])
        press(Keys.ENTER, Keys.DOWN, Keys.ENTER)
        self.assertEqual(shown(".target > code"), ["return w;"])

    def test_notation_is_explained_where_it_stands(self) -> None:
        load("check.html", "#contracts")
        press("j", Keys.TAB, Keys.TAB)
        self.assertEqual(shown("#tip"), [r"\result The value that the function returns."])
        press(Keys.ESCAPE)
        self.assertEqual(shown("#tip"), [])
        ActionChains(browser, duration=0).move_to_element(find("[data-term='source:shape']")).perform()
        self.assertIn("takes it for granted", shown("#tip")[0])

    def test_contrast(self) -> None:
        for page, places in (("check.html", ("findings", "contracts", "files", "/src/stack.c")),
                             ("diff.html", ("changes", "invariants", "/ledger.c")), ("compared.html", ("changes",))):
            load(page)
            browser.execute_script((HERE / "contrast.js").read_text())
            for place in places:
                browser.execute_async_script("addEventListener('hashchange', () => arguments[1]());"
                                             "location.hash = arguments[0]", place)
                browser.execute_script("document.querySelectorAll('.current details').forEach(e => e.open = true)")
                self.assertEqual(browser.execute_script("return faintTexts()"), [], place)

    def test_without_the_script_all_is_there_and_every_link_leads_somewhere(self) -> None:
        script = """const page = new DOMParser().parseFromString(arguments[0], "text/html");
                    const links = [...page.querySelectorAll("a")].map((link) => link.getAttribute("href").slice(1));
                    return [links.filter((id) => !page.getElementById(id)), page.querySelector("main").textContent]"""
        for page, text in (("check.html", "nothing bounds j"), ("compared.html", "n / 3"), ("diff.html", "w <= r")):
            dead_links, whole_text = browser.execute_script(script, Path(page).read_text())
            self.assertEqual(dead_links, [])
            self.assertIn(text, whole_text)


class Changes(Case):
    def test_a_diff_opens_on_what_broke(self) -> None:
        load("diff.html")
        self.assertEqual((shown("h2"), shown(".card .label")[0]), (["Changes"], "broken"))
        self.assertEqual(shown(".card .here")[0], "for (unsigned r = 0; r <= length; r++) {")
        self.assertEqual(shown(".values b")[:2], ["Where", "Input"])
        find("[value='change:kept']").click()
        self.assertEqual(shown("h3 .label")[-1], "kept")
        find(".card .title").click()
        self.assertEqual(shown(".target .label"), ["broken"])

    def test_a_report_with_a_baseline_has_the_changes_too(self) -> None:
        load("report.html")
        self.assertEqual(shown(".card .label")[0], "broken")
        find("nav [href='#invariants']").click()
        self.assertEqual(shown("h3 .label")[0], "baseline")

    def test_old_and_new_stand_side_by_side(self) -> None:
        load("compared.html")
        self.assertEqual(shown("nav a"), ["Changes 5", "Notation"])
        self.assertEqual(shown(".card .title"), ["regressed reset", "regressed per_day", "changed half", "changed both",
                                                 "removed twice"])
        self.assertEqual(shown(".differs code")[:2],
                         ["for (int day = 0; day < days && day < 7; day++)", "for (int day = 0; day < days; day++)"])
        self.assertEqual(box(".differs .old")["top"], box(".differs .new")["top"])
        self.assertRegex(shown(".values")[0], r"^Input days = \d+$")
        self.assertEqual(shown(".here code")[0], "balance[day] = 0;")
        self.assertEqual(len(shown(".versions")), 3)
        self.assertIn("it was not edited, and owes this to half", shown(".note"))
        find(".values .place").click()
        self.assertEqual(shown(".target > code"), ["balance[day] = 0;"])
        find("[data-line='3'] + .facts a").click()
        browser.refresh()
        self.assertEqual(shown(".target .title"), ["regressed reset"])
        find(".steps > :last-child a").click()
        self.assertEqual(shown(".step b, .step .call"), ["Step 2 of 2", "share fails"])


if __name__ == "__main__":
    unittest.main()
