// The screen that the canvas is on.

/** @returns {boolean} whether a finger is the main pointer */
export function isTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}
