// Questions to the solver. Only the newest of each kind matters.

import { pause, request } from "../page.js";

const BEFORE_QUEUEING = 700; // milliseconds, in case another stroke makes the question moot

export class Asker {
  #turn = 0;

  constructor(url, kind) {
    Object.assign(this, { url, kind });
  }

  cancel() {
    this.#turn++;
  }

  /** Calls `onAnswer` with the quick answer and, if that is unfinished, with the queue's. */
  async ask(drawing, onAnswer) {
    const turn = ++this.#turn;
    const body = new URLSearchParams({
      kind: this.kind,
      cells: drawing.cells,
      box: JSON.stringify(drawing.box),
      locked: JSON.stringify(drawing.locked),
    });
    for (let first = true; turn === this.#turn; first = false) {
      const answer = await request(this.url, body).catch(({ message }) => ({ error: message }));
      if (turn !== this.#turn) return;
      if (first || !answer.unfinished) onAnswer(answer);
      if (!answer.unfinished) return;
      body.set("patient", "1");
      await pause(BEFORE_QUEUEING);
    }
  }
}
