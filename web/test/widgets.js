// Finds the program's widgets on its canvas, in any browser.

import { eventually } from "./host.js";

/** @typedef {{name: string, x: number, y: number, width: number, height: number, clickable: boolean}} Widget */
/** @typedef {typeof window & {terra: import("../site/terra.js").Terra}} Program */

/**
 * Runs in the page.
 * @returns {Promise<string>} the widgets of a frame that was drawn after every input so far, as JSON
 */
export async function widgetsInPage() {
  const program = /** @type {Program} */ (window).terra;
  for (let frames = 0; frames < 2; frames++) {
    program.widgets();
    await new Promise(requestAnimationFrame);
  }
  return program.widgets();
}

/**
 * Waits for a widget, and for it to stand still.
 * @param {() => Promise<Widget[]>} widgets
 * @param {string | RegExp} name
 * @param {boolean} mustBeClickable
 * @returns {Promise<Widget>}
 */
export function findWidget(widgets, name, mustBeClickable) {
  /** @type {Widget[]} */
  let shown = [];
  /** @param {Widget} widget */
  const matches = (widget) =>
    (typeof name === "string" ? widget.name === name : name.test(widget.name)) &&
    (widget.clickable || !mustBeClickable);
  const look = async () => {
    const earlier = shown.find(matches);
    shown = await widgets();
    const widget = shown.find(matches);
    return (!mustBeClickable || (widget?.x === earlier?.x && widget?.y === earlier?.y)) && widget;
  };
  return eventually(`${name}`, look).catch((error) => {
    throw new Error(`${error.message}; shown: ${shown.map((widget) => widget.name).join(" | ")}`);
  });
}
