// Counts only the time that the page is in view.

const LONGEST_TICK = 30; // seconds: a longer gap means that the device slept

export class Timer {
  #seconds = 0;
  #running = false;
  #since = null;

  constructor(onTick) {
    setInterval(() => this.#since !== null && onTick(), 500);
    document.addEventListener("visibilitychange", () => this.#count());
  }

  get seconds() {
    this.#count();
    return this.#seconds;
  }

  set seconds(value) {
    this.#count();
    this.#seconds = value;
  }

  get running() {
    return this.#running;
  }

  set running(value) {
    this.#running = value;
    this.#count();
  }

  #count() {
    const now = performance.now() / 1000;
    const elapsed = now - (this.#since ?? now);
    if (elapsed <= LONGEST_TICK) this.#seconds += elapsed;
    this.#since = this.#running && !document.hidden ? now : null;
  }
}
