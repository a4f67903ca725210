// Imports a result without leaving the page, then follows it through the queue.

import { byId, element } from "../site/dom.js";
import { gettext } from "../site/text.js";
import { followArrivals, rowFrom } from "./arrivals.js";
import { linkPackFields, request } from "./page.js";

const results = byId("results");

byId("destination").hidden = !results.querySelector("form");
followArrivals(results);
if (byId("new-pack")) linkPackFields(byId("pack"), byId("new-pack"));

for (const image of results.querySelectorAll("img")) {
  const excuse = () =>
    image.replaceWith(element("p", { class: "picture no-picture" }, gettext("No preview")));
  image.addEventListener("error", excuse);
  if (image.complete && image.currentSrc && !image.naturalWidth) excuse();
}

results.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { target: form, submitter: button } = event;
  const body = new FormData(form);
  body.set("pack", byId("pack").value);
  body.set("new_pack", byId("new-pack")?.value ?? "");
  button.disabled = true;
  form.querySelector(".fault")?.remove();
  try {
    const { row } = await request(form.action, body);
    form.replaceWith(element("ul", { class: "arrivals" }, rowFrom(row)));
  } catch (error) {
    form.prepend(element("p", { class: "fault", role: "alert" }, error.message));
    button.disabled = false;
  }
});
