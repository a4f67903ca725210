import { byId } from "../site/dom.js";
import { duration, format, gettext, ngettext } from "../site/text.js";

const LEVELS = { easy: "■□□", medium: "■■□", hard: "■■■" };

/** Says how it went, and nothing about the picture. */
export function shareText(puzzle, { seconds, hints }, streak) {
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
export async function share(text) {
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
