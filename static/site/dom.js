/** Builds an element. Children that are strings become text, never markup. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export const byId = (id) => document.getElementById(id);

/** The value that Django's `json_script` put on the page. */
export const pageData = (id) => JSON.parse(byId(id).textContent);

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const isTyping = ({ target }) =>
  target.isContentEditable ||
  target.matches?.("textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file])");
