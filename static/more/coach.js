// The panel that gives a hint's reason, or says that the player is stuck.

import { button, byId, element } from "../site/dom.js";
import { gettext } from "../site/text.js";

const PATIENCE_MS = 15_000;
const stage = document.querySelector(".stage");
// A phone has no room for the whole board and a long hint.
const reveal = (node) => node?.scrollIntoView({ block: "nearest" });

export class Coach {
  #follow = null;
  #asking = false;

  /** `view` has `question()`, `point(hint)` and `offer(hint)`, which gives a label and an action. */
  constructor(puzzle, game, view) {
    Object.assign(this, { puzzle, game, view });
    game.addEventListener("change", () => this.close());
    byId("coach-close").addEventListener("click", () => this.close());
  }

  /** The first press explains, and the second does what it said. */
  async hint() {
    if (this.#follow) return this.#follow();
    if (this.#asking || this.game.solved) return;
    const { marks } = this.game;
    this.#asking = true;
    const { hint, fault } = await this.#ask();
    this.#asking = false;
    if (marks !== this.game.marks) return;
    if (fault) return this.say(gettext("No hint"), [fault]);
    const offer = this.view.offer(hint);
    this.game.countHint();
    this.say(hint.name, hint.reasons, offer);
    this.view.point(hint);
    reveal(stage.querySelector(".target"));
    this.#follow = offer[1];
  }

  say(title, reasons, ...offers) {
    const lines = reasons.map((reason) => element("p", {}, reason));
    byId("coach-words").replaceChildren(element("p", { class: "kicker" }, title), ...lines);
    const buttons = offers.map(([label, action], index) =>
      button(label, action, index ? "" : "primary"),
    );
    byId("coach-actions").replaceChildren(...buttons);
    byId("coach").classList.add("open");
    reveal(byId("coach"));
  }

  close() {
    if (byId("coach").contains(document.activeElement)) this.view.focus();
    this.#follow = null;
    this.view.point(null);
    if (byId("coach").matches(".open")) reveal(stage);
    byId("coach").classList.remove("open");
    for (const id of ["coach-words", "coach-actions"]) byId(id).replaceChildren();
  }

  async #ask() {
    const { hint: address, csrfToken } = this.puzzle;
    try {
      const response = await fetch(address, {
        method: "POST",
        headers: {
          "Content-Type": "application/json",
          ...(csrfToken && { "X-CSRFToken": csrfToken }),
        },
        body: JSON.stringify(this.view.question()),
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      const body = await response.json();
      return response.ok ? { hint: body } : { fault: body.detail };
    } catch {
      return { fault: gettext("The server is out of reach. You can carry on playing without it.") };
    }
  }
}
