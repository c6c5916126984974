"""Takes every built-in lesson to its end in Chromium, and has the saved homework marked.

With a folder as its argument, it takes the pages that are there, and exports none.
"""

import itertools
import sys
import unittest
from collections.abc import Iterator
from pathlib import Path

from browser import LAPTOP, PHONE
from student import PageTest

LESSONS = Path(__file__).resolve().parents[2] / "resources/lessons"
WAYS = ["right", "wrong, then right", "right", "wrong, then shown", "wrong"]


class Course(PageTest):
    site: Path

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.site = Path(sys.argv[1]).resolve() if sys.argv[1:] else cls.folder / "site"
        if not sys.argv[1:]:
            cls.export("--export-site", cls.site)

    def pages(self) -> list[Path]:
        return sorted(page for page in self.site.glob("*.html") if page.name != "index.html")

    def take(self, page: Path, name: str, ways: Iterator[str]) -> tuple[int, int, int]:
        """Gives the questions that were right at once, those right in the end, and all."""
        self.open(page)
        self.look(f"{page.stem}-start")
        self.begin(name)
        first = in_the_end = questions = 0
        for number, step in enumerate(self.steps(), 1):
            self.assertEqual(self.browser.text("h1"), step["title"])
            self.assertTrue(self.browser.value("document.images.length"))
            self.look(f"{page.stem}-{number}")
            if question := step.get("question"):
                way = next(ways)
                missed = way.startswith("wrong") and self.answer(question, right=False)
                if way.endswith("right"):
                    self.answer(question, right=True)
                    first += not missed
                    in_the_end += 1
                elif way.endswith("shown"):
                    self.browser.press(".show")
                    self.assertIn("Answer: ", self.browser.text(".verdict"))
                questions += 1
                self.look(f"{page.stem}-{number}-answered")
            self.follow(".next")
        self.assertEqual(self.browser.text(".score"), f"Your score: {first} of {questions}")
        self.look(f"{page.stem}-end")
        self.assert_fetched_only(page)
        return first, in_the_end, questions

    def test_every_lesson_can_be_taken_and_marked(self) -> None:
        for screen, name, shift in ((LAPTOP, "Ada Lovelace", 0), (PHONE, "Zoë Müller 17", 1)):
            self.browser.use(screen)
            ways = itertools.islice(itertools.cycle(WAYS), shift, None)
            expected = {}
            for page in self.pages():
                with self.subTest(page=page.name, screen=screen.name):
                    expected[page.stem] = (name, *self.take(page, name, ways))
                    self.browser.download(".save", self.folder / screen.name)
            marks = {
                mark["item"]: tuple(
                    mark[key] for key in ("student", "score", "right_in_the_end", "out_of")
                )
                for mark in self.marks(self.folder / screen.name)
            }
            self.assertEqual(marks, expected)

    def test_pages_are_under_five_megabytes(self) -> None:
        for page in self.pages():
            self.assertLess(page.stat().st_size, 5_000_000, page.name)

    def test_the_index_leads_through_every_lesson(self) -> None:
        self.browser.use(PHONE)
        self.open(self.site / "index.html")
        self.look("index")
        titles = self.browser.text(".lesson").splitlines()
        self.assertEqual(len(titles), len(list(LESSONS.glob("*.toml"))))
        self.assertEqual(len(titles), len(self.pages()))
        self.follow(".lesson")
        self.assertEqual(self.browser.text("h1"), titles[0])
        self.browser.value("location.hash = data.lessons[0].id + '/end'")
        self.browser.wait_for("document.querySelector('.onward')")
        self.follow(".onward")
        self.assertEqual(self.browser.text("h1"), titles[1])
        self.follow("header a")
        self.assertIn("Finished. Score: ", self.browser.text(".lessons li:first-child"))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
