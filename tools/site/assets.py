"""What both editions share: the scripts, Python for the browser, and the wheel."""

import shutil
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from tools.lessons import ROOT

HERE = Path(__file__).parent
MODULES = HERE / "node_modules"
PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
PYODIDE += ["python_stdlib.zip"]
BABEL_DATA = {"global.dat", "root.dat", "en.dat", "ja.dat", "LICENSE", "LICENSE.unicode"}
# These must suit the Pyodide of package.json.
NUMPY = ["numpy==2.6.0", "--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]


def _pip(*words: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *words, "--no-deps"], check=True)


def build_wheel(folder: Path) -> str:
    _pip("wheel", ROOT, "--wheel-dir", folder)
    return next(folder.glob("nnlib-*.whl")).name


def _package(target: Path) -> None:
    """nnlib as it is, with the runner, and the part of Babel that reads the Japanese messages."""
    babel = distribution("babel")
    with ZipFile(target, "w", ZIP_DEFLATED) as archive:
        archive.write(HERE / "runner.py", "runner.py")
        for path in sorted((ROOT / "nnlib").rglob("*")):
            if path.suffix in (".py", ".po"):
                archive.write(path, path.relative_to(ROOT))
        for file in babel.files or []:
            if file.suffix == ".py" or file.name in BABEL_DATA:
                archive.write(file.locate(), file.as_posix())


def _licences(target: Path) -> None:
    notices = ["Pyodide: Mozilla Public License 2.0. Source: https://github.com/pyodide/pyodide"]
    for path in sorted([*MODULES.glob("*/LICENSE*"), *MODULES.glob("@*/*/LICENSE*")]):
        notices.append(f"{path.parent.relative_to(MODULES)}\n\n{path.read_text('utf-8')}")
    target.write_text("\n\n\n".join(notices), "utf-8")


def gather(folder: Path) -> None:
    bundle: list[str | Path] = [
        MODULES / ".bin" / "esbuild",
        HERE / "scripts" / "site.js",
        f"--outdir={folder}",
    ]
    bundle += ["--bundle", "--splitting", "--format=esm", "--minify", "--log-level=warning"]
    subprocess.run(bundle, check=True)
    shutil.copy(HERE / "scripts" / "worker.js", folder)
    for name in PYODIDE:
        shutil.copy(MODULES / "pyodide" / name, folder)
    with TemporaryDirectory() as scratch:
        _pip("download", *NUMPY, "--only-binary=:all:", "--dest", scratch)
        shutil.copy(next(Path(scratch).glob("*.whl")), folder / "numpy.zip")
    _package(folder / "nnlib.zip")
    _licences(folder / "licences.txt")
