// Questions to the solver. Only the newest of each kind matters.

import { byId } from "../../site/dom.js";
import { gettext } from "../../site/text.js";
import { pause, request } from "../page.js";

const BEFORE_QUEUEING = 700; // milliseconds, in case another stroke makes the question moot
const QUEUED = gettext("This takes the solver a while, so the queue is working on it…");
const STOPPED = gettext("This needs the queue, which is not running. It will start when that does.");

export const say = (text) => (byId("note").textContent = text);

export class Asker {
  #turn = 0;

  constructor(url, kind, whileQueued = QUEUED) {
    Object.assign(this, { url, kind, whileQueued });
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
      if (answer.unfinished) say(answer.stopped ? STOPPED : this.whileQueued);
      else if (!first) say("");
      if (first || !answer.unfinished) onAnswer(answer);
      if (!answer.unfinished) return;
      body.set("patient", "1");
      await pause(BEFORE_QUEUEING);
    }
  }
}
