"""Exports lessons and an assignment of our own, as pages and as Moodle XML."""

import base64
import csv
import html
import re
import shutil
import tomllib
import unittest
from pathlib import Path
from xml.etree import ElementTree

from browser import LAPTOP, PHONE
from student import PageTest, run

AWKWARD = Path(__file__).with_name("awkward.toml")
MOVING = Path(__file__).with_name("moving.toml")
TITLE = tomllib.loads(AWKWARD.read_text())["title"]
TEXT = (
    """</script><!-- ]]> & &lt; "double" 'single' {braces} @@PLUGINFILE@@ $$x$$ \\(y\\) _____ """
    "[[1]] {1:SA:=a} @style@"
)


class Handouts(PageTest):
    page: Path

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.page = cls.folder / "awkward.html"
        cls.export(AWKWARD, "--export", cls.page)

    def setUp(self) -> None:
        self.browser.use(LAPTOP)
        self.open(self.page)
        self.browser.value("localStorage.clear()")
        self.browser.open()

    def check_number(self, typed: str) -> str:
        self.browser.type(".question input", typed)
        self.browser.key("Enter")
        return self.browser.text(".verdict")

    def test_text_stays_text_in_the_page(self) -> None:
        name = 'O\'Neil "</textarea>" \\ 李'
        self.assertEqual(self.browser.value("document.title"), TITLE)
        self.assertEqual(self.browser.text("h1, .lead"), TITLE + "\n<img src=x onerror=alert(1)>")
        self.begin(f"  {name} ")
        self.assertEqual(
            self.browser.text(".words > :not(.note)"), f"<h1>]]></h1>\n{TEXT}\nA torus."
        )
        self.assertIn("<u>&", self.browser.text(".figures"))
        self.browser.press(".term")
        self.assertIn("ring", self.browser.text("dialog[open]"))
        self.browser.press("#term-close")
        for step in self.steps():
            self.answer(step["question"], right=False)
            self.answer(step["question"], right=True)
            self.assertEqual(self.browser.text("main :is(u, em, i, script, a[href=x])"), "")
            self.follow(".next")
        self.assertIn("<i>Recap</i>", self.browser.text("article"))
        self.assertIn("a < b && c > d", self.browser.text(".formulas"))
        self.assert_fetched_only(self.page)
        saved = self.browser.download(".save", self.folder / "text")
        (mark,) = self.marks(saved.parent, "--lesson", AWKWARD)
        self.assertEqual([mark["student"], mark["score"], mark["right_in_the_end"]], [name, 0, 4])

    def test_the_policy_stops_any_fetch(self) -> None:
        shutil.copy(self.page, self.folder / "beside.js")
        blocked = self.browser.value("""new Promise((resolve) => {
            addEventListener("securitypolicyviolation", (event) => resolve(event.disposition));
            document.body.append(make("script", {src: "beside.js"}));
        })""")
        self.assertEqual(blocked, "enforce")

    def test_a_wrong_answer_gets_its_hint_and_is_remembered(self) -> None:
        self.begin("")
        picture = self.browser.value("document.images[0].src")
        self.assertEqual(self.check_number("eight"), "Type a number first.")
        self.assertEqual(
            self.check_number("8"), "✗ Not correct. Try again.<em>Times</em> a thousand."
        )
        self.assertIn("Count & multiply.", self.check_number("8,5"))
        self.browser.open()
        self.assertIn("Count & multiply.", self.browser.text(".verdict"))
        self.assertNotIn("It is <so>.", self.browser.text("main"))
        self.assertEqual(self.browser.value("document.images[0].src"), picture)
        self.assertIn("✓ Correct.It is <so>.", self.check_number(" 8,000 "))
        self.assertNotEqual(self.browser.value("document.images[0].src"), picture)
        self.assertEqual(self.browser.value("recordOf(data.lessons[0]).tries.length"), 3)

    def export_assignment(self) -> tuple[Path, Path]:
        assignment = self.folder / "week.toml"
        lesson = AWKWARD.read_text().replace("\\", "\\\\").replace('"', '\\"')
        assignment.write_text(
            'format = 2\nassignment = "week"\ntitle = "Week"\n'
            f'[[task]]\nlesson = "awkward"\nweight = 2\ntext = """\n{lesson}"""\n'
            '[[task]]\npuzzle = "line"\nweight = 3\n'
        )
        page = self.folder / "week.html"
        self.export(assignment, "--export", page)
        return assignment, page

    def test_an_assignment_shows_nothing_after_an_open_question(self) -> None:
        self.open(self.export_assignment()[1])
        self.begin("ada")
        self.follow(".lesson")
        for number, step in enumerate(self.steps(), 1):
            self.answer(step["question"], right=False)
            self.assertEqual(self.browser.value("document.querySelector('.next').href"), "")
            for place in ("end", min(number + 1, len(self.steps()))):
                self.browser.value(f"location.hash = 'awkward/{place}'")
                self.browser.wait_for(f"location.hash === '#awkward/{number}'")
                self.assertEqual(self.browser.text("h1"), step["title"])
            self.browser.press(".show")
            self.follow(".next")
        self.assertIn("<i>Recap</i>", self.browser.text("article"))

    def test_an_assignment_gives_each_student_the_variant_that_the_gradebook_expects(self) -> None:
        assignment, page = self.export_assignment()
        self.browser.use(PHONE)
        self.open(page)
        self.browser.press(".begin")
        self.assertIn("Type your name", self.browser.text(".problem"))
        self.assertIn("3 points", self.browser.text(".puzzles"))
        names = ["ada", "Bo  Li", "ÉMILE", "20241234", "李雷"]
        variants = set()
        for name in names:
            self.begin(name)
            self.follow(".lesson")
            self.answer(self.steps()[0]["question"], right=True)
            self.follow(".home")
            self.assertIn("0.5 of the 2 points", self.browser.text(".total"))
            saved = self.browser.download(".save", self.folder / "week")
            variants.add(tomllib.loads(saved.read_text())["answer"][0]["variant"])
        self.look("assignment")
        self.assertEqual(variants, {1, 2})
        grades = self.folder / "grades.csv"
        self.marks(self.folder / "week", "--assignment", assignment, "--gradebook", grades)
        rows = csv.DictReader(grades.read_text(encoding="utf-8-sig").splitlines())
        totals = [(float(row["total"]), float(row["out_of"])) for row in rows]
        self.assertEqual(totals, [(0.5, 5)] * len(names))

    def test_what_moves_plays_pauses_and_steps(self) -> None:
        page = self.folder / "moving.html"
        self.export(MOVING, "--export", page)
        self.browser.use(LAPTOP, moves=True)
        self.open(page)
        self.begin("")
        place = "document.querySelector('.player input').valueAsNumber"
        drawn = "[...document.querySelectorAll('img:not([hidden])')].map((image) => image.src)"
        for step in self.steps()[:3]:
            self.browser.wait_for(f"{place} > 0")
            self.browser.press(".player input", at=(0.01, 0.5))
            self.assertEqual([self.browser.text(".play"), self.browser.value(place)], ["Play", 0])
            first = self.browser.value(drawn)
            self.browser.press(".player input", at=(0.6, 0.5))
            self.assertNotEqual(self.browser.value(drawn), first)
            self.look(f"moving-{step['id']}")
            stopped = self.browser.value(place)
            self.browser.press(".play")
            self.browser.wait_for(f"{place} > {stopped}")
            self.follow(".next")

        # The allocation goes no further than the question until that is answered.
        self.browser.wait_for(f"{place} === 2")
        self.browser.press(".back")
        self.assertIn("wait", self.browser.text("[aria-current]"))
        self.browser.press(".forward")
        self.browser.press(".forward")
        self.assertIn("Step 3 of", self.browser.text(".clock"))
        self.check_number("3")
        self.browser.wait_for(f"{place} === 2")
        self.browser.press(".forward")
        self.assertIn("Step 4 of", self.browser.text(".clock"))
        self.assertIn("take the first page", self.browser.text("[aria-current]"))
        self.look("moving-walk")
        self.assert_fetched_only(page)

    def test_moodle_gets_each_variant_in_its_category_with_its_pictures(self) -> None:
        bank = self.folder / "awkward.xml"
        self.export(AWKWARD, "--export", bank)
        entries = list(ElementTree.parse(bank).getroot())
        self.assertEqual(
            [entry.get("type") for entry in entries],
            ["category", "numerical", "numerical"] + ["category", "multichoice", "multichoice"] * 3,
        )
        path = entries[0].findtext("category/text", "").split("/")
        self.assertEqual([html.unescape(name) for name in path[2:]], [TITLE, "01. <h1>]]></h1>"])

        def answers(entry: ElementTree.Element) -> dict[str, tuple[str, str]]:
            return {
                html.unescape(answer.findtext("text", "")): (
                    answer.get("fraction", ""),
                    html.unescape(re.sub("</?p>", "", answer.findtext("feedback/text", ""))),
                )
                for answer in entry.iter("answer")
            }

        hints = {"6": ("0", "<em>Times</em> a thousand."), "*": ("0", "Count & multiply.")}
        self.assertEqual(answers(entries[1]), {"6000": ("100", ""), **hints})
        self.assertEqual(answers(entries[2])["7000"], ("100", ""))
        self.assertEqual(
            answers(entries[4]), {"<a href='x'>no</a>": ("0", "]]>"), "*yes* & more": ("100", "")}
        )
        self.assertEqual(answers(entries[7])["Mark d: unit 3,0,0"], ("100", ""))
        self.assertEqual(answers(entries[7])["Mark e: unit 4,0,0"], ("0", "Count from 0."))
        right = [text for text, (share, _) in answers(entries[10]).items() if share == "100"]
        self.assertEqual(right, ["Kill job <u>&"])

        self.assertNotRegex(bank.read_text(), "Press A to|Arrow keys")
        question = entries[1].findtext("questiontext/text", "")
        first = question[len("<p>") : question.index("</p>")]
        self.assertEqual(html.unescape(first), TEXT)
        self.assertNotRegex(first, r"[<>@$\\{}\[\]_]")
        for field in (field for entry in entries for field in entry.iterfind("*[file]")):
            named = re.findall(r'src="@@PLUGINFILE@@/([^"]+)"', field.findtext("text", ""))
            self.assertEqual(named, [file.get("name") for file in field.iter("file")])
            for file in field.iter("file"):
                self.assertEqual(base64.b64decode(file.text or "")[:4], b"\x89PNG")
        self.assertTrue(all(entry.findall("questiontext/file") for entry in entries[1::3]))

    def test_bad_requests_are_refused_and_change_nothing(self) -> None:
        own = Path(shutil.copy(AWKWARD, self.folder / "own.xml"))
        sample = AWKWARD.parents[2] / "samples/04-backfilling.toml"
        out = self.folder / "refused.html"
        cases: list[tuple[list[str | Path], str]] = [
            (["cablin", "--export", out], 'did you mean "cabling"'),
            ([sample, "--export", out], "neither a lesson nor an assignment"),
            (["--export", out], "name a lesson"),
            ([AWKWARD, "--export", out, "--frames", "9"], "--frames"),
            ([AWKWARD, "--export", out, "--at", "9"], "sets its own scenes"),
            ([own, "--export", own], "own.xml"),
        ]
        for arguments, cause in cases:
            done = run("toroscope", *arguments)
            self.assertEqual(done.returncode, 2, arguments)
            self.assertIn(cause, done.stderr)
        self.assertFalse(out.exists())
        self.assertEqual(own.read_bytes(), AWKWARD.read_bytes())


if __name__ == "__main__":
    unittest.main()
