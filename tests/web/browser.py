"""Headless Chromium, driven through the DevTools protocol on a pair of pipes."""

import base64
import json
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-extensions",
    "--remote-debugging-pipe",
]
KEY_CODES = {"Enter": 13, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}


@dataclass(frozen=True)
class Screen:
    name: str
    width: int
    height: int
    touch: bool
    scheme: str


LAPTOP = Screen("laptop", 1366, 768, touch=False, scheme="light")
PHONE = Screen("phone", 360, 740, touch=True, scheme="dark")


class Browser:
    """One tab. `requests` and `faults` gather what its pages ask for, and what goes wrong."""

    def __init__(self, folder: Path) -> None:
        self.downloads = folder / "downloads"
        self.downloads.mkdir()
        self.requests: list[str] = []
        self.faults: list[str] = []
        self.screen = LAPTOP
        self._count = 0
        self._session: str | None = None
        # Chromium refuses to start as root with its sandbox.
        flags = [*FLAGS, f"--user-data-dir={folder / 'profile'}"]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        with (folder / "chromium.log").open("w") as log:
            self._process = subprocess.Popen(
                ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >&2', "sh", *flags],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
            )
        self._unread = b""
        self.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.downloads))
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self._session = self.call("Target.attachToTarget", targetId=target, flatten=True)[
            "sessionId"
        ]
        for domain in ("Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")

    def close(self) -> None:
        self._session = None
        self.call("Browser.close")
        self._process.communicate(timeout=60)

    def call(self, method: str, **parameters: Any) -> Any:
        assert self._process.stdin and self._process.stdout
        self._count += 1
        message = {"id": self._count, "method": method, "params": parameters}
        if self._session:
            message["sessionId"] = self._session
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        self._process.stdin.flush()
        while True:
            while b"\0" not in self._unread:
                more = os.read(self._process.stdout.fileno(), 1 << 20)
                assert more, "Chromium has ended"
                self._unread += more
            text, self._unread = self._unread.split(b"\0", 1)
            reply = json.loads(text)
            if reply.get("id") == self._count:
                assert "error" not in reply, (method, reply)
                return reply["result"]
            self._note(reply.get("method"), reply.get("params"))

    def _note(self, event: str, details: Any) -> None:
        if event == "Network.requestWillBeSent":
            if not details["request"]["url"].startswith("data:"):
                self.requests.append(details["request"]["url"])
        elif event == "Runtime.exceptionThrown":
            self.faults.append(json.dumps(details))
        elif event == "Log.entryAdded" and details["entry"]["level"] == "error":
            self.faults.append(details["entry"]["text"])

    def value(self, script: str) -> Any:
        reply = self.call(
            "Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in reply, (script, reply)
        return reply["result"].get("value")

    def wait_for(self, script: str) -> None:
        deadline = time.monotonic() + 60
        while not self.value(f"Boolean({script})"):
            assert time.monotonic() < deadline, (script, self.faults)
            time.sleep(0.02)

    def use(self, screen: Screen, *, moves: bool = False) -> None:
        self.screen = screen
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=screen.width,
            height=screen.height,
            deviceScaleFactor=2 if screen.touch and "TOROSCOPE_PICTURES" in os.environ else 1,
            mobile=screen.touch,
        )
        self.call("Emulation.setTouchEmulationEnabled", enabled=screen.touch)
        features = {
            "prefers-color-scheme": screen.scheme,
            "prefers-reduced-motion": "no-preference" if moves else "reduce",
        }
        self.call(
            "Emulation.setEmulatedMedia",
            features=[{"name": name, "value": value} for name, value in features.items()],
        )

    def open(self, page: Path | None = None) -> None:
        """Without a page, loads the present one again."""
        self.value("window.isOld = true")
        if page:
            self.call("Page.navigate", url=page.as_uri())
        else:
            self.call("Page.reload")
        self.wait_for("!window.isOld && document.querySelector('h1')")

    def text(self, selector: str) -> str:
        """Of all that match, a line each."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return str(self.value(found + ".map((each) => each.textContent).join('\\n')"))

    def press(self, selector: str, index: int = 0, at: tuple[float, float] = (0.5, 0.5)) -> None:
        """Clicks or taps an element, at those shares of its width and height."""
        x, y = self.value(f"""{{
            const element = document.querySelectorAll({json.dumps(selector)})[{index}];
            element.scrollIntoView({{block: "center"}});
            const box = element.getClientRects()[0];
            [box.x + {at[0]} * box.width, box.y + {at[1]} * box.height];
        }}""")
        self.value("void (window.wasPressed = false); addEventListener('click', () => "
                   "window.wasPressed = true, {once: true, capture: true})")  # fmt: skip
        if self.screen.touch:
            self.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
            self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        else:
            for kind in ("mousePressed", "mouseReleased"):
                self.call(
                    "Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1
                )
        self.wait_for("window.wasPressed !== false")

    def focus(self, selector: str) -> None:
        self.value(f"document.querySelector({json.dumps(selector)}).focus()")

    def type(self, selector: str, text: str) -> None:
        self.focus(selector)
        self.value("document.activeElement.value = ''")
        self.call("Input.insertText", text=text)

    def key(self, name: str) -> None:
        for kind in ("keyDown", "keyUp"):
            self.call(
                "Input.dispatchKeyEvent", type=kind, key=name, windowsVirtualKeyCode=KEY_CODES[name]
            )

    def download(self, selector: str, folder: Path) -> Path:
        """Presses what saves a file, and moves that file to the folder."""
        self.press(selector)
        deadline = time.monotonic() + 60
        while not (saved := [file for file in self.downloads.glob("*.toml") if file.read_bytes()]):
            assert time.monotonic() < deadline, "nothing was saved"
            time.sleep(0.02)
        folder.mkdir(exist_ok=True)
        return saved[0].rename(folder / saved[0].name)

    def keep_picture(self, name: str) -> None:
        """Of the whole page, in the folder that TOROSCOPE_PICTURES names, if it names one."""
        if folder := os.environ.get("TOROSCOPE_PICTURES"):
            picture = self.call("Page.captureScreenshot", captureBeyondViewport=True)["data"]
            (Path(folder) / f"{name}-{self.screen.name}.png").write_bytes(base64.b64decode(picture))
