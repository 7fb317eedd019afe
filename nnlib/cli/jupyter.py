"""Starting JupyterLab, and the save hook that any Jupyter server gets when nnlib is installed."""

import json
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nnlib.course.running import drop_widgets

JUPYTER_OPTION = re.compile(r"--(allow-root|no-browser|(port|\w+\.\w+)=.*)")
LOCALES = {"en": "default", "ja": "ja_JP"}


def keep_pictures(model: dict[str, Any], **_context: Any) -> None:
    """Jupyter's pre-save hook."""
    if model["type"] == "notebook":
        drop_widgets(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(keep_pictures)


def launch(folder: Path, first: str, language: str, slides: bool, for_jupyter: list[str]) -> None:
    """Run JupyterLab on `folder` until it is stopped. Its token and address are left to it."""
    from jupyterlab.labapp import LabApp

    overrides = {
        "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
        "@jupyterlab/translation-extension:plugin": {"locale": LOCALES[language]},
        "jupyterlab-slideshow:plugin": {"active": slides},
    }
    sys.stdout.flush()
    with TemporaryDirectory() as scratch:
        Path(scratch, "overrides.json").write_text(json.dumps(overrides), "utf-8")
        settings = [
            f"--ServerApp.root_dir={folder}",
            f"--LabApp.default_url=/lab/tree/{first}",
            f"--LabApp.app_settings_dir={scratch}",
        ]
        if slides:  # or JupyterLab would remember, and open everything as slides from now on
            settings.append(f"--LabApp.user_settings_dir={scratch}")
            settings.append(f"--LabApp.workspaces_dir={scratch}")
        LabApp.launch_instance(settings + for_jupyter)
