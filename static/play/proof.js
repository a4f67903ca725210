// What the player's own marks prove. Nothing here knows the solution.

import { CROSSED, FILLED, UNKNOWN, cluesOf, columnOf, runsOf, withCells } from "../grid/marks.js";

/** Where each block starts when all are packed to the left, or null if they cannot be. */
function earliestStarts(clue, line) {
  const deadEnds = new Set();
  function place(block, from) {
    if (block === clue.length) return line.includes(FILLED, from) ? null : [];
    for (let start = from; start + clue[block] <= line.length; start++) {
      const [key, end] = [block * line.length + start, start + clue[block]];
      if (!deadEnds.has(key) && line[end] !== FILLED && !line.slice(start, end).includes(CROSSED)) {
        const rest = place(block + 1, end + 1);
        if (rest) return [start, ...rest];
        deadEnds.add(key);
      }
      if (line[start] === FILLED) break; // no block may be left of this one, so it must cover it
    }
    return null;
  }
  return place(0, 0);
}

/** For each number of the clue: is its block filled in, and in the only place it can be? */
export function provenBlocks(clue, line) {
  if (!clue.length) return [[...line].every((mark) => mark === CROSSED)];
  const earliest = earliestStarts(clue, line);
  if (!earliest) return clue.map(() => false);
  const fromTheRight = earliestStarts([...clue].reverse(), [...line].reverse().join("")).reverse();
  return clue.map((length, block) => {
    const latest = line.length - fromTheRight[block] - length;
    return earliest[block] === latest && line.startsWith(FILLED.repeat(length), latest);
  });
}

export const meetsClue = (clue, line) => `${runsOf(line)}` === `${clue}`;

export function meetsClues(clues, marks) {
  const found = cluesOf(marks);
  return JSON.stringify([found.rows, found.columns]) === JSON.stringify([clues.rows, clues.columns]);
}

/** Crosses the blank cells of each finished line that passes through one of `cells`. */
export function crossFinishedLines(clues, marks, cells) {
  const crosses = [];
  for (const row of new Set(cells.map((cell) => cell.row))) {
    if (!meetsClue(clues.rows[row], marks[row])) continue;
    crosses.push(...clues.columns.map((_, column) => ({ row, column })));
  }
  for (const column of new Set(cells.map((cell) => cell.column))) {
    if (!meetsClue(clues.columns[column], columnOf(marks, column))) continue;
    crosses.push(...clues.rows.map((_, row) => ({ row, column })));
  }
  const blank = crosses.filter(({ row, column }) => marks[row][column] === UNKNOWN);
  return withCells(
    marks,
    blank.map((cell) => ({ ...cell, state: CROSSED })),
  );
}
