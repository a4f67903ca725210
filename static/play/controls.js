// The buttons and options around the grid, and the active clues written large beneath it.

import { byId, setEnabled } from "../site/dom.js";
import { duration } from "../site/text.js";
import { headerOf, linesThrough, nameOf } from "./lines.js";

const ZOOM_STEP = 1.5;

export function bindPens(board) {
  const pens = document.querySelectorAll("[data-tool]");
  for (const pen of pens) {
    pen.addEventListener("click", () => {
      board.tool = pen.dataset.tool;
      for (const each of pens) each.setAttribute("aria-pressed", each === pen);
    });
  }
}

export function bindControls(game, coach) {
  const { board } = game;
  const actions = {
    undo: () => board.undo(),
    redo: () => board.redo(),
    check: () => coach.check(),
    hint: () => coach.hint(),
    clear: () => game.restart(),
    print: () => print(),
    "zoom-in": () => board.zoom.by(ZOOM_STEP),
    "zoom-out": () => board.zoom.by(1 / ZOOM_STEP),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  bindPens(board);
  for (const box of document.querySelectorAll("[data-setting]")) {
    box.checked = game.settings[box.dataset.setting];
    box.addEventListener("change", () => game.change(box.dataset.setting, box.checked));
  }

  game.addEventListener("update", () => {
    setEnabled(byId("undo"), board.canUndo);
    setEnabled(byId("redo"), board.canRedo);
    byId("timer").hidden = !game.settings.showTimer;
    showTime(game);
    showActiveClues(board.view);
  });
  game.addEventListener("tick", () => showTime(game));
  game.addEventListener("unsaved", () => (byId("unsaved").hidden = false));
  // Not during a stroke, whose every frame is needed for painting.
  board.addEventListener("cursor", () => board.stroke || showActiveClues(board.view));
  board.addEventListener("cursor", () => byId("lens").classList.toggle("zoomed", false));
  board.addEventListener("zoom", () => showZoom(board));
  showZoom(board);
  keepToolsInView(board.zoom);
}

/** Zooming makes the board taller, which on a phone would push the tools off the screen. */
function keepToolsInView(zoom) {
  let { scale } = zoom;
  function settle({ touches }) {
    if (touches?.length || zoom.scale === scale) return;
    scale = zoom.scale;
    byId("lens").classList.toggle("zoomed", zoom.canZoomOut);
    for (const id of ["tools", "board"]) byId(id).scrollIntoView({ block: "nearest" });
  }
  byId("lens").addEventListener("click", settle);
  addEventListener("touchend", settle);
}

function showTime(game) {
  const time = duration(game.timer.seconds);
  if (byId("timer").textContent !== time) byId("timer").textContent = time;
}

function showZoom({ zoom, view }) {
  byId("lens").style.setProperty("--board-width", `${view.scroller.offsetWidth}px`);
  setEnabled(byId("zoom-in"), zoom.canZoomIn);
  setEnabled(byId("zoom-out"), zoom.canZoomOut);
}

function showActiveClues(view) {
  const slots = byId("readout").children;
  linesThrough(view.cursor).forEach((line, place) => {
    const [name, clue] = [slots[2 * place], slots[2 * place + 1]];
    const numbers = [...headerOf(view, line).children];
    if (name.textContent !== nameOf(line)) name.textContent = nameOf(line);
    const same = numbers.every((number, at) => number.isEqualNode(clue.children[at]));
    if (same && numbers.length === clue.children.length) return;
    clue.replaceChildren(...numbers.map((number) => number.cloneNode(true)));
  });
}
