// One <svg> that shows frames. It has a <g> for each layer, and writes only those that change.

const SVG = "http://www.w3.org/2000/svg";

const layerOf = (frame, i) => frame.layers[i] ?? frame.backdrop.layers[i].svg;

class Picture {
  frame = null;
  #svg;
  #layers;
  #held = []; // the markup of each layer
  #endMotion = null;

  constructor(svg) {
    this.#svg = svg;
    this.#layers = svg.querySelector(".oga-layers");
  }

  get isMoving() {
    return Boolean(this.#endMotion);
  }

  // With `onRest`, it moves there if it can, and calls that once it has arrived.
  show(frame, onRest) {
    this.#endMotion?.();
    const from = this.frame;
    const isSameBackdrop = from?.backdrop.name === frame.backdrop.name;
    if (!isSameBackdrop) this.#arrange(frame.backdrop);
    const changes = this.#write(frame);
    this.frame = frame;
    if (onRest && isSameBackdrop) this.#move(new Motion(changes, from, frame), changes, onRest);
  }

  // A border around one panel, or none.
  spotlight(panel) {
    const border = this.#svg.querySelector(".oga-spotlight");
    const [x, y, width, height] = this.frame.backdrop.panels[panel]?.cell ?? [0, 0, 4, 4];
    const sides = { x: x + 2, y: y + 2, width: width - 4, height: height - 4 };
    for (const [name, value] of Object.entries(sides)) border.setAttribute(name, value);
  }

  // Where a pointer is, in the picture's own pixels.
  pointOf({ clientX, clientY }) {
    const box = this.#svg.getBoundingClientRect();
    const scale = this.frame.backdrop.width / box.width;
    return [(clientX - box.left) * scale, (clientY - box.top) * scale];
  }

  // Put an HTML element over a point of the picture, or over a rectangle.
  lay(element, [x, y, width, height]) {
    const across = (pixels) => (pixels === undefined ? "" : `${(100 * pixels) / this.frame.backdrop.width}%`);
    const down = (pixels) => (pixels === undefined ? "" : `${(100 * pixels) / this.frame.backdrop.height}%`);
    Object.assign(element.style, { left: across(x), top: down(y), width: across(width), height: down(height) });
  }

  #arrange({ width, height, layers }) {
    this.#svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    const groups = this.#layers.children;
    while (groups.length > layers.length) this.#layers.lastChild.remove();
    while (groups.length < layers.length) this.#layers.append(document.createElementNS(SVG, "g"));
    this.#held.length = layers.length;
    layers.forEach(({ panel }, i) => groups[i].dataset.panel === panel || (groups[i].dataset.panel = panel));
  }

  #write(frame) {
    const changes = [];
    [...this.#layers.children].forEach((element, i) => {
      const markup = layerOf(frame, i);
      if (markup === this.#held[i]) return;
      const old = document.createElementNS(SVG, "g");
      old.dataset.panel = element.dataset.panel;
      old.append(...element.childNodes);
      element.innerHTML = this.#held[i] = markup; // plots/svg.py has escaped all text
      changes.push({ layer: frame.backdrop.layers[i], element, old, markup });
    });
    return changes;
  }

  #move(motion, changes, onRest) {
    if (motion.isEmpty) return;
    const start = performance.now();
    let request;
    const advance = (now) => {
      if (now - start >= motion.duration) return this.#endMotion(), onRest();
      motion.at(now - start);
      request = requestAnimationFrame(advance);
    };
    this.#endMotion = () => {
      cancelAnimationFrame(request);
      motion.clear();
      for (const { element, markup } of changes) {
        element.innerHTML = markup;
        element.removeAttribute("style");
      }
      this.#endMotion = null;
    };
    advance(start);
  }
}
