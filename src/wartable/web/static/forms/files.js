// Files that a person picks or drops.

import { ServerError } from "../api.js";

const LARGEST = 20_000_000;

/**
 * Its bytes go to the server as they are, in base 64, since only the server knows the formats and encodings.
 * @param {File} file
 * @returns {Promise<string>}
 */
export function encoded(file) {
  return new Promise((resolve, reject) => {
    if (file.size > LARGEST) return reject(new ServerError(`${file.name} is over 20 MB, which is too big.`, 413));
    if (file.size === 0) return reject(new ServerError(`${file.name} is empty.`, 400));
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^data:.*?base64,/, ""));
    reader.onerror = () => reject(new ServerError(`${file.name} cannot be read.`, 400));
    reader.readAsDataURL(file);
  });
}

/**
 * @param {HTMLElement} target
 * @param {(files: File[]) => void} take
 */
export function acceptDrops(target, take) {
  target.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  target.addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length) return;
    event.preventDefault();
    take(files);
  });
}
