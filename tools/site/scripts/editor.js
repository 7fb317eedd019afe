import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

import { say } from "./page.js";

// Tab is left to the browser, so that the keyboard can pass through.
export function makeEditor(source, { onChange, onFocus, onRun }) {
  return new EditorView({
    doc: source,
    extensions: [
      keymap.of([{ key: "Shift-Enter", run: () => (onRun(), true) }]),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      [python(), indentUnit.of("    "), indentOnInput(), bracketMatching()],
      [history(), lineNumbers(), syntaxHighlighting(classHighlighter), EditorView.lineWrapping],
      EditorView.contentAttributes.of({ "aria-label": say("editor") }),
      EditorView.domEventHandlers({ focus: () => void onFocus() }),
      EditorView.updateListener.of((update) => update.docChanged && onChange()),
    ],
  });
}
