// Hints in three presses, Check, and Rewind, all spoken through one panel.

import { withCells } from "../grid/marks.js";
import { button, byId, element, prefersStillness } from "../site/dom.js";
import { format, gettext, ngettext } from "../site/text.js";
import { ask } from "./api.js";
import { cellsOf, clueOf, marksOf, nameOf, pointAt } from "./lines.js";

const MARGIN = 6; // pixels kept clear beneath the panel

const paragraph = (text) => element("p", {}, text);

export class Coach {
  #hint = null; // the open hint, with `presses` added
  #drawing = null; // slide.js, which comes with the first hint
  #waiting = false;
  #queuedPresses = 0;

  constructor(game) {
    this.game = game;
    this.board = game.board;
    this.panel = byId("coach");
    byId("coach-close").addEventListener("click", () => this.close());
    byId("play").addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !event.defaultPrevented) this.close();
    });
    this.board.addEventListener("change", ({ detail }) => this.#marksChanged(detail));
  }

  async hint() {
    if (this.game.solve) return;
    if (this.#waiting) return void this.#queuedPresses++;
    if (this.#hint) {
      const { cells } = this.#hint;
      if (this.#hint.presses++ === 1) this.#why();
      else this.#apply();
      for (const cell of [cells.at(-1), cells[0]]) this.board.view.reveal(cell);
      return;
    }
    this.#queuedPresses = 0;
    const hint = await this.#ask("hint", this.board.marks);
    if (!hint?.line) return;
    this.#hint = { ...hint, presses: 1, marks: this.board.marks };
    this.game.countHint();
    this.#where();
    for (let left = Math.min(2, this.#queuedPresses); left > 0; left--) this.hint();
  }

  async check() {
    if (this.game.solve || this.#waiting) return;
    const answer = await this.#ask("check", this.board.marks);
    if (!answer) return;
    this.close();
    const count = answer.wrong.length;
    if (!count) return this.#say(gettext("Check"), gettext("No mistakes so far."));
    const text = ngettext("There is a mistake.", "There are %(count)s mistakes.", count);
    this.#say(gettext("Check"), format(text, { count }), [
      this.#rewindButton("primary"),
      button(gettext("Show me where"), () => this.hint()),
    ]);
  }

  /** Goes back to the latest state with no mistake in it, as a step that can itself be undone. */
  async rewind() {
    if (this.#waiting) return;
    const wrongMarks = []; // a state that holds one of these needs no asking about
    let [steps, correct] = [0, this.game.blank];
    for (const marks of this.board.history.past(this.board.marks)) {
      if (!wrongMarks.some(({ row, column, mark }) => marks[row][column] === mark)) {
        const answer = await this.#ask("check", marks);
        if (!answer) return;
        if (!answer.wrong.length) {
          correct = marks;
          break;
        }
        wrongMarks.push(...answer.wrong.map((at) => ({ ...at, mark: marks[at.row][at.column] })));
      }
      steps++;
    }
    this.board.edit(correct);
    const text = ngettext(
      "Went back one stroke, to when every mark was right. Undo brings it back.",
      "Went back %(steps)s strokes, to when every mark was right. Undo brings them back.",
      steps,
    );
    this.#say(gettext("Rewind"), format(text, { steps }));
  }

  close() {
    if (!this.panel.classList.contains("open")) return;
    this.#hint = null;
    if (this.panel.contains(document.activeElement)) this.board.focus();
    this.panel.classList.remove("open");
    this.board.view.host.style.removeProperty("--beneath");
    for (const part of ["words", "picture", "actions"]) byId(`coach-${part}`).replaceChildren();
    pointAt(this.board.view);
  }

  /** The answer, or null if there is none or the player has moved on since asking. */
  async #ask(route, marks) {
    const current = this.board.marks;
    this.#waiting = true;
    byId("tools").classList.add("asking");
    try {
      const drawing = route === "hint" && import("./slide.js").catch(() => null);
      const answer = await ask(this.game.puzzle, route, marks);
      this.#drawing ||= await drawing;
      return `${current}` === `${this.board.marks}` ? answer : null;
    } catch (error) {
      this.#say(gettext("No answer"), error.message);
      return null;
    } finally {
      this.#waiting = false;
      byId("tools").classList.remove("asking");
    }
  }

  #where() {
    const { line, technique } = this.#hint;
    const { view } = this.board;
    const clue = clueOf(this.game.puzzle, line).join(" ") || "0";
    const texts = {
      mistake: gettext("%(line)s holds a mistake."),
      contradiction: gettext("No single row or column gives any more. %(line)s has a cell worth testing."),
    };
    const text = texts[technique] ?? gettext("%(line)s, with the clue %(clue)s, has more to give.");
    pointAt(view, line);
    this.#say(gettext("Where to look"), format(text, { line: nameOf(line), clue }), [
      button(gettext("Tell me why"), () => this.hint(), "primary"),
    ]);
    view.reveal(cellsOf(view, line)[view.cursor[line.axis === "row" ? "column" : "row"]]);
  }

  #why() {
    const { name, text, line, cells, technique, chain, earliest, latest, marks } = this.#hint;
    const mistake = technique === "mistake";
    const label = mistake ? gettext("Correct it") : gettext("Mark the cells");
    const actions = [button(label, () => this.hint(), "primary")];
    if (mistake) actions.push(this.#rewindButton());
    pointAt(this.board.view, line, mistake || chain.length ? cells : []);
    if (mistake) return this.#say(name, text, actions);
    if (chain.length) {
      const followed = chain.flatMap((step) => step.cells);
      this.board.view.flag("looking", followed);
      const steps = chain.map((step) => element("li", {}, step.text));
      const ending = paragraph(gettext("So the ringed cell must be the opposite."));
      const list = element("ol", { tabindex: 0 }, ...steps); // a long one scrolls
      return this.#say(name, element("div", {}, list, ending), actions);
    }
    const along = line.axis === "row" ? "column" : "row";
    const picture = this.#drawing?.slidePicture({
      clue: clueOf(this.game.puzzle, line),
      marks: marksOf(marks, line),
      found: new Map(cells.map((cell) => [cell[along], cell.state])),
      earliest,
      latest,
    });
    this.#say(name, text, actions, picture);
  }

  #apply() {
    const { line, cells } = this.#hint;
    this.board.edit(this.game.tidied(withCells(this.board.marks, cells), cells), "hint");
    if (this.game.solve) return;
    this.#hint = null;
    pointAt(this.board.view, line, cells);
    const text = ngettext("Marked one cell.", "Marked %(count)s cells.", cells.length);
    this.#say(nameOf(line), format(text, { count: cells.length }), [
      button(gettext("Another hint"), () => this.hint()),
    ]);
  }

  /** A hint stays open while the player is carrying it out, and goes once they do anything else. */
  #marksChanged(cause) {
    if (cause === "hint") return;
    const { marks } = this.board;
    const hint = cause === "stroke" && this.#hint;
    const done = hint && withCells(hint.marks, hint.cells);
    const following = hint && `${withCells(marks, hint.cells)}` === `${done}`;
    if (!following || `${marks}` === `${done}`) this.close();
  }

  #rewindButton(kind) {
    return button(gettext("Rewind"), () => this.rewind(), kind);
  }

  #say(heading, words, actions = [], picture = "") {
    const hadFocus = this.panel.contains(document.activeElement);
    const body = typeof words === "string" ? paragraph(words) : words;
    byId("coach-words").replaceChildren(element("p", { class: "kicker" }, heading), body);
    byId("coach-picture").replaceChildren(picture);
    byId("coach-actions").replaceChildren(...actions);
    this.panel.classList.add("open");
    if (hadFocus) (actions[0] ?? byId("coach-close")).focus({ preventScroll: true });
    this.#shareScreen();
  }

  /** Shortens the board if it must, and scrolls until both its clues and the panel are seen. */
  #shareScreen() {
    const { host } = this.board.view;
    const bottom = () => this.panel.getBoundingClientRect().bottom + MARGIN;
    host.style.setProperty("--beneath", `${bottom() - host.getBoundingClientRect().bottom}px`);
    const top = Math.max(bottom() - innerHeight, Math.min(0, host.getBoundingClientRect().top));
    scrollBy({ top, behavior: prefersStillness() ? "auto" : "smooth" });
  }
}
