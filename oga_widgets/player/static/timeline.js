// The player's place in a run. Frames are numbered from 0, the start. When moving by phases, a step has several.

const END = 1e6; // a step past the end of any run

class Timeline {
  steps = 0; // of the run so far
  phases = 0; // in each step
  byPhases = false;
  wanted = 0; // the frame that was asked for; it may lie past the end
  heading = 1; // the direction of the last move

  get #parts() {
    return (this.byPhases && this.phases) || 1;
  }

  get last() {
    return this.steps * this.#parts;
  }

  get here() {
    return Math.min(this.wanted, this.last);
  }

  indexOf({ step, phase }) {
    const phasesLeft = phase === null || this.#parts === 1 ? 0 : this.#parts - 1 - phase;
    return Math.max(step * this.#parts - phasesLeft, 0);
  }

  momentAt(index) {
    if (this.#parts === 1 || index === 0) return { step: index, phase: null };
    return { step: Math.ceil(index / this.#parts), phase: (index - 1) % this.#parts };
  }

  aimAt({ step, phase, byPhases = phase !== null }) {
    this.byPhases = byPhases;
    this.wanted = this.indexOf({ step, phase });
  }

  // The frames that are likely to be wanted next. Until somebody moves they are few: most of a class is still reading.
  nearby() {
    const reach = (count, sign) => Array.from({ length: count }, (_, i) => this.here + sign * this.heading * (i + 1));
    return [...reach(this.here ? 8 : 2, 1), ...reach(3, -1)].filter((index) => index >= 0 && index <= this.last);
  }
}
