"""A term in miniature, from a wheel: hand out, work, correct, update, grade, report and present."""

import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from urllib.request import urlopen

import pytest

from nnlib.course.files import read
from nnlib.course.tasks import tasks
from tests.browser.test_browser import survives_a_reload
from tests.course.test_homework import hand_in
from tests.hosts.conftest import Environment, build_wheel
from tools.lessons import LESSONS, ROOT

pytestmark = pytest.mark.hosts

HUB_CONFIG = """
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.ConfigurableHTTPProxy.command = ["{folder}/node_modules/.bin/configurable-http-proxy"]
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{folder}/{{username}}"
c.Spawner.args = ["--allow-root", "--LabApp.expose_app_in_browser=True"]
"""


@contextmanager
def running_hub(school):
    """A JupyterHub on loopback, with no setting that is about nnlib."""
    folder = school.folder
    subprocess.run(["npm", "install", "--prefix", folder, "configurable-http-proxy@5"], check=True)
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(3)]
    ports = [one.getsockname()[1] for one in sockets]
    for one in sockets:
        one.close()
    (folder / "jupyterhub_config.py").write_text(HUB_CONFIG.format(ports=ports, folder=folder))
    hub = subprocess.Popen([school.bin / "jupyterhub"], cwd=folder, env=school.env)
    url = f"http://127.0.0.1:{ports[0]}/"
    try:
        for _try in range(120):
            try:
                urlopen(url + "hub/login").close()
                break
            except OSError:
                time.sleep(0.5)
        yield url
    finally:
        hub.terminate()
        hub.wait()


def test_a_term(wheel, tmp_path):
    from tools.lab import Lab, chromium

    school, lesson = Environment(tmp_path, wheel, "nbgrader", "jupyterhub"), LESSONS[2]
    (rss,) = [task for task in tasks(read(lesson)) if task.name == "rss"]
    school.run("nnlib", "guide")
    assert (tmp_path / "guide" / "docs" / "teaching" / "class-2.md").exists()
    school.run("nnlib", "solutions", "solved", "02")
    school.run("nnlib", "assign", "week2", "2.2", "2.3", "--question", "Why divide by n?")
    school.run("nnlib", "start", "aki", "--no-launch")

    with running_hub(school) as url, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        lab = Lab(page, {"url": f"{url}user/aki/", "token": ""}, tmp_path / "aki")
        page.goto(f"{url}hub/login")
        page.fill("#username_input", "aki")
        page.click("#login_submit")
        page.wait_for_url("**/user/aki/lab**", timeout=90_000)
        lab.open(lesson.name)
        lab.select(read(lesson).cells.index(rss.cell), f"{rss.solution}\n{rss.call}")
        survives_a_reload(lab, lesson)
        lab.select(0)
        lab.command("deck:start")
        page.wait_for_selector(".jp-Deck .jp-deck-mod-visible")
        page.keyboard.press("PageDown")
        assert page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex") == 2
        lab.close()

    corrected = tmp_path / "corrected"
    shutil.copytree(ROOT, corrected, ignore=shutil.ignore_patterns(".*", "build", "node_modules"))
    text = lesson.read_text("utf-8").replace("## Recap", "## A corrected recap")
    (corrected / "notebooks" / lesson.name).write_text(text, "utf-8")
    school.run("pip", "install", "--upgrade", build_wheel(corrected, tmp_path / "new"))
    assert "nnlib update" in school.run("nnlib", "start", "aki", "--no-launch")
    assert school.run("nnlib", "update", "aki").count("updated") == 1
    assert "A corrected recap" in (tmp_path / "aki" / lesson.name).read_text("utf-8")
    assert "1/4 solved" in school.run("nnlib", "status", "aki")

    hand_in(tmp_path / "course", "week2", "aki", lambda task: task.solution)
    hand_in(tmp_path / "course", "week2", "ben", lambda task: task.stub)
    assert "2.3   right 1   wrong 0   blank 1" in school.run("nnlib", "grade", "week2")
    assert (tmp_path / "course" / "reports" / "week2.html").exists()
