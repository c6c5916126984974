"""Fails on an include that points up the layers, or on a circle of includes among folders."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path, PurePosixPath

ROOT = Path(__file__).resolve().parent.parent
OWN_FILES = "."

# A folder may include only from those before it.
LAYERS = {
    ".": "core ui app",
    "core": "base machine workload policy engine analysis scenario report lab studies teaching .",
    "ui": "model widgets views panels features shell",
}


def includes() -> Iterator[tuple[PurePosixPath, int, PurePosixPath]]:
    for top in LAYERS["."].split():
        for path in sorted((ROOT / top).rglob("*")):
            if path.suffix not in (".h", ".cpp"):
                continue
            source = PurePosixPath(path.relative_to(ROOT).as_posix())
            for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
                if match := re.match(r'#include "(\w+/.+)"', line):
                    yield source, number, PurePosixPath(match[1])


def siblings(source: PurePosixPath, header: PurePosixPath) -> tuple[str, str, str]:
    """The deepest folder that holds both files, and the part of it that holds each."""
    one, other = (*source.parent.parts, OWN_FILES), (*header.parent.parts, OWN_FILES)
    depth = 0
    while depth + 1 < min(len(one), len(other)) and one[depth] == other[depth]:
        depth += 1
    return "/".join(one[:depth]) or ".", one[depth], other[depth]


def faults() -> Iterator[str]:
    uses: dict[str, dict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
    for source, number, header in includes():
        folder, user, used = siblings(source, header)
        if user == used:
            continue
        where = f"{source}:{number} includes {header}"
        order = LAYERS.get(folder, "").split()
        if not order:
            uses[folder][user].setdefault(used, where)
        elif user not in order or used not in order:
            yield f"{where}, and one of them is in no layer"
        elif order.index(used) > order.index(user):
            yield f"{where}, but {used} is above {user}"
    for folder, graph in uses.items():
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            circle = error.args[1]
            steps = [graph[user][used] for used, user in zip(circle, circle[1:], strict=False)]
            yield f"a circle in {folder}: " + "; ".join(steps)


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
