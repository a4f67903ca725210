// What the three games have in common: undo, the clock, the hint button and the finish.

import { byId, isTyping, setEnabled } from "../site/dom.js";
import { duration } from "../site/text.js";
import { readSettings } from "../site/storage.js";
import { Coach } from "./coach.js";

export const announce = (text) => (byId("announcer").textContent = text);

export const isPlainKey = (event) =>
  !(event.ctrlKey || event.metaKey || event.altKey || isTyping(event));

/** An arrow with no other use. On the bare page, up and down still scroll. */
function leadsToTheBoard(event) {
  const { key, target } = event;
  if (event.defaultPrevented || !isPlainKey(event)) return false;
  if (target === document.body) return key === "ArrowLeft" || key === "ArrowRight";
  return key.startsWith("Arrow") && !!target.closest(".controls");
}

/** Makes one of `nodes` the board's stop for the Tab key. */
export function rove(nodes, index) {
  nodes.forEach((node, each) => node.setAttribute("tabindex", each === index ? 0 : -1));
}

/** `view` is as the Coach needs it, with `focus()` and `draw(coach)` besides. */
export function frame(puzzle, game, view) {
  const coach = new Coach(puzzle, game, view);
  const showClock = () => (byId("timer").textContent = duration(game.timer.seconds));

  function draw() {
    view.draw(coach);
    showClock();
    setEnabled(byId("undo"), game.history.done.length > 0);
    setEnabled(byId("redo"), game.history.undone.length > 0);
    byId("unsaved").hidden = game.stored;
    byId("play").classList.toggle("solved", game.solved);
    byId("finish").hidden = !game.solved;
    byId("finish-time").textContent = duration(game.timer.seconds);
    byId("finish-hints").textContent = game.hints;
  }

  function onKey(event) {
    const key = event.key.toLowerCase();
    const command = event.ctrlKey || event.metaKey;
    if (command && key === "z" && !event.shiftKey) game.undo();
    else if (command && (key === "y" || key === "z")) game.redo();
    else if (isPlainKey(event) && key === "h" && !event.repeat) coach.hint();
    else if (key === "escape") coach.close();
    else if (leadsToTheBoard(event) && !game.solved) view.focus();
    else return;
    event.preventDefault();
  }

  byId("undo").addEventListener("click", () => game.undo());
  byId("redo").addEventListener("click", () => game.redo());
  byId("clear").addEventListener("click", () => game.restart());
  byId("hint").addEventListener("click", () => coach.hint());
  byId("timer").hidden = !readSettings().showTimer;
  document.addEventListener("keydown", onKey);
  game.addEventListener("tick", showClock);
  game.addEventListener("change", () => {
    draw();
    if (!game.solved) return;
    byId("play").classList.add("celebrating");
    byId("finish-title").focus({ preventScroll: true });
    byId("finish").scrollIntoView({ block: "nearest" });
  });
  draw();
}
