import { byId } from "../site/dom.js";
import { showProgress } from "./progress.js";

// Also when the page comes back from the browser's history, after a game.
addEventListener("pageshow", () => {
  showProgress();
  const next = document.querySelector('.levels a:not([data-state="won"])');
  if (next) byId("frogs").href = next.href;
});
