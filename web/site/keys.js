// Keeps the browser from acting on Terra's keys: Ctrl+E and F10 would take the focus, and Safari's Cmd+Z reopens a tab.

/** Any key can be bound to an action, but these stay the browser's too: reload, and its tools. */
const BROWSERS_OWN = ["F5", "F12"];

/** @param {string[]} shortcuts as in `Command+E` or `Alt+PageUp`. Command is Ctrl, or Cmd on a Mac. */
export function claimKeys(shortcuts) {
  /** @param {KeyboardEvent} event */
  const isTerras = (event) => {
    const isCommand = event.ctrlKey || event.metaKey;
    if (!isCommand && !event.altKey) return /^F\d+$/.test(event.key) && !BROWSERS_OWN.includes(event.key);
    // In a text field, Alt types letters such as ñ.
    if (event.altKey && (isCommand || event.target instanceof HTMLInputElement)) return false;
    return shortcuts.includes(`${isCommand ? "Command" : "Alt"}+${nameOf(event)}`);
  };
  // In the capturing phase, since the canvas stops these events.
  const claim = (/** @type {KeyboardEvent} */ event) => isTerras(event) && event.preventDefault();
  document.getElementById("stage")?.addEventListener("keydown", claim, true);
}

/**
 * As the program reads it: a key that types no Latin letter goes by its place on the keyboard.
 * @param {KeyboardEvent} event
 * @returns {string}
 */
function nameOf({ key, code }) {
  return /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace(/^Key/, "");
}
