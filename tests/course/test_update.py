"""`nnlib update`, `status` and `reset`: nothing that a student typed is lost."""

import random

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from nnlib.course.files import read, shipped, tags
from nnlib.course.tasks import fill_in_solutions, tasks
from tests.released.test_released import FILES

BATCHES = "02_batches.ipynb"


def sources(path):
    return [cell.source for cell in read(path).cells]


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def task(notebook, name):
    return next(task for task in tasks(notebook) if task.name == name)


@pytest.fixture
def mine(source, tmp_path, nnlib):
    nnlib("start", tmp_path / "mine", "--no-launch")
    return tmp_path / "mine"


def test_a_correction_arrives_and_the_students_work_stays(source, mine, nnlib, edit):
    with edit(mine / BATCHES) as notebook:
        rss = task(notebook, "rss")
        rss.cell.source = f"def my_rss(y, t):\n    return half(y, t)\n\n{rss.call}"
        notebook.cells.insert(notebook.cells.index(rss.cell), new_code_cell("half = max"))
        notebook.cells.append(new_markdown_cell("My notes"))
        notebook.cells[1].source += "\nprint('mine')"
    with edit(source / BATCHES) as notebook:
        notebook.cells[0].source += " Corrected."
        task(notebook, "from_mse").cell.source = "# A new stub\n" + task(notebook, "from_mse").call
    worked, before = (mine / BATCHES).read_bytes(), sources(mine / BATCHES)
    assert BATCHES in nnlib("start", mine, "--no-launch")

    assert "kept: 4" in nnlib("update", mine)
    after = sources(mine / BATCHES)
    changed = [new for old, new in zip(before, after, strict=True) if old != new]
    assert [text[-10:] for text in changed] == ["Corrected.", " from_mse)"]
    assert [path.read_bytes() for path in mine.glob("backups/*/*")] == [worked]
    settled = snapshot(mine)
    assert "up to date" in nnlib("update", mine) and snapshot(mine) == settled


def test_an_edit_to_a_corrected_cell_is_kept_but_does_not_run(source, mine, nnlib, edit):
    with edit(mine / BATCHES) as notebook:
        notebook.cells[1].source += "\nmine = 1"
    for correction in "\nours = 1", "\nours = 2":
        with edit(source / BATCHES) as notebook:
            notebook.cells[1].source += correction
        nnlib("update", mine)
        cells = read(mine / BATCHES).cells
        assert cells[1].source.endswith(correction)
        assert [cell.cell_type for cell in cells if "mine = 1" in cell.source] == ["raw"]


@pytest.mark.parametrize("seed", range(25))
def test_whatever_both_sides_do_all_typing_and_every_correction_survive(
    source, mine, nnlib, edit, seed
):
    rng = random.Random(seed)

    def scramble(path, word):
        with edit(path) as notebook:
            for number in range(8):
                cells, k = notebook.cells, rng.randrange(len(notebook.cells))
                match rng.choice(["add", "change", "delete", "move", "new id"]):
                    case "add":
                        cells.insert(k, new_code_cell(f"# {word}{number}"))
                    case "change":
                        cells[k].source = f"# {word}{number}\n{cells[k].source}"
                    case "delete":
                        del cells[k]
                    case "move":
                        cells.insert(rng.randrange(len(cells)), cells.pop(k))
                    case "new id":
                        cells[k].id = f"{word}{number}"
        return [text for text in sources(path) if f"# {word}" in text]

    typed = scramble(mine / BATCHES, "student")
    scramble(source / BATCHES, "teacher")
    nnlib("update", mine)
    after = sources(mine / BATCHES)
    assert [after.count(text) for text in typed] == [1] * len(typed)
    assert len(after) <= len(sources(source / BATCHES)) + 2 * len(typed)
    corrections = [cell for cell in read(source / BATCHES).cells if "exercise" not in tags(cell)]
    assert all(cell.source in after for cell in corrections if "# teacher" in cell.source)
    nbformat.validate(nbformat.reads((mine / BATCHES).read_text("utf-8"), 4))


