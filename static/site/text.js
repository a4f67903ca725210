// Django's JavaScript catalog defines these globals when the site is not in English.

export const gettext = (text) => globalThis.gettext?.(text) ?? text;

export const ngettext = (one, many, count) =>
  globalThis.ngettext?.(one, many, count) ?? (count === 1 ? one : many);

/** Fills the `%(name)s` gaps of a translated string. */
export const format = (text, values) => text.replace(/%\((\w+)\)s/g, (_, name) => values[name]);
