// What follows a win: the picture's title and credit, the figures, sharing and the replay.

import { byId, element } from "../site/dom.js";
import { readSolves, streaksOf } from "../site/records.js";
import { duration, format, gettext, ngettext } from "../site/text.js";
import { ask } from "./api.js";
import { showAsPicture } from "./lines.js";

const LEVELS = { easy: "■□□", medium: "■■□", hard: "■■■" };

/** Says how it went, and nothing about the picture. */
function shareText(puzzle, { seconds, hints }, streak) {
  const size = `${puzzle.columns.length} × ${puzzle.rows.length}`;
  const outcome = hints
    ? ngettext("Solved in %(time)s with one hint", "Solved in %(time)s with %(hints)s hints", hints)
    : gettext("Solved in %(time)s with no hints");
  const facts = [`${LEVELS[puzzle.difficulty]} ${size}`];
  if (streak > 1) facts.push(format(gettext("%(streak)s-day streak"), { streak }));
  return [
    `Inkgrid · ${puzzle.name}`,
    facts.join(" · "),
    format(outcome, { time: duration(seconds), hints }),
    puzzle.url,
  ].join("\n");
}

/** The text is always shown as well, so that the button never seems to do nothing. */
async function share(text) {
  const [box, status] = [byId("share-text"), byId("finish-status")];
  box.value = text;
  box.hidden = false;
  const routes = [
    [() => navigator.share({ text }), gettext("Shared.")],
    [() => navigator.clipboard.writeText(text), gettext("Copied. Paste it anywhere.")],
  ];
  for (const [send, outcome] of routes) {
    try {
      await send();
      status.textContent = outcome;
      return;
    } catch {
      // Missing, refused or dismissed: try the next.
    }
  }
  status.textContent = gettext("Copy this text to share it.");
  box.focus();
  box.select();
}

export class Finish {
  #cascade = null;

  constructor(game, coach) {
    this.game = game;
    this.coach = coach;
    game.addEventListener("solved", ({ detail: justNow }) => this.#open(justNow));
    game.addEventListener("update", () => !game.solve && this.#close());
    addEventListener("online", () => game.solve && !game.solve.title && this.#reveal());
    byId("replay").addEventListener("click", () => this.#toggleReplay());
    byId("share")?.addEventListener("click", () => {
      share(shareText(game.puzzle, game.solve, this.#streak()));
    });
  }

  async #open(justNow) {
    const { board, solve, puzzle } = this.game;
    this.coach.close();
    board.zoom.by(0);
    showAsPicture(board.view, true, { wave: justNow });
    byId("play").classList.add("solved");
    byId("finish").hidden = false;
    byId("finish-time").textContent = duration(solve.seconds);
    byId("finish-hints").textContent = solve.hints;
    if (!puzzle.preview) byId("finish-streak").textContent = this.#streak();
    this.#showTitle();
    await this.#reveal(); // on a later visit too, since an editor may have corrected the credit
    if (!justNow || !this.game.solve) return;
    byId("finish-title").focus({ preventScroll: true });
    for (const id of ["finish-credit", "board"]) byId(id).scrollIntoView({ block: "nearest" });
  }

  #close() {
    if (byId("finish").hidden) return;
    this.replay?.close();
    showAsPicture(this.game.board.view, false);
    byId("play").classList.remove("solved");
    byId("finish").hidden = byId("share-text").hidden = true;
  }

  /** Returns the reason if the server could not be asked. */
  async #reveal() {
    const { game } = this;
    try {
      const answer = await ask(game.puzzle, "check", game.solve.grid);
      if (answer.solved) game.reveal(answer);
      this.#cascade = answer.cascade;
      byId("finish-status").textContent = "";
    } catch (error) {
      if (game.solve && !game.solve.title) {
        const offline = gettext("The title comes when you are back online.");
        byId("finish-status").textContent = navigator.onLine ? error.message : offline;
      }
      return error.message;
    }
    if (game.solve) this.#showTitle();
    return "";
  }

  #showTitle() {
    const { title, credit, origin } = this.game.solve;
    const linked = /^https?:\/\//.test(origin);
    byId("finish-title").textContent = title || gettext("Well done");
    byId("finish-credit").replaceChildren(
      linked ? element("a", { href: origin, rel: "noreferrer" }, credit) : credit || "\u00a0",
    );
  }

  #streak() {
    const { puzzle, solve } = this.game;
    return streaksOf([...readSolves().values(), solve], puzzle.today).current;
  }

  async #toggleReplay() {
    if (this.replay?.steps) return this.replay.close();
    if (!this.#cascade) byId("finish-status").textContent = await this.#reveal();
    if (!this.#cascade?.length) return;
    const { Replay } = await import("./replay.js").catch(() => ({}));
    this.replay ??= Replay && new Replay(this.game);
    if (!this.replay) byId("finish-status").textContent = gettext("The server is out of reach.");
    else if (this.game.solve && !this.replay.steps) {
      byId("share-text").hidden = true;
      this.replay.open(this.#cascade);
    }
  }
}
