// Files in, by picker, drop or paste, and out as downloads.

import { isTouchScreen } from "./screen.js";

/** The program has 4 GiB of memory at most, and needs room to unpack what it reads. */
const MAX_MEBIBYTES = 256;
/** Long enough for any browser to have started reading a download. */
const DOWNLOAD_MILLISECONDS = 60_000;

const picker = Object.assign(document.createElement("input"), { type: "file", hidden: true });

/**
 * @param {(name: string, bytes: Uint8Array) => void} opened
 * @param {(reason: string) => void} failed
 */
export function watchFiles(opened, failed) {
  /** @param {File | undefined} file */
  const open = (file) => {
    if (!file) return;
    if (file.size > MAX_MEBIBYTES * 2 ** 20) {
      failed(`cannot read ${file.name}: it is over the limit of ${MAX_MEBIBYTES} MiB in a browser`);
      return;
    }
    file.arrayBuffer().then(
      (bytes) => opened(file.name, new Uint8Array(bytes)),
      () => failed(`cannot read ${file.name}: it is a folder, or the browser may not read it`),
    );
  };
  document.body.append(picker);
  picker.addEventListener("change", () => {
    open(picker.files?.[0]);
    // So that picking the same file again is a change too.
    picker.value = "";
  });
  // In the capturing phase, since the canvas stops these events.
  addEventListener("drop", (event) => open(event.dataTransfer?.files[0]), true);
  addEventListener("paste", (event) => open(event.clipboardData?.files[0]), true);
}

/** @param {string} accept extensions, as in `.png,.jpg` */
export function pickFile(accept) {
  // Phones and tablets grey out every file whose extension they do not know, such as `.terra` and `.rle`.
  picker.accept = isTouchScreen() ? "" : accept;
  picker.click();
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}
