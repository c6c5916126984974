"""What the tests of exported pages share: the programs, a browser, and a student's moves."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from browser import Browser

PROGRAMS = Path(os.environ.get("TOROSCOPE_PROGRAMS", "build/bin")).resolve()

# Whatever sticks out of the page, or out of its own box other than by scrolling.
OVERFLOWING = """[...document.querySelectorAll("body *")].filter((element) => {
    const box = element.getBoundingClientRect();
    if (!box.width || element.parentElement.closest(".scrolls, select")) return false;
    return box.left < 0 || box.right > %d + 0.5;
}).map((element) => element.outerHTML.slice(0, 80))"""

FAULTY_PICTURES = """Promise.all([...document.querySelectorAll("img:not(.patch)")].map((image) =>
    image.decode().then(() => image.alt.length < 10 && "no alt text", () => "broken")
)).then((faults) => faults.filter(Boolean))"""

CLICKABLE_BLOCKS = "[...document.querySelectorAll('.picks')].map((picture) => picture.block)"


def run(program: str, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [PROGRAMS / program, *arguments], capture_output=True, text=True, check=False
    )


class PageTest(unittest.TestCase):
    folder: Path
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.browser = Browser(cls.folder)
        cls.addClassCleanup(cls.browser.close)

    @staticmethod
    def export(*arguments: str | Path) -> None:
        done = run("toroscope", *arguments)
        assert done.returncode == 0, done.stderr

    def marks(self, *arguments: str | Path) -> Any:
        done = run("toroscope-cli", "check", "--json", *arguments)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return json.loads(done.stdout)["marks"]

    def open(self, page: Path) -> None:
        self.browser.requests.clear()
        self.browser.faults.clear()
        self.browser.open(page)

    def assert_fetched_only(self, page: Path) -> None:
        self.assertEqual(set(self.browser.requests), {page.as_uri()})
        self.assertEqual(self.browser.faults, [])

    def look(self, name: str) -> None:
        self.assertEqual(self.browser.value(FAULTY_PICTURES), [], name)
        self.assertEqual(self.browser.value(OVERFLOWING % self.browser.screen.width), [], name)
        self.browser.keep_picture(name)

    def follow(self, selector: str, index: int = 0) -> None:
        self.browser.value("document.querySelector('article').isOld = true")
        self.browser.press(selector, index)
        self.browser.wait_for(
            "document.querySelector('h1') && !document.querySelector('article').isOld"
        )

    def begin(self, name: str) -> None:
        self.browser.type(".name input", name)
        self.follow(".begin")

    def steps(self, lesson: int = 0) -> Any:
        return self.browser.value(f"variantOf(data.lessons[{lesson}]).steps")

    def answer(self, question: Any, *, right: bool) -> bool:
        """Gives such an answer and checks it, unless the page offers none."""
        answers = question["answers"]
        fitting = [
            index
            for index, answer in enumerate(answers)
            if answer["right"] == right and answer["understood"]
        ]
        if question["kind"] == "number":
            text = answers[fitting[0]]["text"] if fitting else "98765"
            self.browser.type(".question input", text)
        elif not fitting:
            return False
        elif question["kind"] == "choice":
            self.browser.press(".question input", fitting[0])
        elif question["kind"] == "click":
            self.point_at(fitting)
        else:
            self.change(answers[fitting[-1]])
        self.browser.press(".check")
        self.assertIn("✓ Correct" if right else "✗ Not correct", self.browser.text(".verdict"))
        return True

    def tap_target(self, target: int) -> bool:
        """False if no picture shows it."""
        for place, block in enumerate(self.browser.value(CLICKABLE_BLOCKS)):
            if spot := block["spots"][target]:
                at = (spot[0] / block["width"], spot[1] / block["height"])
                self.browser.press(".picks", place, at)
                return True
        return False

    def point_at(self, targets: list[int]) -> None:
        blocks = self.browser.value(CLICKABLE_BLOCKS)
        seen = [
            (place, target)
            for place, block in enumerate(blocks)
            for target in targets
            if block["spots"][target]
        ]
        self.assertTrue(seen, "no picture shows the part")
        place, target = seen[0]
        if self.browser.screen.touch:
            self.tap_target(target)
        else:
            self.browser.value(f"document.querySelectorAll('.picks')[{place}].focus()")
            self.steer_to(target)
        self.assertEqual(self.chosen(), target)

    def chosen(self) -> int:
        return int(self.browser.value("document.querySelector('select').selectedIndex")) - 1

    def steer_to(self, target: int) -> None:
        """By the arrow keys, along the shortest way that they offer."""
        ways = {"ArrowLeft": [-1, 0], "ArrowRight": [1, 0], "ArrowUp": [0, -1], "ArrowDown": [0, 1]}
        routes: dict[int, list[str]] = {self.chosen(): []}
        reached = list(routes)
        for start in reached:
            if target in routes:
                break
            ends = self.browser.value(
                f"{list(ways.values())}.map((way) => "
                f"targetToward(document.activeElement.block, {start}, way))"
            )
            for key, end in zip(ways, ends, strict=True):
                if end not in routes:
                    routes[end] = [*routes[start], key]
                    reached.append(end)
        for key in routes[target]:
            self.browser.key(key)

    def change(self, answer: Any) -> None:
        self.browser.press("fieldset .quiet")
        for index in answer["changes"]:
            if not (self.browser.screen.touch and self.tap_target(index)):
                self.browser.press(".question input", index)
        shown = self.browser.value("document.querySelector('.picture').block.picture")
        frame = f"data.scenes[{answer['scene']}].frames[0].flat()"
        self.assertIn(shown, self.browser.value(f"{frame}.map((id) => data.blocks[id].picture)"))
