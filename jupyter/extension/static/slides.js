// jupyterlab-slideshow lays out the slides. This gives it a clicker's keys, and makes each slide fit.

const STOPS = ["slide", "subslide", "fragment"];
const DESIGNED_FOR = { width: 1280, height: 720 };
const SMALLEST = 0.6; // of the designed size; a slide that is taller still scrolls
const STEPS = { PageDown: 1, PageUp: -1 };
const STEPS_OUTSIDE_EDITORS = { ArrowDown: 1, ArrowUp: -1, ArrowRight: 1, ArrowLeft: -1, " ": 1 };

function slideStarts(notebook) {
  const isStart = (cell, k) =>
    !k || STOPS.includes(cell.model.getMetadata("slideshow")?.slide_type);
  return notebook.widgets.flatMap((cell, k) => (isStart(cell, k) ? [k] : []));
}

function go(notebook, by) {
  const starts = slideStarts(notebook);
  const now = starts.findLastIndex((start) => start <= notebook.activeCellIndex);
  notebook.mode = "command";
  for (const cell of notebook.widgets) {
    if (cell.model.type === "markdown") cell.rendered = true;
  }
  notebook.activeCellIndex = starts[Math.min(Math.max(now + by, 0), starts.length - 1)];
  notebook.deselectAll();
  notebook.activeCell.node.focus();
}

function onScreen(notebook) {
  return notebook.widgets.filter((cell) => cell.hasClass("jp-deck-mod-onscreen"));
}

// Cells run where they stand: JupyterLab's own commands would move on, and so change the slide.
async function run(panel, cells) {
  await panel.sessionContext.ready;
  if (!panel.sessionContext.session?.kernel) return;
  const code = cells.filter((cell) => cell.model.type === "code");
  await Promise.allSettled(
    code.map((cell) => cell.constructor.execute(cell, panel.sessionContext)),
  );
}

function fit(panel) {
  const cells = onScreen(panel.content);
  if (!cells.length) return;
  const height = () =>
    cells.at(-1).node.getBoundingClientRect().bottom - cells[0].node.getBoundingClientRect().top;
  const full = Math.min(innerWidth / DESIGNED_FOR.width, innerHeight / DESIGNED_FOR.height);
  for (let share = 1; share >= SMALLEST; share -= 0.02) {
    document.documentElement.style.setProperty("--nnlib-zoom", full * share);
    if (height() <= innerHeight - 12) break;
  }
}

// What a key should do, or nothing if it belongs to the editor, the control or the browser.
function actionFor(event, panel) {
  const notebook = panel.content;
  const { key, target } = event;
  const isEditing = target.closest(".cm-content, input, textarea, [contenteditable=true]");
  if (event.altKey && event.code === "KeyR") return () => run(panel, notebook.widgets);
  if (key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) {
    return () => run(panel, isEditing ? [notebook.activeCell] : onScreen(notebook));
  }
  if (event.altKey || event.ctrlKey || event.metaKey || event.isComposing) return;
  if (key in STEPS) return () => go(notebook, STEPS[key]);
  if (key === "F5") return () => document.documentElement.requestFullscreen();
  if (isEditing) return;
  if (target.closest(".noUi-handle") && ["ArrowLeft", "ArrowRight"].includes(key)) return;
  if (target.closest("button, summary, a") && [" ", "Enter"].includes(key)) return;
  if (key in STEPS_OUTSIDE_EDITORS) {
    return () => go(notebook, key === " " && event.shiftKey ? -1 : STEPS_OUTSIDE_EDITORS[key]);
  }
  if (key === "Home" || key === "End")
    return () => go(notebook, key === "End" ? Infinity : -Infinity);
  if (["b", "B", "."].includes(key)) return () => document.body.classList.toggle("nnlib-blank");
  // JupyterLab's one-letter shortcuts would add, delete or open cells. A clicker also sends Escape.
  if (key.length === 1 || key === "Enter" || key === "Escape") return () => {};
}

export function activate(app) {
  const style = Object.assign(document.createElement("link"), { rel: "stylesheet" });
  style.href = new URL("slides.css", import.meta.url);
  document.head.append(style);

  const presented = () => {
    const panel = app.shell.currentWidget;
    return panel?.hasClass("jp-Deck") && panel.content?.widgets ? panel : null;
  };
  const takeOver = (type, chooseAction) => {
    const listener = (event) => {
      const panel = presented();
      const action =
        panel &&
        !event.target.closest(".jp-Dialog, .lm-CommandPalette") &&
        chooseAction(event, panel);
      if (!action) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      if (!["b", "B", "."].includes(event.key)) document.body.classList.remove("nnlib-blank");
      action();
    };
    window.addEventListener(type, listener, { capture: true });
  };
  takeOver("keydown", actionFor);
  takeOver("dblclick", (event) => event.target.closest(".jp-MarkdownCell") && (() => {}));
  takeOver("click", (event, panel) => {
    if (event.target.closest(".jp-deck-mod-direction-forward")) return () => go(panel.content, 1);
    if (event.target.closest(".jp-deck-mod-direction-back")) return () => go(panel.content, -1);
  });

  // A cell changes size when it comes on screen, gets an output, or has its solution unfolded.
  const refit = () => requestAnimationFrame(() => presented() && fit(presented()));
  const sizes = new ResizeObserver(refit);
  const watch = async () => {
    const panel = app.shell.currentWidget;
    await panel?.context?.ready;
    panel?.content?.widgets?.forEach((cell) => sizes.observe(cell.node));
  };
  app.shell.currentChanged?.connect(watch);
  app.restored.then(watch);
  window.addEventListener("resize", refit);
}
