// The grid being edited, with its locks and its place on the source picture.

import { Board } from "../../grid/board.js";
import { CROSSED as EMPTY, FILLED, transpose } from "../../grid/marks.js";
import { element } from "../../site/dom.js";
import { gettext } from "../../site/text.js";

const range = (length) => Array.from({ length }, (_, index) => index);

/**
 * Resizing and shifting move a window over the first grid. Locks and the source stay put in that
 * grid's coordinates, and the window's corner is kept for every step, so undo restores all three.
 */
export class Drawing {
  tool = "paint";
  mirror = { across: false, down: false };
  #locks = new Set();
  #corners = [{ row: 0, column: 0 }];
  #nextCorner = null;

  constructor(host, { grid, box, source, maxSide }) {
    this.first = { box, width: grid[0].length, height: grid.length };
    this.maxSide = maxSide;
    this.board = new Board(host, {
      marks: grid,
      label: gettext("The picture"),
      blank: EMPTY,
      lockAxis: false,
      protect: false,
      spread: (cell) => (this.tool === "lock" ? [] : this.#mirrored(cell)),
      settle: (marks, stroke) => (this.tool === "lock" ? this.#lock(stroke) : marks),
    });
    this.underlay = element("img", source ? { src: source, alt: "" } : { alt: "" });
    this.board.view.sheet.prepend(element("div", { class: "underlay" }, this.underlay));
    this.board.addEventListener("change", ({ detail }) => this.#changed(detail));
    this.board.addEventListener("cursor", () => {
      const { stroke, view } = this.board;
      if (stroke && this.tool === "lock") view.flag("marked", stroke.path);
    });
    this.#changed("load");
  }

  get grid() {
    return this.board.marks;
  }

  get cells() {
    return this.grid.join("/");
  }

  /** Where the grid lies on the source: left, top, right and bottom, as fractions. */
  get box() {
    const { box, width, height } = this.first;
    const { row, column } = this.#corner;
    const across = (cells) => box[0] + ((box[2] - box[0]) * cells) / width;
    const down = (cells) => box[1] + ((box[3] - box[1]) * cells) / height;
    const [right, bottom] = [column + this.grid[0].length, row + this.grid.length];
    return [across(column), down(row), across(right), down(bottom)];
  }

  get locked() {
    const corner = this.#corner;
    return [...this.#locks]
      .map((key) => key.split(",").map(Number))
      .map(([row, column]) => [row - corner.row, column - corner.column])
      .filter(([row, column]) => this.grid[row]?.[column]);
  }

  useTool(tool) {
    this.tool = tool;
    this.board.tool = tool === "erase" ? EMPTY : FILLED;
    this.board.view.host.dataset.tool = tool;
  }

  /** Adds lines at each side, or trims them where the number is negative. */
  reframe({ top = 0, bottom = 0, left = 0, right = 0 }) {
    const [height, width] = [this.grid.length + top + bottom, this.grid[0].length + left + right];
    if (Math.min(height, width) < 1 || Math.max(height, width) > this.maxSide) return false;
    const cellAt = (row, column) => this.grid[row - top]?.[column - left] ?? EMPTY;
    const rowAt = (row) => range(width).map((column) => cellAt(row, column)).join("");
    this.#nextCorner = { row: this.#corner.row - top, column: this.#corner.column - left };
    this.board.edit(range(height).map(rowAt));
    this.#nextCorner = null;
    return true;
  }

  shift(down, across) {
    this.reframe({ top: down, bottom: -down, left: across, right: -across });
  }

  trim() {
    if (!this.cells.includes(FILLED)) return;
    const margin = (lines) => -lines.findIndex((line) => line.includes(FILLED));
    const [rows, columns] = [this.grid, transpose(this.grid)];
    const [bottom, right] = [margin(rows.toReversed()), margin(columns.toReversed())];
    this.reframe({ top: margin(rows), left: margin(columns), bottom, right });
  }

  invert() {
    const flip = (cell) => (cell === FILLED ? EMPTY : FILLED);
    this.board.edit(this.grid.map((row) => [...row].map(flip).join("")));
  }

  flag(name, cells) {
    this.board.view.flag(name, cells.map(([row, column]) => ({ row, column })));
  }

  get #corner() {
    return this.#corners[this.board.history.done.length];
  }

  #changed(cause) {
    const step = this.board.history.done.length;
    if (cause === "stroke" || cause === "edit") {
      this.#corners[step] = this.#nextCorner ?? this.#corners[step - 1];
    }
    const [left, top, right, bottom] = this.box;
    const percent = (part, whole) => `${(100 * part) / whole}%`;
    Object.assign(this.underlay.style, {
      left: percent(-left, right - left),
      top: percent(-top, bottom - top),
      width: percent(1, right - left),
      height: percent(1, bottom - top),
    });
    this.flag("locked", this.locked);
  }

  #mirrored(cell) {
    const [lastRow, lastColumn] = [this.grid.length - 1, this.grid[0].length - 1];
    const rows = this.mirror.down ? [cell.row, lastRow - cell.row] : [cell.row];
    const columns = this.mirror.across ? [cell.column, lastColumn - cell.column] : [cell.column];
    return rows.flatMap((row) => columns.map((column) => ({ ...cell, row, column })));
  }

  /** A stroke that starts on a locked cell unlocks. It never changes the grid. */
  #lock({ start, path, before }) {
    const keyOf = ({ row, column }) => `${row + this.#corner.row},${column + this.#corner.column}`;
    const change = this.#locks.has(keyOf(start)) ? "delete" : "add";
    for (const cell of path.flatMap((each) => this.#mirrored(each))) this.#locks[change](keyOf(cell));
    this.flag("locked", this.locked);
    this.board.dispatchEvent(new Event("lock"));
    return before;
  }
}
