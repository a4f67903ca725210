import { byId, element, pageData } from "../site/dom.js";
import { format, gettext } from "../site/text.js";
import { ARROWS, Colouring, isErasing, moveTo, pointAt } from "./colouring.js";
import { frame, isPlainKey, rove } from "./frame.js";

const SIDE = 9;
const puzzle = pageData("puzzle");
const cells = [...byId("board").querySelectorAll("[role=gridcell]")];
const digits = [...byId("pad").children];
const placeOf = (cell) => ({ row: Math.floor(cell / SIDE), column: cell % SIDE });

const sudoku = new Colouring(puzzle, (cell) => {
  const { row, column } = placeOf(cell);
  return format(gettext("Row %(row)s, column %(column)s"), { row: row + 1, column: column + 1 });
});
let selected = puzzle.start.indexOf(".");

function select(cell) {
  selected = cell;
  rove(cells, cell);
  const digit = sudoku.symbolAt(cell);
  cells.forEach((node, each) => {
    node.setAttribute("aria-selected", each === cell);
    node.classList.toggle("peer", puzzle.neighbours[cell].includes(each));
    node.classList.toggle("alike", !!digit && sudoku.symbolAt(each) === digit);
  });
}

function draw() {
  cells.forEach((node, cell) => {
    const notes = sudoku
      .notesAt(cell)
      .map((digit) => element("small", { "data-note": digit }, digit));
    node.replaceChildren(sudoku.symbolAt(cell), ...notes);
    node.setAttribute("aria-label", sudoku.describe(cell));
    node.classList.toggle("clash", sudoku.clashes(cell));
  });
  for (const button of digits) {
    const written = cells.filter((_, cell) => sudoku.symbolAt(cell) === button.textContent);
    button.classList.toggle("spent", written.length >= SIDE);
  }
  select(selected);
}

function point(hint) {
  pointAt(cells, hint);
  if (hint) moveTo(cells, hint.cells[0].cell, select);
}

const focus = () => cells[selected].focus({ preventScroll: true });

function destinationOf({ key }) {
  const { row, column } = placeOf(selected);
  const [across, down] = { ...ARROWS, Home: [-SIDE, 0], End: [SIDE, 0] }[key] ?? [];
  const within = (number) => Math.max(0, Math.min(SIDE - 1, number));
  return cells[within(row + down) * SIDE + within(column + across)];
}

function onKey(event) {
  if (!isPlainKey(event) || sudoku.game.solved) return;
  const destination = event.target.closest("#board, #pad") && destinationOf(event);
  if (destination) destination.focus();
  else if (/^[1-9]$/.test(event.key)) sudoku.toggle(selected, event.key);
  else if (isErasing(event)) sudoku.erase(selected);
  else return;
  if (document.activeElement === document.body) focus();
  event.preventDefault();
}

cells.forEach((node, cell) => {
  const { row, column } = placeOf(cell);
  node.style.setProperty("--turn", row + column);
  node.addEventListener("focus", () => select(cell));
  node.addEventListener("click", () => select(cell));
});
for (const button of digits)
  button.addEventListener("click", () => sudoku.toggle(selected, button.textContent));
byId("erase").addEventListener("click", () => sudoku.erase(selected));
document.addEventListener("keydown", onKey);
frame(puzzle, sudoku.game, { ...sudoku.hinting, draw, point, focus });
