"""Start JupyterLab with `nnlib start` and drive it in Chromium, for tests and the benchmark."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page, sync_playwright

# Resolves with the milliseconds from the next key press to the next picture that loads.
STOPWATCH = """() => { window.lag = new Promise(done => document.addEventListener("keydown", key =>
    document.addEventListener("load", () => done(performance.now() - key.timeStamp),
        {capture: true, once: true}), {capture: true, once: true})) }"""


@contextmanager
def chromium() -> Iterator[Browser]:
    """The browser named by $CHROMIUM, or one on the PATH, or else Playwright's own."""
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, names)), None)
        yield playwright.chromium.launch(executable_path=path)


class Lab:
    """One page on a running server. Requests to other hosts are blocked and listed in `outside`."""

    def __init__(self, page: Page, server: dict[str, Any], folder: Path) -> None:
        self.page, self.server, self.folder = page, server, folder
        self.outside: list[str] = []
        page.route(
            lambda url: urlsplit(url).hostname not in ("localhost", "127.0.0.1"), self._block
        )

    def _block(self, route: Any) -> None:
        self.outside.append(route.request.url)
        route.abort()

    def open(self, name: str = "") -> None:
        """Open a notebook, or with no name the page that a student lands on."""
        path = f"lab/tree/{name}?reset&" if name else "?"
        self.page.goto(f"{self.server['url']}{path}token={self.server['token']}")
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'"
        )

    def command(self, name: str) -> None:
        self.page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)

    def select(self, index: int, source: str | None = None) -> Any:
        """Scroll to a cell, optionally replace its text, and return its locator."""
        self.page.evaluate(
            """async ([index, source]) => {
                const notebook = jupyterapp.shell.currentWidget.content;
                notebook.activeCellIndex = index;
                notebook.deselectAll();
                if (source !== null) notebook.activeCell.model.sharedModel.setSource(source);
                await notebook.scrollToItem(index, "start");
            }""",
            [index, source],
        )
        return self.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Cell.jp-mod-active")

    def press(self, key: str) -> float:
        """Press a key, and return the milliseconds until a new picture has loaded."""
        self.page.evaluate(STOPWATCH)
        self.page.keyboard.press(key)
        timeout = "new Promise((_, fail) => setTimeout(fail, 10000, 'no new picture'))"
        return float(self.page.evaluate(f"Promise.race([window.lag, {timeout}])"))

    def drag(self, handle: Any) -> float:
        """Sweep a slider to and fro, and return the milliseconds that pictures go on arriving."""
        self.page.evaluate(
            """() => { for (const name of ["load", "mouseup"]) document.addEventListener(
                name, event => window["last_" + name] = event.timeStamp, true) }"""
        )
        handle.hover()
        box, mouse = handle.bounding_box(), self.page.mouse
        mouse.down()
        for offset in -80, 80, -80, 80:
            mouse.move(box["x"] + offset, box["y"] + box["height"] / 2, steps=30)
        mouse.up()
        self.page.wait_for_function("performance.now() - Math.max(last_load, last_mouseup) > 700")
        return max(0.0, self.page.evaluate("last_load - last_mouseup"))

    def close(self) -> None:
        """Save the open notebook and stop its kernel."""
        self.command("docmanager:save")
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")


@contextmanager
def running_lab(*options: str, browser: Browser | None = None) -> Iterator[Lab]:
    with TemporaryDirectory() as name, nullcontext(browser) if browser else chromium() as browser:
        home = Path(name)
        kinds = ["JUPYTER_CONFIG", "JUPYTER_DATA", "JUPYTER_RUNTIME"]
        kinds += ["JUPYTERLAB_SETTINGS", "JUPYTERLAB_WORKSPACES"]
        env = {**os.environ, **{f"{kind}_DIR": str(home / kind) for kind in kinds}}
        command = [sys.executable, "-m", "nnlib", "start"]
        command += [str(home / "lessons"), *options, "--no-browser"]
        command += ["--LabApp.expose_app_in_browser=True"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            command.append("--allow-root")
        log = home / "server.log"
        with log.open("w") as file:
            server = subprocess.Popen(command, env=env, stdout=file, stderr=file)
        try:
            deadline = time.monotonic() + 60
            while "is running at" not in log.read_text(encoding="utf-8"):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(log.read_text(encoding="utf-8"))
                time.sleep(0.1)
            (info,) = (home / "JUPYTER_RUNTIME").glob("jpserver-*.json")
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            yield Lab(page, json.loads(info.read_bytes()), home / "lessons")
        finally:
            server.terminate()
            server.wait()
