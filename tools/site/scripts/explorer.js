// Controls that choose among frames, which Python drew when the site was built.

import { button, fetchJson, make, say } from "./page.js";

const FRAME_TIME = 350; // milliseconds, while playing

function slider(control, onChange) {
  const { label, stops, start } = control;
  const input = make("input", { type: "range", max: stops.length - 1, value: start });
  const shown = make("span", { className: "value", hidden: !control.showsValue });
  const set = (index) => {
    input.value = control.index = index;
    shown.textContent = input.ariaValueText = stops[index];
  };
  const move = (index) => (set(index), onChange());
  set(start);
  input.ariaLabel = label;
  input.oninput = () => move(Number(input.value));
  const row = make("div", { className: "control" }, make("span", {}, label), input, shown);

  const step = (by) => move((control.index + by + stops.length) % stops.length);
  if (control.steps) {
    row.append(
      Object.assign(
        button("◀", () => step(-1)),
        { ariaLabel: say("back") },
      ),
    );
    row.append(
      Object.assign(
        button("▶", () => step(1)),
        { ariaLabel: say("forward") },
      ),
    );
  }
  if (control.plays) row.append(player(() => (step(1), control.index < stops.length - 1)));
  return row;
}

// `advance` returns whether there is more to play.
function player(advance) {
  let timer = null;
  const pause = () => {
    timer = clearInterval(timer);
    toggle.textContent = say("play");
  };
  const toggle = button(say("play"), () => {
    if (timer) return pause();
    timer = setInterval(() => advance() || pause(), FRAME_TIME);
    toggle.textContent = say("pause");
  });
  return toggle;
}

function choice(control, onChange) {
  const buttons = control.stops.map((label, index) =>
    button(label, () => (set(index), onChange())),
  );
  const set = (index) => {
    control.index = index;
    buttons.forEach((one, k) => (one.ariaPressed = String(k === index)));
  };
  set(control.start);
  const properties = { className: "control", role: "group", ariaLabel: control.label };
  return make("div", properties, make("span", {}, control.label), ...buttons);
}

export function addControls(element, { controls }, folder) {
  const picture = element.querySelector("img");
  const readout = make("p", { className: "readout", role: "status" });
  const wanted = () => controls.reduce((n, { stops, index }) => n * stops.length + index, 0);
  let readouts;
  let isLoading = false;

  // One frame at a time, so that a drag on a slow connection skips frames and does not queue them.
  async function update() {
    if (isLoading) return;
    isLoading = true;
    const number = wanted();
    try {
      const frame = Object.assign(new Image(), { src: new URL(`${number}.png`, folder) });
      await frame.decode();
      picture.src = frame.src;
      readouts ??= await fetchJson(new URL("readouts.json", folder));
      readout.textContent = readouts[number];
    } catch {
      readout.textContent = say("noFrame");
    }
    isLoading = false;
    if (number !== wanted()) update();
  }

  const rows = controls.map((control) => (control.isSlider ? slider : choice)(control, update));
  picture.closest(".picture").before(make("div", { className: "controls" }, ...rows));
  picture.closest(".picture").after(readout);
}
