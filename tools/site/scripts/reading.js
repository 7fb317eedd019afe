// Help with reading, on every page.

import { button, edition, fetchJson, make, say } from "./page.js";
import { isSolved, recall } from "./storage.js";

// Furo's menus are checkboxes, which site.css lets the keyboard reach. Space already works.
export function menusByKeyboard() {
  const toggles = document.querySelectorAll(".sidebar-toggle");
  addEventListener("keydown", ({ key, target }) => {
    for (const toggle of toggles) {
      if (key === "Enter" && target === toggle) toggle.click();
      if (key === "Escape" && toggle.checked) {
        toggle.click();
        toggle.focus();
      }
    }
  });
}

// The editions have the same headings in the same order. A place is a heading's number, and how far
// the reader is towards the next one.
export function keepPlace() {
  const marks = () => {
    const headings = [...document.querySelectorAll("article :is(h1, h2, h3)")];
    const tops = headings.map((heading) => heading.getBoundingClientRect().top + scrollY);
    return [0, ...tops.slice(1), document.documentElement.scrollHeight];
  };
  const link = document.querySelector(".language-switch");
  link.addEventListener("click", () => {
    const tops = marks();
    const k = tops.findLastIndex((top) => top <= scrollY);
    const place = k + (scrollY - tops[k]) / (tops[k + 1] - tops[k]);
    link.search = location.search;
    link.hash = place > 0 ? `place=${place.toFixed(3)}` : "";
  });
  document.body.append(link);

  // Formulas and editors change the page's height as they load, so hold the place until a touch.
  const place = Number(location.hash.match(/^#place=([\d.]+)$/)?.[1]);
  const target = document.querySelector("article :target");
  if (!place && !target) return;
  const hold = new ResizeObserver(() => {
    if (target) return target.scrollIntoView({ behavior: "instant" });
    const tops = marks();
    const k = Math.min(Math.floor(place), tops.length - 2);
    scrollTo({ top: tops[k] + (place - k) * (tops[k + 1] - tops[k]), behavior: "instant" });
  });
  hold.observe(document.querySelector("article"));
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(type, () => hold.disconnect(), { once: true, capture: true });
  }
}

// On a narrow screen, a picture can be shown at full size, and moved sideways with a finger.
export function zoomPictures() {
  for (const picture of document.querySelectorAll(".cell_output img")) {
    const frame = make("div", { className: "picture" });
    const toggle = button(say("enlarge"), () => {
      toggle.textContent = say(frame.classList.toggle("is-large") ? "shrink" : "enlarge");
    });
    toggle.className = "enlarge";
    picture.replaceWith(frame, toggle);
    frame.append(picture);
    picture.onclick = () => toggle.checkVisibility() && toggle.click();
  }
}

let exercises;

export async function showProgress() {
  exercises ??= fetchJson(new URL("_live/exercises.json", edition));
  for (const [lesson, ids] of Object.entries(await exercises)) {
    const solved = ids.filter((id) => isSolved(recall(lesson, id))).length;
    for (const link of document.querySelectorAll(".sidebar-tree a, .toctree-wrapper a")) {
      if (link.pathname.endsWith(`/${lesson}.html`)) {
        link.dataset.solved = solved ? `✓ ${solved}/${ids.length}` : "";
      }
    }
  }
}
