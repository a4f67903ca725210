const SVG = "http://www.w3.org/2000/svg";

function shape(tag, attributes) {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

/** A grid as a small picture, with a ring round each `[row, column]` of `ringed`. */
export function thumbnail(grid, ringed = []) {
  const viewBox = `-1 -1 ${grid[0].length + 2} ${grid.length + 2}`;
  const runs = grid.flatMap((line, row) =>
    [...line.matchAll(/#+/g)].map((run) => `M${run.index} ${row}h${run[0].length}v1H${run.index}`),
  );
  const picture = shape("svg", { class: "picture", viewBox, "aria-hidden": true });
  picture.append(
    shape("path", { d: runs.join("") }),
    ...ringed.map(([row, column]) => shape("circle", { cx: column + 0.5, cy: row + 0.5, r: 1.2 })),
  );
  return picture;
}
