// The rules that a map and a Sudoku share. The marks have a row for each cell or region, and in
// it a character for each colour: written in, pencilled, or neither.

import { FILLED, PENCIL, UNKNOWN } from "../grid/marks.js";
import { byId } from "../site/dom.js";
import { format, gettext } from "../site/text.js";
import { announce, isPlainKey } from "./frame.js";
import { Game } from "./game.js";

const BLANK = ".";
const withMark = (row, colour, mark) => row.slice(0, colour) + mark + row.slice(colour + 1);

export class Colouring {
  pencil = false;

  /** `nameOf(cell)` is what a screen reader calls it. */
  constructor(puzzle, nameOf) {
    Object.assign(this, { puzzle, nameOf });
    const start = [...puzzle.start].map((symbol) => this.#rowOf(symbol));
    const fits = (row, cell) =>
      this.isGiven(cell) ? row === start[cell] : row.length === puzzle.symbols.length;
    this.game = new Game(puzzle.name, {
      start,
      isLegal: (marks) => marks.length === start.length && marks.every(fits),
      isSolved: (marks) =>
        marks.every((row, cell) => row.includes(FILLED) && !this.clashes(cell, marks)),
    });
    byId("pencil").addEventListener("click", () => this.#togglePencil());
    document.addEventListener("keydown", (event) => {
      if (isPlainKey(event) && event.key.toLowerCase() === "p") this.#togglePencil();
    });
  }

  isGiven(cell) {
    return this.puzzle.start[cell] !== BLANK;
  }

  /** The digit or letter that the cell holds, or an empty string. */
  symbolAt(cell) {
    return this.puzzle.symbols.charAt(this.game.marks[cell].indexOf(FILLED));
  }

  notesAt(cell) {
    return [...this.puzzle.symbols].filter((_, colour) => this.game.marks[cell][colour] === PENCIL);
  }

  clashes(cell, marks = this.game.marks) {
    const colour = marks[cell].indexOf(FILLED);
    return this.puzzle.neighbours[cell].some((other) => marks[other][colour] === FILLED);
  }

  describe(cell) {
    const notes = this.notesAt(cell).join(" ");
    const facts = [
      this.symbolAt(cell) || gettext("empty"),
      this.isGiven(cell) && gettext("given"),
      this.clashes(cell) && gettext("clashes"),
      notes && format(gettext("pencilled %(notes)s"), { notes }),
    ];
    return `${this.nameOf(cell)}: ${facts.filter(Boolean).join(", ")}`;
  }

  /** Writes or pencils a symbol, or takes it out if it is there already. */
  toggle(cell, symbol, pencil = this.pencil) {
    if (!pencil)
      return this.write([{ cell, mark: this.symbolAt(cell) === symbol ? BLANK : symbol }]);
    if (this.isGiven(cell)) return announce(this.describe(cell));
    const colour = this.puzzle.symbols.indexOf(symbol);
    const row = this.game.marks[cell].replace(FILLED, PENCIL);
    const mark = this.game.marks[cell][colour] === PENCIL ? UNKNOWN : PENCIL;
    this.game.play(this.game.marks.with(cell, withMark(row, colour, mark)));
    announce(this.describe(cell));
  }

  erase(cell) {
    this.write([{ cell, mark: BLANK }]);
  }

  /** A symbol that is written in also leaves its neighbours' notes. */
  write(changes) {
    const marks = [...this.game.marks];
    for (const { cell, mark } of changes.filter(({ cell }) => !this.isGiven(cell))) {
      const colour = this.puzzle.symbols.indexOf(mark);
      marks[cell] = this.#rowOf(mark);
      for (const other of this.puzzle.neighbours[cell]) {
        if (marks[other][colour] === PENCIL) marks[other] = withMark(marks[other], colour, UNKNOWN);
      }
    }
    this.game.play(marks);
    announce(changes.map(({ cell }) => this.describe(cell)).join(". "));
  }

  /** The half of a view that deals with the server's hints. */
  get hinting() {
    return {
      question: () => ({
        marks: this.game.marks.map((_, cell) => this.symbolAt(cell) || BLANK).join(""),
      }),
      offer: ({ technique, cells }) => [
        technique === "mistake" ? gettext("Put it right") : gettext("Fill it in"),
        () => this.write(cells),
      ],
    };
  }

  #rowOf(symbol) {
    return [...this.puzzle.symbols].map((each) => (each === symbol ? FILLED : UNKNOWN)).join("");
  }

  #togglePencil() {
    this.pencil = !this.pencil;
    byId("pencil").setAttribute("aria-pressed", this.pencil);
    byId("play").classList.toggle("pencilling", this.pencil);
    announce(this.pencil ? gettext("Pencil on") : gettext("Pencil off"));
  }
}

/** Gives each node a class for each part that it plays in the hint, which may be null. */
export function pointAt(nodes, hint) {
  const parts = {
    target: hint?.cells.map(({ cell }) => cell),
    named: hint?.named,
    evidence: hint?.evidence,
    area: hint?.area,
  };
  for (const [part, cells] of Object.entries(parts)) {
    nodes.forEach((node, cell) => node.classList.toggle(part, !!cells?.includes(cell)));
  }
  byId("board").classList.toggle("hinting", !!hint);
}

/** Selects a cell. The focus goes with it only if it was on the board. */
export function moveTo(nodes, cell, select) {
  select(cell);
  if (nodes.includes(document.activeElement)) nodes[cell].focus({ preventScroll: true });
}

export const isErasing = ({ key }) => ["Backspace", "Delete", "0"].includes(key);

export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
