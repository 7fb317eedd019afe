// The reader's answers. Each cell has its own key, so that two tabs do not overwrite each other.
// Both editions share them, because a cell has the same id in both.

const key = (lesson, id) => `nnlib/${lesson}/${id}`;

export function recall(lesson, id) {
  try {
    return JSON.parse(localStorage.getItem(key(lesson, id))) ?? {};
  } catch {
    return {};
  }
}

// Returns whether the browser allowed it.
export function keep(lesson, id, record) {
  try {
    localStorage.setItem(key(lesson, id), JSON.stringify(record));
    return true;
  } catch {
    return false;
  }
}

export const isSolved = ({ result }) =>
  !result?.error && result?.verdicts.at(-1)?.status === "right";
