// The solver's own solve, easiest step first, played on the editor's board.

import { UNKNOWN, blankGrid, withCells } from "../../grid/marks.js";
import { byId, prefersStillness } from "../../site/dom.js";
import { format, gettext } from "../../site/text.js";
import { Asker, say } from "./asking.js";

const STEP_MILLISECONDS = 220;

export class Replay {
  constructor(drawing, url) {
    this.drawing = drawing;
    this.asker = new Asker(url, "replay");
    this.slider = byId("replay-step");
    byId("replay-close").addEventListener("click", () => this.close());
    byId("replay-pause").addEventListener("click", () => this.#run(!this.timer));
    this.slider.addEventListener("input", () => {
      this.#run(false);
      this.#show(this.slider.valueAsNumber);
    });
  }

  start() {
    this.asker.ask(this.drawing, ({ steps, error }) => {
      if (error) say(error);
      if (!steps) return;
      this.steps = steps;
      this.slider.max = steps.length;
      this.#present(true);
      this.#show(0);
      this.#run(!prefersStillness());
    });
  }

  close() {
    this.asker.cancel();
    if (byId("replay").hidden) return;
    this.#run(false);
    this.#present(false);
    this.drawing.board.view.show(this.drawing.grid);
    this.drawing.flag("marked", []);
  }

  #present(shown) {
    byId("replay").hidden = !shown;
    this.drawing.board.readOnly = shown;
    this.drawing.board.view.host.classList.toggle("replaying", shown);
  }

  #run(running) {
    clearInterval(this.timer);
    const atEnd = () => this.slider.valueAsNumber >= this.steps.length;
    const advance = () => (atEnd() ? this.#run(false) : this.#show(this.slider.valueAsNumber + 1));
    if (running && atEnd()) this.#show(0);
    this.timer = running && setInterval(advance, STEP_MILLISECONDS);
    byId("replay-pause").textContent = running ? gettext("Pause") : gettext("Play");
  }

  #show(count) {
    const { board, grid } = this.drawing;
    const taken = this.steps.slice(0, count);
    const cells = taken.flatMap((step) => step.cells);
    const marks = withCells(blankGrid(grid[0].length, grid.length), cells);
    board.view.show(marks);
    board.view.flag("marked", taken.at(-1)?.cells ?? []);
    // The board draws a known blank and an unknown cell alike.
    board.view.flag("settled", cells);
    this.slider.value = count;
    const stuck = count === this.steps.length && marks.join("").includes(UNKNOWN);
    byId("replay-text").textContent = [
      format(gettext("Step %(count)s of %(all)s."), { count, all: this.steps.length }),
      taken.at(-1)?.text ?? "",
      stuck ? gettext("Logic gets no further.") : "",
    ].join(" ");
  }
}
