"""First fit on an optical pod: the first whole cubes, or the first aligned block of chips.

toroscope --network optical-pod --allocator-command "python3 examples/pod_first_fit.py"
"""

import json
import sys
from typing import Any


def send(message: dict[str, Any]) -> None:
    sys.stdout.write(json.dumps(message) + "\n")
    sys.stdout.flush()


def all_free(flags: str, block: int, length: int) -> bool:
    return "0" not in flags[block * length : (block + 1) * length]


def answer(question: dict[str, Any]) -> dict[str, Any]:
    size, free = question["units"], question["free"]
    if size < layout["chips_per_cube"]:
        for block in range(len(free) // size):
            if all_free(free, block, size):
                return {"placement": {"nodes": list(range(block * size, (block + 1) * size))}}
        return {"placement": "none", "note": "No cube has an aligned block that is free."}
    whole = [
        cube
        for cube in range(layout["cubes"])
        if all_free(free, cube, layout["chips_per_cube"])
        and all_free(question["links"], cube, layout["links_per_cube"])
    ]
    needed = size // layout["chips_per_cube"]
    if len(whole) < needed:
        return {"placement": "none", "note": f"Whole cubes: {len(whole)}. It needs {needed}."}
    return {"placement": {"cubes": whole[:needed]}}


layout = json.loads(sys.stdin.readline())["machine"]["layout"]
send({"protocol": 1, "needs": ["links"], "fuller_never_helps": True})
for line in sys.stdin:
    asked = json.loads(line)
    send({"id": asked["id"], **answer(asked)})
