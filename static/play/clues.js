// Strikes out clue numbers: those that the marks prove, and those that the player ticks off.

import { transpose } from "../grid/marks.js";
import { provenBlocks } from "./proof.js";

export class ClueMarks {
  /** Names, such as "rows.2.0", of the numbers that the player has ticked off. */
  ticks = new Set();
  automatic = true;
  #shown = { rows: [], columns: [] };

  constructor(board, clues, onTick = () => {}) {
    Object.assign(this, { board, clues, onTick });
    for (const axis of ["rows", "columns"]) {
      board.view.headers[axis].forEach((header, index) => {
        header.addEventListener("click", ({ target }) => {
          this.tick(axis, index, [...header.children].indexOf(target));
        });
      });
    }
    board.addEventListener("change", () => this.#update());
  }

  /** Returns whether the number is now struck out, or undefined if there is no such number. */
  tick(axis, index, block) {
    const number = this.board.view.headers[axis][index].children[block];
    if (!number || this.board.readOnly) return undefined;
    const name = `${axis}.${index}.${block}`;
    if (!this.ticks.delete(name)) this.ticks.add(name);
    this.refresh();
    this.onTick();
    return number.classList.contains("done");
  }

  refresh() {
    this.#shown = { rows: [], columns: [] };
    this.#update();
  }

  #update() {
    const lines = { rows: this.board.marks, columns: transpose(this.board.marks) };
    for (const axis of ["rows", "columns"]) {
      lines[axis].forEach((line, index) => {
        if (line !== this.#shown[axis][index]) this.#strike(axis, index, line);
      });
    }
    this.#shown = lines;
  }

  #strike(axis, index, line) {
    const proven = this.automatic ? provenBlocks(this.clues[axis][index], line) : [];
    [...this.board.view.headers[axis][index].children].forEach((number, block) => {
      const ticked = this.ticks.has(`${axis}.${index}.${block}`);
      number.classList.toggle("done", Boolean(proven[block]) || ticked);
    });
  }
}
