"""Run the parts of the build side by side, and put their results together."""

import os
import shutil
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.site import assets, live, search
from tools.site.pages import EDITIONS, lessons, publish, stage
from tools.site.serving import SITE


def _edition(language: str, work: Path, wheel: str) -> None:
    stage(language, work / language, wheel)
    # MyST-NB leaves its working files beside the output, so build aside and copy.
    built = work / f"{language}-built" / "html"
    publish(language, work / language, built)
    search.write_sections(built, language)
    unused = shutil.ignore_patterns("_sources", "searchindex.js", "objects.inv", ".buildinfo*")
    shutil.copytree(built, work / "site" / EDITIONS[language], ignore=unused, dirs_exist_ok=True)


def main() -> None:
    with TemporaryDirectory() as name, ProcessPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        work = Path(name)
        shared = work / "site" / "_shared"
        wheel = assets.build_wheel(shared)
        jobs = [pool.submit(_edition, language, work, wheel) for language in EDITIONS]
        for language, folder in EDITIONS.items():
            target = work / "site" / folder / "_live"
            live.write_totals(lessons(language), target)
            jobs += [
                pool.submit(live.write, path, target / path.stem) for path in lessons(language)
            ]
        assets.gather(shared)
        for job in jobs:
            job.result()
        shutil.rmtree(SITE, ignore_errors=True)
        shutil.copytree(work / "site", SITE)
    print(f"Built. To try it, run: python3 -m http.server --bind 127.0.0.1 --directory {SITE}")
