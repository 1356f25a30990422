// The way from one frame to its neighbour, for all panels. plots/motion.py says which layers slide, and which fade.
//
// Whatever slides does so at the coarser of its panel's two scales: a panel zooms out before the move, or in after it.
// The ticks zoom with the curves, so they are true all the way.

const MOVING = 250, ZOOMING = 130; // milliseconds
const ROUNDING = 0.06; // pixels
const PAIR = /(-?[\d.]+) (-?[\d.]+)/g;

const between = (from, to, share) => from + (to - from) * share;
const eased = (share) => (share <= 0 ? 0 : share >= 1 ? 1 : share * share * (3 - 2 * share));

// The parts of a layer that have a place. Each gives its points, and can be put at others.
function placedParts(layer) {
  return [...layer.querySelectorAll("path:not([id]), use, text")].map((element) => {
    if (element.tagName !== "path") {
      const put = ([[x, y]]) => (element.setAttribute("x", x), element.setAttribute("y", y));
      return { points: [[Number(element.getAttribute("x")), Number(element.getAttribute("y"))]], put };
    }
    const outline = element.getAttribute("d");
    function put(points) {
      let i = 0;
      element.setAttribute("d", outline.replace(PAIR, () => `${points[i][0].toFixed(1)} ${points[i++][1].toFixed(1)}`));
    }
    return { points: [...outline.matchAll(PAIR)].map(([, x, y]) => [Number(x), Number(y)]), put };
  });
}

// A scale is [the height of zero, the pixels to one unit]. Without one, heights stay pixels.
// Heights come rounded. What is at zero must be exactly there, or a zoom would magnify the rounding.
const toValue = (y, [zero, unit] = [0, -1]) => (Math.abs(zero - y) <= ROUNDING ? 0 : (zero - y) / unit);
const toHeight = (value, [zero, unit] = [0, -1]) => zero - value * unit;

class Motion {
  #moves = []; // functions of the time
  #leaving = []; // elements that fade out
  #zooms = new Map(); // by panel: the scales before and after, and when the zoom starts
  #moveStart = 0;
  duration = MOVING;

  // `changes` has, for each layer that differs: its description, its element, and an element with what it held.
  constructor(changes, from, to) {
    this.#planZooms(changes, from.scales, to.scales);
    for (const { layer, element, old } of changes) {
      const zoom = layer.zooms ? this.#zooms.get(layer.panel) : undefined;
      const rescaled = layer.zooms && String(from.scales[layer.panel]) !== String(to.scales[layer.panel]);
      if (rescaled && !zoom) continue; // nothing slides in this panel, so it changes at once, ticks and all
      if (layer.motion === "fade") this.#fade(element, old, zoom);
      else if (layer.motion === "slide" || zoom) this.#slide(element, layer.motion === "slide" ? old : null, zoom);
    }
  }

  get isEmpty() {
    return !this.#moves.length;
  }

  at(time) {
    for (const move of this.#moves) move(time);
  }

  clear() {
    for (const element of this.#leaving) element.remove();
  }

  #planZooms(changes, before, after) {
    const sliding = new Set(changes.filter(({ layer }) => layer.motion === "slide").map(({ layer }) => layer.panel));
    const panels = [...sliding].filter((panel) => before[panel] && before[panel][1] !== after[panel][1]);
    const zoomsIn = (panel) => after[panel][1] > before[panel][1];
    if (!panels.every(zoomsIn)) this.#moveStart = ZOOMING;
    this.duration = this.#moveStart + MOVING + (panels.some(zoomsIn) ? ZOOMING : 0);
    for (const panel of panels) {
      const start = zoomsIn(panel) ? this.#moveStart + MOVING : 0;
      this.#zooms.set(panel, { before: before[panel], after: after[panel], start });
    }
  }

  #moved(time) {
    return eased((time - this.#moveStart) / MOVING);
  }

  #zoomed(time, zoom) {
    return eased((time - zoom.start) / ZOOMING);
  }

  #scaleAt(time, zoom) {
    const [[zero, unit], [newZero, newUnit]] = [zoom.before, zoom.after];
    const share = this.#zoomed(time, zoom);
    return [between(zero, newZero, share), unit * (newUnit / unit) ** share];
  }

  // A part with no counterpart in `old` is in its new place from the start, and only zooms.
  #slide(element, old, zoom, ownScale = zoom?.after) {
    const sources = old ? placedParts(old) : [];
    const parts = placedParts(element);
    parts.forEach(({ points, put }, i) => {
      const ends = points.map(([x, y]) => [x, toValue(y, ownScale)]);
      const matches = sources.length === parts.length && sources[i].points.length === points.length;
      const starts = matches ? sources[i].points.map(([x, y]) => [x, toValue(y, zoom?.before)]) : ends;
      this.#moves.push((time) => {
        const share = this.#moved(time);
        const scale = zoom && this.#scaleAt(time, zoom);
        const place = ([x, value], j) => [between(x, ends[j][0], share), toHeight(between(value, ends[j][1], share), scale)];
        put(starts.map(place));
      });
    });
  }

  #fade(element, old, zoom) {
    element.before(old);
    this.#leaving.push(old);
    if (zoom) {
      this.#slide(old, null, zoom, zoom.before);
      this.#slide(element, null, zoom);
    }
    this.#moves.push((time) => {
      const share = zoom ? this.#zoomed(time, zoom) : this.#moved(time);
      old.style.opacity = 1 - share;
      element.style.opacity = zoom ? share ** 3 : share; // new ticks start out crowded
    });
  }
}
