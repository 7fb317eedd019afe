// Every page loads this. The editor and the search are fetched only where they are used.

import { keepPlace, menusByKeyboard, showProgress, zoomPictures } from "./reading.js";

menusByKeyboard();
keepPlace();
zoomPictures();
showProgress();

const page = document.querySelector("[data-page]")?.dataset.page ?? "";
if (page.startsWith("notebooks/")) {
  import("./lesson.js").then(({ bringToLife }) => bringToLife(page.split("/")[1]));
}
if (document.querySelector("#search-results")) {
  import("./search.js").then(({ search }) => search());
}
