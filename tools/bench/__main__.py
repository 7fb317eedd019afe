import platform
import sys
import warnings
from importlib.metadata import version

from tools.bench import accuracy, calls, hosts, lessons, training

SECTIONS = {
    "small": accuracy.small,
    "real": accuracy.real,
    "epochs": training.epochs,
    "lm": training.lm,
    "calls": calls.calls,
    "tables": calls.tables,
    "lessons": lessons.lessons,
    "explorers": lessons.drawing,
    "browser": lessons.browser,
    "term": hosts.term,
    "site": hosts.site,
}

if unknown := set(sys.argv[1:]) - SECTIONS.keys():
    sys.exit(f"No section {', '.join(unknown)}. Choose from: {', '.join(SECTIONS)}")
warnings.filterwarnings("ignore", module="sklearn")  # it is stopped on purpose before it converges
packages = [f"{name} {version(name)}" for name in ("numpy", "scikit-learn", "pandas", "matplotlib")]
print(f"Python {platform.python_version()}", *packages, sep=", ")
for name in sys.argv[1:] or SECTIONS:
    SECTIONS[name]()
