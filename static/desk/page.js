// What the desk's scripts share: one-key shortcuts, forms and requests.

import { element, isTyping } from "../site/dom.js";
import { gettext } from "../site/text.js";

/** A key clicks the control whose `data-key` names it, or focuses it if it is a text field. */
export function bindShortcuts() {
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && isTyping(event)) event.target.blur();
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    const busy = isTyping(event) || event.target.matches?.("select");
    // A key that is held down must not decide on a picture that nobody has seen.
    if (modified || busy || event.repeat || event.defaultPrevented) return;
    const key = event.key === " " ? "Space" : event.key.toLowerCase();
    const scope = document.querySelector("dialog[open]") ?? document;
    const control = [...scope.querySelectorAll("[data-key]")].find(
      (each) => each.dataset.key === key && each.getClientRects().length,
    );
    if (!control) return;
    event.preventDefault();
    if (control.type === "text") {
      control.focus();
      control.select();
    } else {
      if (control.type === "radio") control.focus();
      control.click();
    }
  });
}

/** Asks first where a form has `data-confirm`, and ignores a second press while one is sent. */
export function guardForms() {
  let sending = false;
  addEventListener("pageshow", () => (sending = false));
  addEventListener("submit", (event) => {
    if (event.defaultPrevented || event.submitter?.formMethod === "dialog") return;
    const question = event.target.dataset.confirm;
    if (sending || (question && !confirm(question))) return event.preventDefault();
    sending = true;
    setTimeout(() => (sending = false), 5000); // the editor may have stopped the page loading
  });
}

/** A typed name outranks the list, so using either clears the other. */
export function linkPackFields(list, name) {
  list.addEventListener("input", () => (name.value = ""));
  name.addEventListener("input", () => (list.value = ""));
}

export function setFields(form, values) {
  for (const [name, value] of Object.entries(values)) {
    form.querySelector(`input[name="${name}"]`)?.remove();
    form.append(element("input", { type: "hidden", name, value }));
  }
}

/** An error with a sentence for the editor. */
export class Refusal extends Error {
  constructor(status, detail) {
    super(detail ?? Refusal.#explain(status));
    this.status = status;
  }

  static #explain(status) {
    if (status === 0) return gettext("The server cannot be reached.");
    if (status === 404) return gettext("It has been deleted, or replaced by regenerating.");
    if (status === 413) return gettext("It is too large to send.");
    if (status === 200 || status === 403) {
      return gettext("You are signed out, or may not do this. Sign in in another tab and retry.");
    }
    return gettext("The server failed. Its log has the cause.");
  }
}

/** The JSON of a reply. Anything else, such as the login page, is thrown as a Refusal. */
export function parseReply(status, text) {
  let reply;
  try {
    reply = JSON.parse(text);
  } catch {
    throw new Refusal(status);
  }
  if (status >= 400) throw new Refusal(status, reply.detail);
  return reply;
}

/** GET, or POST if there is a `body`. */
export async function request(url, body) {
  // The cookie, unlike the page, has the current token after signing in again in another tab.
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
  const headers = { Accept: "application/json", "X-CSRFToken": token };
  const response = await fetch(url, { method: body ? "POST" : "GET", headers, body }).catch(() => {
    throw new Refusal(0);
  });
  return parseReply(response.status, await response.text());
}

/** The elements of HTML that one of our own templates has rendered and escaped. */
export const parseHtml = (html) => new DOMParser().parseFromString(html, "text/html").body;

export const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
