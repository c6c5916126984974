"""Follows the pages of docs/guide, as a reader would.

Each page gets an empty folder with the samples and the examples. There:

- a `toml` block is saved under the name in its first line, which is a comment;
- an `sh` block is run, and must succeed unless the page quotes its error;
- a `text` block must be in the output of the `sh` block before it. Spacing and line breaks do
  not count, and `...` stands for anything.

TOROSCOPE_PROGRAMS is the folder of the two programs. Nothing is built.
"""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted((ROOT / "docs/guide").glob("*.md"))
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
MOST_WORDS = 8000


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def is_quoted_from(quote: str, output: str) -> bool:
    pieces = (re.escape(" ".join(piece.split())) for piece in quote.split("..."))
    return re.search(rf"(?<!\S){'.*'.join(pieces)}(?!\S)", " ".join(output.split())) is not None


def furnish(folder: Path) -> None:
    """Gives the folder what a reader has: a built clone, and a cluster that has Slurm."""
    for name in ("samples", "examples"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "samples/week/topology.conf", folder)
    programs = shlex.quote(str(Path(os.environ["TOROSCOPE_PROGRAMS"]).resolve()))
    commands = {
        "scripts/build": "true",
        "scripts/run": 'exec toroscope "$@"',
        "build/bin/toroscope-cli": f'exec {programs}/toroscope-cli "$@"',
        # An export ends by itself. Any other window would wait for the reader.
        "build/bin/toroscope": 'case "$*" in *--export*) ;; *) set -- "$@" --screenshot s.png; esac'
        f'\nexec {programs}/toroscope "$@"',
        "build/bin/sacct": "cat samples/week/week.sacct",
    }
    for name, command in commands.items():
        script = folder / name
        script.parent.mkdir(parents=True, exist_ok=True)
        script.write_text(f"#!/bin/sh\n{command}\n", encoding="utf-8")
        script.chmod(0o755)


def run(commands: str, folder: Path) -> subprocess.CompletedProcess[str]:
    homes = {f"XDG_{kind}_HOME": str(folder / "home") for kind in ("CONFIG", "DATA", "STATE")}
    path = {"PATH": f"{folder / 'build/bin'}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.run(
        ["sh", "-ec", commands],
        cwd=folder,
        env=os.environ | homes | path,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=120,
    )


class Guide(unittest.TestCase):
    def follow(self, page: Path, folder: Path) -> None:
        blocks = BLOCK.findall(read(page))
        self.assertTrue(blocks)
        for (kind, text), (next_kind, after) in zip(blocks, [*blocks[1:], ("", "")], strict=True):
            self.assertIn(kind, ("toml", "sh", "text"), "nothing would check this block")
            if kind == "toml":
                (folder / text.splitlines()[0].removeprefix("# ")).write_text(text, "utf-8")
            if kind != "sh":
                self.assertNotEqual(next_kind, "text", f"no command prints\n{after}")
                continue
            quote = after if next_kind == "text" else ""
            result = run(text, folder)
            story = f"\n{text}printed\n{result.stdout}"
            self.assertEqual(result.returncode, 2 if quote.startswith("error:") else 0, story)
            if quote:
                self.assertTrue(is_quoted_from(quote, result.stdout), f"{story}and not\n{quote}")

    def test_the_commands_print_what_the_pages_quote(self) -> None:
        for page in PAGES:
            with self.subTest(page.name), tempfile.TemporaryDirectory() as folder:
                furnish(Path(folder))
                self.follow(page, Path(folder))

    def test_a_quote_may_leave_out_lines_but_not_change_them(self) -> None:
        output = "jobs   12\nwait   3 s\nused   45%\n"
        self.assertTrue(is_quoted_from("jobs 12\n...\nused 45%\n", output))
        for wrong in ("jobs 1", "5%", "jobs 12\nused 45%", "used 45%\n...\njobs 12"):
            self.assertFalse(is_quoted_from(wrong, output), wrong)

    def test_what_is_bold_is_a_name_in_the_program(self) -> None:
        places = ("ui/**/*.cpp", "core/scenario/*.cpp", "samples/*.toml", "resources/web/*.js")
        files = [file for place in (*places, "resources/lessons/*") for file in ROOT.glob(place)]
        source = "".join(read(file) for file in files if file.is_file()).replace("&", "")
        put_together = {"First 7 d", "Fail units"}
        for page in PAGES:
            bold = re.findall(r"\*\*(.+?)\*\*", read(page))
            names = {name for path in bold for name in path.split(" > ")} - put_together
            self.assertEqual({name for name in names if name not in source}, set(), page.name)

    def test_the_guide_is_short(self) -> None:
        self.assertIn(sum(len(read(page).split()) for page in PAGES), range(1, MOST_WORDS))


if __name__ == "__main__":
    unittest.main()
