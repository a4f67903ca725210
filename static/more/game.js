// One game's marks, undo history and clock, kept in the browser as docs/side-puzzles.md describes.

import { History } from "../grid/history.js";
import { Timer } from "../play/timer.js";
import { isGame } from "../site/records.js";
import { read, watch, write } from "../site/storage.js";

const same = (first, second) => `${first}` === `${second}`;

/** Fires "change" when the marks do, and "tick" twice a second while the clock runs. */
export class Game extends EventTarget {
  history = new History();
  hints = 0;
  won = false;
  stored = true;
  timer = new Timer(() => this.dispatchEvent(new Event("tick")));

  /** `rules` has the `start` marks, `isLegal(marks)` and `isSolved(marks)`. */
  constructor(name, rules) {
    super();
    this.key = name && `more.${name}`;
    this.rules = rules;
    this.marks = rules.start;
    if (!this.key) return;
    this.#load();
    watch(this.key, () => this.#load());
    // Only a running clock is worth saving: an idle tab must not overwrite a busy one.
    const saveClock = () => this.timer.running && this.#save();
    addEventListener("pagehide", saveClock);
    document.addEventListener("visibilitychange", () => document.hidden && saveClock());
  }

  get solved() {
    return this.rules.isSolved(this.marks);
  }

  get untouched() {
    return same(this.marks, this.rules.start);
  }

  play(marks) {
    if (!this.solved && this.history.record(this.marks, marks)) this.#arrive(marks);
  }

  undo(steps = 1) {
    if (this.solved || this.history.done.length < steps) return;
    let { marks } = this;
    for (let step = 0; step < steps; step++) marks = this.history.undo(marks);
    this.#arrive(marks);
  }

  redo() {
    if (!this.solved && this.history.undone.length) this.#arrive(this.history.redo(this.marks));
  }

  /** Part-way, this is one more step that can be undone. After a win, it is a new game. */
  restart() {
    if (!this.solved) return this.play(this.rules.start);
    [this.timer.seconds, this.hints] = [0, 0];
    this.#arrive(this.rules.start);
  }

  countHint() {
    this.hints++;
    this.#save();
  }

  #arrive(marks) {
    this.marks = marks;
    if (this.solved) [this.won, this.history] = [true, new History()];
    this.timer.running = !this.solved && this.history.done.length + this.history.undone.length > 0;
    this.#save();
    this.dispatchEvent(new Event("change"));
  }

  #save() {
    if (!this.key) return;
    const { marks, history, hints, won } = this;
    const clock = { seconds: this.timer.seconds, savedAt: Date.now() };
    const { start } = this.rules;
    this.stored = write(this.key, { start, marks, history, ticks: [], hints, won, ...clock });
  }

  #load() {
    const record = read(this.key);
    if (!isGame(record) || !same(record.start, this.rules.start)) return;
    const history = new History(record.history);
    if (![...history.past(record.marks)].every(this.rules.isLegal)) return;
    Object.assign(this, { marks: record.marks, history, hints: record.hints, won: !!record.won });
    this.timer.running = false;
    this.timer.seconds = record.seconds;
    this.dispatchEvent(new Event("change"));
  }
}
