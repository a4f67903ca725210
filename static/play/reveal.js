const WAVE_SECONDS = 0.7;

/** Shows the grid as a finished picture, or as a grid again. A `wave` inks it in from the top. */
export function showAsPicture(view, picture, { wave = false } = {}) {
  view.host.classList.toggle("revealed", picture);
  view.host.classList.toggle("unveiling", picture && wave);
  if (!wave) return;
  view.cells.forEach(([first], row) => {
    first.parentElement.style.setProperty("--delay", `${(WAVE_SECONDS * row) / view.height}s`);
  });
}
