// The screen that the canvas is on.

/** @returns {boolean} whether a finger is the main pointer */
export function isTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}

/**
 * The program sizes its canvas in the device's pixels. Where Chrome emulates a phone, it counts those of the real
 * screen, and Terra would be a third as wide. Call before the program starts.
 */
export function correctEmulatedPixels() {
  const NAME = "devicePixelContentBoxSize";
  const reported = Object.getOwnPropertyDescriptor(ResizeObserverEntry.prototype, NAME)?.get;
  if (!reported) return;
  /** @this {ResizeObserverEntry} */
  function get() {
    const sizes = reported?.call(this);
    const inlineSize = Math.round(this.contentRect.width * devicePixelRatio);
    const blockSize = Math.round(this.contentRect.height * devicePixelRatio);
    if (Math.abs(sizes[0].inlineSize - inlineSize) <= 1) return sizes;
    return [Object.setPrototypeOf({ inlineSize, blockSize }, ResizeObserverSize.prototype)];
  }
  Object.defineProperty(ResizeObserverEntry.prototype, NAME, { get });
}

/** The room that is left under the caret: the rest of its field, and a row of buttons. */
const ROOM_PIXELS = 96;

/**
 * Slides the canvas up while the on-screen keyboard would cover the caret. It keeps its size, since a new layout could
 * take the field away. The program types through a hidden input, which it adds to the stage and keeps at the caret.
 * @param {HTMLElement} stage
 */
export function keepCaretAboveKeyboard(stage) {
  const input = stage.querySelector("input");
  const view = visualViewport;
  if (!input || !view) return;
  Object.assign(input, { autocomplete: "off", spellcheck: false, ariaLabel: "Text" });
  // Seeds, rules and invented names are not words.
  input.setAttribute("autocorrect", "off");

  const slide = () => {
    const clear = view.offsetTop + view.height;
    const covered = stage.offsetTop + stage.offsetHeight - clear;
    const wanted = stage.offsetTop + input.offsetTop + Math.min(ROOM_PIXELS, view.height / 2) - clear;
    const lift = document.activeElement === input ? Math.max(0, Math.min(wanted, covered)) : 0;
    stage.style.translate = lift > 0 ? `0 ${-Math.round(lift)}px` : "";
  };
  view.addEventListener("resize", slide);
  view.addEventListener("scroll", slide);
  // A frame later, since the program lets go of the focus and takes it again at the end of a tap.
  input.addEventListener("blur", () => requestAnimationFrame(slide));
  input.addEventListener("focus", slide);
  new MutationObserver(slide).observe(input, { attributeFilter: ["style"] });
}
