import { byId } from "../site/dom.js";
import { bindShortcuts, guardForms, setFields } from "./page.js";

bindShortcuts();
guardForms();
if (byId("decision")) setUp(byId("decision"));

function setUp(form) {
  const radios = [...form.querySelectorAll("[name=candidate]")];
  const picked = () => radios.find((radio) => radio.checked);
  const reveal = () => form.classList.remove("blind");

  form.addEventListener("change", () => {
    if (picked()) byId("edit")?.setAttribute("href", picked().dataset.editor);
  });

  // Nothing is approved before its title and source have been seen.
  byId("reveal").addEventListener("click", reveal);
  byId("approve")?.addEventListener("click", (event) => {
    if (form.classList.contains("blind")) event.preventDefault();
    reveal();
  });

  addEventListener("keydown", (event) => {
    const idle = event.target === document.body || radios.includes(event.target);
    if (!idle || !picked() || event.altKey || event.ctrlKey || event.metaKey) return;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) radios.at((radios.indexOf(picked()) + step) % radios.length).click();
    if (event.key === "Enter" && !event.repeat) byId("approve").click();
    if (step || event.key === "Enter") event.preventDefault();
  });

  for (const button of form.querySelectorAll("[data-reject]")) {
    button.addEventListener("click", () => {
      const fields = { candidate: picked().value, only_this_grid: button.dataset.reject };
      for (const reason of byId("rejection").querySelectorAll("form")) setFields(reason, fields);
      byId("why").textContent = button.firstChild.textContent;
      byId("rejection").showModal();
    });
  }
}
