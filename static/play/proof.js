// What the player's own marks prove. Nothing here knows the solution.

import { CROSSED, FILLED, UNKNOWN, columnOf, runsOf, withCells } from "../grid/marks.js";

/** Where each block starts when all are packed to the left, or null if they cannot be. */
function earliestStarts(clue, line) {
  // The search ends at its first success, so a start that was tried before is a dead end.
  const tried = new Uint8Array(clue.length * line.length);
  function place(block, from) {
    if (block === clue.length) return line.includes(FILLED, from) ? null : [];
    for (let start = from; start + clue[block] <= line.length; start++) {
      const end = start + clue[block];
      if (tried[block * line.length + start]) break;
      tried[block * line.length + start] = 1;
      if (line[end] !== FILLED && !line.slice(start, end).includes(CROSSED)) {
        const rest = place(block + 1, end + 1);
        if (rest) return [start, ...rest];
      }
      if (line[start] === FILLED) break; // a later start would leave this cell uncovered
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

export const meetsClues = ({ rows, columns }, marks) =>
  rows.every((clue, row) => meetsClue(clue, marks[row])) &&
  columns.every((clue, column) => meetsClue(clue, columnOf(marks, column)));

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
