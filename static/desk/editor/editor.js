// The grid editor: joins its controls to the drawing, the solver's findings and saving.

import { byId, pageData } from "../../site/dom.js";
import { format, gettext } from "../../site/text.js";
import { bindShortcuts } from "../page.js";
import { say } from "./asking.js";
import { Drawing } from "./drawing.js";
import { Findings } from "./findings.js";
import { Replay } from "./replay.js";
import { Saving } from "./saving.js";
import { thumbnail } from "./thumbnail.js";

const data = pageData("editor-data");
const drawing = new Drawing(byId("board"), data);
const { board } = drawing;
const findings = new Findings(drawing, data.askUrl);
const replay = new Replay(drawing, data.askUrl);
const saving = new Saving(drawing, data);

function backToDrawing() {
  replay.close();
  findings.showSecond(false);
}

function onClick(selector, act) {
  for (const control of document.querySelectorAll(selector)) {
    control.addEventListener("click", () => {
      backToDrawing();
      act(control);
    });
  }
}

/** The width, then each row as a hexadecimal number, as catalog/admin/drafts.py reads it. */
function packed(grid) {
  const rows = grid.map((row) => BigInt(`0b${row.replaceAll("#", "1").replaceAll(".", "0")}`));
  return [grid[0].length, ...rows].map((number) => number.toString(16)).join("-");
}

function refresh() {
  const { grid } = drawing;
  replay.close();
  findings.refresh();
  saving.refresh();
  byId("undo").disabled = !board.canUndo;
  byId("redo").disabled = !board.canRedo;
  byId("size").textContent = `${grid[0].length}×${grid.length}`;
  for (const id of ["preview", "tiny-preview"]) byId(id).replaceChildren(thumbnail(grid));
  for (const link of document.querySelectorAll("#test-play, .exports a")) {
    link.search = `draft=${packed(grid)}`;
  }
}

onClick("button[data-tool]", (chosen) => {
  drawing.useTool(chosen.dataset.tool);
  for (const button of document.querySelectorAll("button[data-tool]")) {
    button.setAttribute("aria-pressed", button === chosen);
  }
});
onClick("[data-side]", ({ dataset }) => {
  if (drawing.reframe({ [dataset.side]: Number(dataset.by) })) return;
  say(format(gettext("A grid has 1 to %(maxSide)s cells a side."), data));
});
onClick("[data-shift]", ({ dataset }) => drawing.shift(...dataset.shift.split(",").map(Number)));
onClick("#trim", () => drawing.trim());
onClick("#invert", () => drawing.invert());
onClick("#undo", () => board.undo());
onClick("#redo", () => board.redo());
onClick("#start-replay", () => replay.start());
for (const id of ["second", "suggest"]) {
  byId(id).addEventListener("click", () => replay.close(), { capture: true });
}
addEventListener("keydown", ({ key }) => key === "Escape" && backToDrawing());

function applySwitches() {
  drawing.mirror = { across: byId("mirror-across").checked, down: byId("mirror-down").checked };
  for (const id of ["mirror-across", "mirror-down", "show-source"]) {
    byId("board").classList.toggle(id, Boolean(byId(id)?.checked));
  }
}

document.querySelector(".switches").addEventListener("change", applySwitches);
board.addEventListener("change", refresh);
bindShortcuts();
applySwitches();
refresh();
