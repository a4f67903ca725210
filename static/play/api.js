import { PENCIL, UNKNOWN } from "../grid/marks.js";
import { gettext } from "../site/text.js";

const PATIENCE_MS = 15_000;

/** Posts the marks to `hint` or `check`. Throws an Error whose message is for the player. */
export async function ask(puzzle, route, marks) {
  const token = puzzle.csrfToken ? { "X-CSRFToken": puzzle.csrfToken } : {};
  const response = await fetch(puzzle.api[route], {
    method: "POST",
    headers: { "Content-Type": "application/json", ...token },
    body: JSON.stringify({ grid: marks.map((row) => row.replaceAll(PENCIL, UNKNOWN)) }),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => {
    throw new Error(gettext("The server is out of reach. You can carry on playing without it."));
  });
  const body = await response.json().catch(() => null);
  if (response.ok && body) return body;
  if (response.status === 404) throw new Error(gettext("This puzzle has been withdrawn."));
  throw new Error(body?.detail ?? gettext("The server could not answer. Try again in a moment."));
}
