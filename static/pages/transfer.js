// Export and import. An import is checked whole first, and either all of it is kept or none.

import { History } from "../grid/history.js";
import { isGame, isSolve, readGames, readSolves } from "../site/records.js";
import { VERSION, read, write } from "../site/storage.js";
import { gettext } from "../site/text.js";

const FORMAT = "inkgrid-progress";

export const exportText = () =>
  JSON.stringify({
    format: FORMAT,
    version: VERSION,
    solves: Object.fromEntries(readSolves()),
    games: Object.fromEntries(readGames()),
  });

function parse(text) {
  let file = null;
  try {
    file = JSON.parse(text);
  } catch {
    // Reported below, with the other ways of not being our file.
  }
  if (file?.format !== FORMAT) throw new Error(gettext("That is not an Inkgrid export."));
  if (file.version > VERSION) throw new Error(gettext("That file is from a newer Inkgrid."));
  const holds = (records, test) =>
    records?.constructor === Object &&
    Object.entries(records).every(([id, record]) => /^[\w-]{1,40}$/.test(id) && test(record));
  if (file.version !== VERSION || !holds(file.solves, isSolve) || !holds(file.games, isGame)) {
    throw new Error(gettext("That file is damaged."));
  }
  return file;
}

/** The first solve is the one that counts. */
function mergeSolves(ours, theirs) {
  const [first, second] = theirs.solvedAt < ours.solvedAt ? [theirs, ours] : [ours, theirs];
  const { title, credit, origin } = first.title ? first : second;
  return { ...first, title, credit, origin };
}

/** The later game goes on, with the earlier one beneath it in the undo history. */
function mergeGames(ours, theirs) {
  const [earlier, later] = theirs.savedAt > ours.savedAt ? [ours, theirs] : [theirs, ours];
  if (earlier.marks.join().length !== later.marks.join().length) return ours;
  const past = [...new History(later.history).past(later.marks)];
  if (past.some((marks) => `${marks}` === `${earlier.marks}`)) return later;
  const bridge = new History({ done: [...earlier.history.done] });
  bridge.record(earlier.marks, past.at(-1));
  return { ...later, history: { ...later.history, done: [...bridge.done, ...later.history.done] } };
}

/** Returns how many solves were new. Throws an Error whose message is for the player. */
export function importText(text) {
  const file = parse(text);
  const [solves, games] = [readSolves(), readGames()];
  const merged = (kind, ours, theirs, merge) =>
    Object.entries(theirs).map(([id, record]) => {
      return [`${kind}.${id}`, ours.has(id) ? merge(ours.get(id), record) : record];
    });
  const changes = [
    ...merged("solve", solves, file.solves, mergeSolves),
    ...merged("game", games, file.games, mergeGames),
  ];
  const before = changes.map(([name]) => [name, read(name)]);
  const failed = changes.findIndex(([name, record]) => !write(name, record));
  if (failed >= 0) {
    for (const [name, record] of before.slice(0, failed).reverse()) write(name, record);
    throw new Error(gettext("This browser’s storage is full or blocked."));
  }
  return Object.keys(file.solves).filter((id) => !solves.has(id)).length;
}
