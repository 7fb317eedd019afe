// Turn a lesson's saved cells into working ones.

import { Cell } from "./cell.js";
import { addControls } from "./explorer.js";
import { edition, fetchJson, make } from "./page.js";
import { Python } from "./python.js";

async function download(address, cells) {
  const notebook = await fetchJson(address);
  for (const saved of notebook.cells) {
    const cell = cells.find(({ shipped }) => shipped.id === saved.id);
    if (cell && cell.source !== cell.shipped.source) {
      Object.assign(saved, { source: cell.source, outputs: [], execution_count: null });
    }
  }
  const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
  make("a", { href: URL.createObjectURL(file), download: address.split("/").at(-1) }).click();
}

export async function bringToLife(name) {
  const folder = new URL(`_live/${name}/`, edition);
  const page = await fetchJson(new URL("page.json", folder));
  const lesson = { name, python: new Python(new URL("names.pickle", folder)) };
  lesson.cells = [...document.querySelectorAll(".tag_editable")].map(
    (element, k) => new Cell(element, page.cells[k], lesson),
  );
  document.querySelectorAll(".tag_explorer").forEach((element, k) => {
    addControls(element, page.explorers[k], new URL(`${k}/`, folder));
  });
  const link = document.querySelector(".run-it .notebook");
  link.onclick = (event) => {
    event.preventDefault();
    download(link.href, lesson.cells);
  };
  document.body.classList.add("is-live");
}
