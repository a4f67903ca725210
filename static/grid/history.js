// Unlimited undo. A step lists `[offset, before, after]` patches to the grid's rows joined by
// slashes, so a stroke costs a few bytes, and a change of size is one large patch.

function patchesBetween(before, after) {
  if (before.length !== after.length) return [[0, before, after]];
  const patches = [];
  for (let start = 0; start < before.length; start++) {
    let end = start;
    while (end < before.length && before[end] !== after[end]) end++;
    if (end > start) patches.push([start, before.slice(start, end), after.slice(start, end)]);
    start = end;
  }
  return patches;
}

function patched(grid, step, backwards) {
  let text = grid.join("/");
  for (const [offset, before, after] of step) {
    const [from, to] = backwards ? [after, before] : [before, after];
    text = text.slice(0, offset) + to + text.slice(offset + from.length);
  }
  return text.split("/");
}

export class History {
  constructor({ done = [], undone = [] } = {}) {
    this.done = done;
    this.undone = undone;
  }

  /** Returns false, and keeps nothing, if the two grids are the same. */
  record(before, after) {
    const step = patchesBetween(before.join("/"), after.join("/"));
    if (!step.length) return false;
    this.done.push(step);
    this.undone = [];
    return true;
  }

  undo(grid) {
    this.undone.push(this.done.pop());
    return patched(grid, this.undone.at(-1), true);
  }

  redo(grid) {
    this.done.push(this.undone.pop());
    return patched(grid, this.done.at(-1), false);
  }

  /** `grid` and then each earlier grid, newest first. */
  *past(grid) {
    yield grid;
    for (const step of [...this.done].reverse()) yield (grid = patched(grid, step, true));
  }
}