def test_a_worked_copy_of_the_first_release_keeps_every_answer(tmp_path, nnlib, edit):
    solved = {}
    for name, content in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
        if name.endswith(".ipynb"):
            with edit(tmp_path / name) as notebook:
                fill_in_solutions(notebook)
                solved[name] = {task.name: task.cell.source for task in tasks(notebook)}
    with edit(tmp_path / "12_your_own_data.ipynb") as notebook:
        (settings,) = [cell for cell in notebook.cells if "settings" in tags(cell)]
        settings.source = settings.source.replace("NEW_ROWS = []", "NEW_ROWS = [[200, 45, 17]]")

    nnlib("update", tmp_path)
    for name, answers in solved.items():
        pairs = zip(read(tmp_path / name).cells, read(shipped()[name]).cells, strict=True)
        kept = [own.source for own, ours in pairs if own.source != ours.source]
        assert set(answers.values()) <= set(kept) and len(kept) <= len(answers) + 1
    values = {}
    exec(
        next(text for text in sources(tmp_path / "12_your_own_data.ipynb") if "TIME =" in text),
        values,
    )
    assert values["NEW_ROWS"] == [[200, 45, 17]] and values["GROUP"] is None

    said = nnlib("status", tmp_path)
    assert "wrong" not in said and "could not" not in said
    assert "Next: Exercise 14.1" in said and "2/3 solved   untried: 13.3" in said


def test_a_truncated_lesson_is_replaced_and_kept(mine, nnlib):
    whole = (mine / BATCHES).read_bytes()
    (mine / BATCHES).write_bytes(whole[:5000])
    assert "cannot be read" in nnlib("status", mine)
    nnlib("update", mine)
    assert (mine / BATCHES).read_bytes() == whole
    assert [path.read_bytes() for path in mine.glob("backups/*/*")] == [whole[:5000]]


def test_reset_keeps_each_old_lesson(mine, nnlib, edit):
    name = f"ja/{BATCHES}"
    clean = (mine / name).read_bytes()
    for note in "first", "second":
        with edit(mine / name) as notebook:
            notebook.cells.append(new_markdown_cell(note))
        nnlib("reset", "2", mine, "--lang", "ja")
    assert (mine / name).read_bytes() == clean
    assert [sources(path)[-1] for path in sorted(mine.glob(f"backups/*/{name}"))] == [
        "first",
        "second",
    ]


def test_status_runs_the_answers_and_changes_no_file(mine, nnlib, edit):
    with edit(mine / BATCHES) as notebook:
        first, second, third = list(tasks(notebook))[:3]
        first.cell.source = f"{first.solution} + 0 * len(figures.__all__)\n{first.call}"
        second.cell.source = f"def my_rss(y, t) oops\n{second.call}"
        third.cell.source = f"{third.stub.replace('...', 'return 1')}\n{third.call}"
    with edit(mine / "00_start_here.ipynb") as notebook:
        by_hand = task(notebook, "product_by_hand")
        by_hand.cell.source = f"answer = table @ v - [3, 43]\n{by_hand.call}"  # the lesson's names
    before = snapshot(mine)
    said = nnlib("status", mine)
    assert "1/3 solved   untried: 0.1 0.3" in said and "1/4 solved   wrong: 2.2 2.3" in said
    assert "Next: Exercise 0.1" in said and "ja/" not in said and snapshot(mine) == before


def test_a_handout_stays_without_solutions(source, tmp_path, nnlib, edit):
    nnlib("handout", tmp_path / "out", "02")
    with edit(source / BATCHES) as notebook:
        notebook.cells[0].source += " Corrected."
    nnlib("update", tmp_path / "out")
    text = "\n".join(text for path in tmp_path.glob("out/*.ipynb") for text in sources(path))
    assert "Corrected." in text and "Hint" in text
    assert "<summary>Solution" not in text and "<summary>Answer" not in text


@pytest.mark.parametrize("command", [["update"], ["status"], ["reset", "02"]])
def test_a_folder_with_no_lessons_is_refused(tmp_path, nnlib, command):
    with pytest.raises(SystemExit, match="no lessons in"):
        nnlib(*command, tmp_path / "typo")
    assert list(tmp_path.iterdir()) == []
