"""The version, read at build time. It moves with every change, or pip would not upgrade."""

import hashlib
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[1]
RELEASE = "0.2"
SHIPPED = ["nnlib", "notebooks", "docs", "jupyter"]


def _commits() -> int:
    """So that a later version sorts higher. A download with no history counts as 0."""
    if not (ROOT / ".git").exists():
        return 0
    return int(subprocess.check_output(["git", "rev-list", "--count", "HEAD"], cwd=ROOT))


def _contents() -> str:
    digest = hashlib.sha256()
    for path in sorted(path for folder in SHIPPED for path in (ROOT / folder).rglob("*")):
        if path.is_file() and not {"__pycache__", ".ipynb_checkpoints"} & set(path.parts):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:8]


VERSION = f"{RELEASE}.{_commits()}+h{_contents()}"
