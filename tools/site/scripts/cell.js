// A cell that the reader can edit and run.

import { makeEditor } from "./editor.js";
import { button, language, make, say } from "./page.js";
import { Stopped } from "./python.js";
import { showProgress } from "./reading.js";
import { isSolved, keep, recall } from "./storage.js";

const MARKS = { right: "✓", wrong: "✗", unattempted: "…" };

function verdict({ status, message }) {
  const [prose, ...tables] = message.split("\n\n");
  const box = make("div", { className: `verdict ${status}` }, `${MARKS[status]} ${prose}`);
  if (tables.length) box.append(make("pre", {}, tables.join("\n\n")));
  return box;
}

export class Cell {
  constructor(element, shipped, lesson) {
    Object.assign(this, { shipped, lesson });
    const saved = recall(lesson.name, shipped.id);
    this.editor = makeEditor(saved.source ?? shipped.source, {
      onChange: () => this.save(),
      onFocus: () => lesson.python.start(),
      onRun: () => this.run(),
    });
    this.runButton = button(say("run"), () => this.run());
    this.stopButton = button(say("stop"), () => lesson.python.stop());
    this.runButton.className = "run";
    this.stopButton.hidden = true;
    const reset = button(say("reset"), () => this.reset());
    this.output = make("div", { className: "result", role: "status" });
    this.warning = make("p", { hidden: true }, say("notSaved"));
    const buttons = make("div", { className: "buttons" }, this.runButton, this.stopButton, reset);
    element.replaceChildren(this.editor.dom, buttons, this.warning, this.output);

    if (saved.result && saved.language === language) this.show(saved.result);
    else if (isSolved(saved))
      this.output.append(verdict({ status: "right", message: say("right") }));
  }

  get source() {
    return this.editor.state.doc.toString();
  }

  // A result is kept only with the text that gave it. An untouched cell is not kept at all.
  save(result) {
    const source = this.source === this.shipped.source ? undefined : this.source;
    this.warning.hidden = keep(this.lesson.name, this.shipped.id, { source, result, language });
    showProgress();
  }

  // As an edit, so that it can be undone.
  reset() {
    const everything = { from: 0, to: this.editor.state.doc.length };
    this.editor.dispatch({ changes: { ...everything, insert: this.shipped.source } });
    this.output.replaceChildren();
  }

  show({ printed, verdicts, error }) {
    this.output.replaceChildren(...verdicts.map(verdict));
    if (printed) this.output.prepend(make("pre", {}, printed));
    if (error) this.output.append(make("pre", { className: "verdict wrong" }, error));
    else if (this.shipped.counts && !verdicts.length) this.output.append(say("noCheck"));
  }

  async run() {
    const { python, cells } = this.lesson;
    if (this.runButton.ariaDisabled) return;
    for (const cell of cells) cell.runButton.ariaDisabled = "true";
    this.stopButton.hidden = false;
    python.onProgress = (value) => {
      const waiting = value < 1 ? [make("progress", { value }), say("loading")] : [say("running")];
      this.output.replaceChildren(...waiting);
    };
    const above = cells.slice(0, cells.indexOf(this)).filter((cell) => cell.shipped.counts);
    const source = this.source;
    try {
      const running = python.run(
        this.shipped.id,
        above.map((cell) => cell.source),
        source,
      );
      python.onProgress(python.progress);
      const result = await running;
      this.show(result);
      if (source === this.source) this.save(result);
    } catch (error) {
      this.output.replaceChildren(say(error instanceof Stopped ? "stopped" : "failed"));
    } finally {
      python.onProgress = () => {};
      for (const cell of cells) cell.runButton.ariaDisabled = null;
      this.stopButton.hidden = true;
    }
  }
}
