"""Where output goes, and printing that no stream's encoding can break."""

import sys
from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"  # the type of a live output


def running_shell() -> Any:
    """The IPython shell that is running this code, or None."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def say(text: str) -> None:
    """Print `text`. A character that the stream cannot hold is written as its escape."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))
