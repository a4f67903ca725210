// One puzzle in play: its board, time and hints, saved at every change.

import { Board } from "../grid/board.js";
import { FILLED, PENCIL, blankGrid } from "../grid/marks.js";
import { readGame, readSolve } from "../site/records.js";
import { changeSettings, readSettings, watch, write } from "../site/storage.js";
import { gettext } from "../site/text.js";
import { ClueMarks, crossFinishedLines, meetsClues } from "./clues.js";
import { Timer } from "./timer.js";

/** Events: `update` after any change, `tick`, `solved` (detail: just now?) and `unsaved`. */
export class Game extends EventTarget {
  hints = 0;
  solve = null; // set while the grid is solved
  settings = readSettings();

  constructor(host, puzzle) {
    super();
    this.puzzle = puzzle;
    this.blank = blankGrid(puzzle.columns.length, puzzle.rows.length);
    this.board = new Board(host, {
      marks: this.blank,
      clues: puzzle,
      label: gettext("Nonogram"),
      keys: { p: PENCIL },
      settle: (marks, { mark, path }) => (mark === FILLED ? this.tidied(marks, path) : marks),
    });
    this.timer = new Timer(() => this.#tell("tick"));
    this.clueMarks = new ClueMarks(this.board, puzzle, () => this.#played());
    this.clueMarks.automatic = this.settings.dimClues;
    this.board.addEventListener("change", ({ detail }) => detail !== "load" && this.#played());
    if (puzzle.preview) return;
    watch(`game.${puzzle.id}`, () => this.resume());
    addEventListener("pageshow", ({ persisted }) => persisted && this.resume());
    addEventListener("pagehide", () => this.#saveTime());
    document.addEventListener("visibilitychange", () => this.#saveTime());
  }

  resume() {
    const { puzzle, blank } = this;
    const fits = (grid) => grid?.length === blank.length && grid[0].length === blank[0].length;
    const stored = puzzle.preview ? {} : { game: readGame(puzzle.id), solve: readSolve(puzzle.id) };
    // A game older than the solve was overtaken on another device; a newer one is a second go.
    const overtaken = stored.game?.savedAt < stored.solve?.solvedAt;
    const game = fits(stored.game?.marks) && !overtaken ? stored.game : null;
    const solve = !game && fits(stored.solve?.grid) ? stored.solve : null;
    this.#load(game ?? { marks: solve?.grid ?? blank }, solve);
    this.timer.running = Boolean(game?.history.done.length);
    if (solve) this.#tell("solved", false);
  }

  /** Clearing an unfinished grid can be undone. Playing a solved one again keeps its record. */
  restart() {
    if (this.solve) {
      this.#load({ marks: this.blank }, null);
    } else {
      this.clueMarks.ticks.clear();
      this.clueMarks.refresh();
      this.board.edit(this.blank);
    }
    this.#save();
  }

  countHint() {
    this.hints++;
    this.#played();
  }

  tidied(marks, cells) {
    return this.settings.autoCross ? crossFinishedLines(this.puzzle, marks, cells) : marks;
  }

  change(setting, value) {
    this.settings[setting] = value;
    changeSettings({ [setting]: value });
    this.clueMarks.automatic = this.settings.dimClues;
    this.clueMarks.refresh();
    this.#tell("update");
  }

  /** Adds the title and credit, which only the server knows, to the solve and its record. */
  reveal({ title, credit, origin = "" }) {
    if (this.solve) Object.assign(this.solve, { title, credit, origin });
    const record = !this.puzzle.preview && readSolve(this.puzzle.id);
    if (record) this.#store("solve", { ...record, title, credit, origin });
  }

  #load({ marks, history, ticks, seconds = 0, hints = 0 }, solve) {
    Object.assign(this, { hints, solve });
    this.timer.seconds = seconds;
    this.clueMarks.ticks = new Set(ticks);
    this.board.readOnly = Boolean(solve);
    this.board.load(marks, history);
    this.clueMarks.refresh();
    this.#tell("update");
  }

  #played() {
    if (this.solve) return;
    const won = meetsClues(this.puzzle, this.board.marks);
    this.timer.running = !won;
    if (won) this.#win();
    else this.#save();
    this.#tell("update");
    if (won) this.#tell("solved", true);
  }

  #win() {
    const { id, date = null, difficulty, preview } = this.puzzle;
    this.board.readOnly = true;
    this.solve = {
      date,
      difficulty,
      grid: this.board.marks.map((row) => row.replace(/[^#]/g, ".")),
      seconds: Math.floor(this.timer.seconds),
      hints: this.hints,
      solvedAt: Date.now(),
      title: "",
      credit: "",
      origin: "",
    };
    if (preview) return;
    if (readSolve(id) || this.#store("solve", this.solve)) this.#store("game", null);
    changeSettings({ returning: true });
  }

  #save() {
    this.#store("game", {
      marks: this.board.marks,
      history: this.board.history,
      ticks: [...this.clueMarks.ticks],
      seconds: this.timer.seconds,
      hints: this.hints,
      savedAt: Date.now(),
    });
  }

  /** Only the time, because another tab may have made newer marks. */
  #saveTime() {
    const stored = this.timer.running && readGame(this.puzzle.id);
    const { seconds } = this.timer;
    if (stored && seconds > stored.seconds) this.#store("game", { ...stored, seconds });
  }

  #store(kind, record) {
    const stored = this.puzzle.preview || write(`${kind}.${this.puzzle.id}`, record);
    if (!stored) this.#tell("unsaved");
    return stored;
  }

  #tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
