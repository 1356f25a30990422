// The frames that a player holds. A decoded frame can be painted within the key's own event, but is 30 times
// larger than its file, so only those near the present one are kept decoded.

const MOST_BYTES = 40e6;

class Frames extends Map {
  #bytes = 0;
  #decoded = new Set();

  keep(frame) {
    this.set(frame.name, frame);
    this.#bytes += frame.bytes;
    for (const [name, oldest] of this) {
      if (this.#bytes <= MOST_BYTES) break;
      this.delete(name);
      this.#bytes -= oldest.bytes;
    }
  }

  clear() {
    super.clear();
    this.#bytes = 0;
  }

  decode(frame) {
    this.#decoded.add(frame);
    return (frame.decoding ??= createImageBitmap(frame.file).then((bitmap) => (frame.bitmap = bitmap)));
  }

  decodeOnly(wanted) {
    for (const frame of this.#decoded) {
      if (wanted.includes(frame) || !frame.bitmap) continue;
      frame.bitmap.close();
      frame.bitmap = frame.decoding = null;
      this.#decoded.delete(frame);
    }
    wanted.forEach((frame) => this.decode(frame));
  }
}
