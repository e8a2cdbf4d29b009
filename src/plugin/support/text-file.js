// Reads the Markdown files that go to the model.
import { closeSync, constants, openSync, readSync } from "node:fs";

const MAX_FILE_BYTES = 256 * 1024;

// One byte more than the limit shows that a file is too large without asking for its size.
const buffer = Buffer.allocUnsafe(MAX_FILE_BYTES + 1);

/**
 * @param {string} path
 * @returns {string} without a BOM, and with `\n` line ends
 * @throws if it is unreadable, too large or not text
 */
export function readText(path) {
  // Opening a FIFO would otherwise wait for a writer.
  const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  let size = 0;
  try {
    let read;
    do {
      read = readSync(file, buffer, size, buffer.length - size, null);
      size += read;
    } while (read > 0 && size < buffer.length);
  } finally {
    closeSync(file);
  }
  if (size > MAX_FILE_BYTES) throw new Error(`it is larger than ${MAX_FILE_BYTES / 1024} KiB`);
  const text = decode(size);
  if (text.includes("\0")) throw new Error("it is not text");
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/**
 * @param {number} size
 * @returns {string}
 */
function decode(size) {
  const mark = size >= 2 ? buffer.readUInt16BE() : 0;
  if (mark === 0xfeff) buffer.subarray(0, size - (size % 2)).swap16();
  const text = buffer.toString(mark === 0xfeff || mark === 0xfffe ? "utf16le" : "utf8", 0, size);
  return text.startsWith("\ufeff") ? text.slice(1) : text;
}
