// Gets a player its frames, and pulls the work that they need, one request at a time.
//
// A source has two functions, and speaks the messages of messages.py:
//   ask(request)      resolves to the reply.
//   listen(hear, say) passes on progress that nobody asked for, and notices. It returns how to stop.

const MOST_FRAMES = 400; // that are kept
const REPAINT = 600, WATCHING = 120; // milliseconds between pictures of a growing run; less if its end is followed
const RESTING = 150; // milliseconds after a change of settings before frames are fetched ahead: more changes may follow

class Feed {
  run = null; // the latest Progress
  width = 0; // of the place for the picture
  inView = false;
  halted = false; // long work waits for a press of its button
  failed = false;

  #source;
  #timeline;
  #player;
  #frames = new Map();
  #backdrop = null;
  #isRunning = false;
  #asked = null; // the request that is under way
  #drags = []; // those that wait their turn, one for each gesture
  #dueAt = 0;
  #restsUntil = 0;

  // `player` is told of `news` and of frames `onTheWay`, gets notices to `say`, and is asked to `refresh`.
  constructor(source, timeline, player) {
    this.#source = source;
    this.#timeline = timeline;
    this.#player = player;
  }

  get ended() {
    return this.run.ending !== null;
  }

  start() {
    this.#isRunning = true;
  }

  frameAt(index) {
    return this.#frames.get(this.#key(this.#timeline.momentAt(index)));
  }

  hurry() {
    this.#dueAt = this.#restsUntil = 0;
    this.failed = false;
  }

  hear(progress) {
    const before = this.run;
    const isNew = !before || progress.generation > before.generation;
    if (!isNew && (progress.generation < before.generation || progress.marks.length < before.marks.length)) return;
    if (isNew || progress.marks.length > before.marks.length || progress.ending !== before.ending) this.#frames.clear();
    this.run = progress;
    this.#timeline.steps = progress.marks.length - 1;
    this.#timeline.phases = progress.phases.length;
    if (!isNew) return;
    this.hurry();
    if (!progress.waits) this.halted = false;
    if (before) this.#restsUntil = performance.now() + RESTING;
    this.#player.news();
  }

  // A request that does not wait its turn.
  async command(request) {
    const reply = await this.#source.ask(request);
    this.hear(reply.progress);
    if (reply.error) this.#player.say(reply.error);
    this.#player.refresh();
    return reply;
  }

  // While a request is under way the hand's path grows, so a fast hand builds no queue and loses no stroke.
  // Its points are in the picture that was made for `width`.
  drag({ handle, gesture, width, from, to }) {
    const last = this.#drags.at(-1);
    if (last?.gesture !== gesture || last.width !== width) this.#drags.push({ handle, gesture, width, path: [from] });
    this.#drags.at(-1).path.push(to);
    this.failed = false;
    this.#player.refresh();
  }

  get isDragging() {
    return this.#drags.length > 0 || this.#asked?.want === "drag";
  }

  async pull() {
    if (!this.#isRunning || this.#player.gone.aborted || !this.width || this.#asked || this.failed) return;
    const request = this.#nextRequest();
    if (!request) return;
    const { generation } = this.run;
    const wasMissing = !this.frameAt(this.#timeline.here); // otherwise this request only looks ahead
    this.#asked = request;
    const reply = await this.#source.ask(request);
    this.#asked = null;
    this.hear(reply.progress);
    if (reply.error) {
      this.failed = request.want !== "drag";
      this.#player.say(reply.error);
    }
    const frame = reply.frame && this.#keep(reply, request);
    if (frame && wasMissing && frame.generation === generation) this.#player.onTheWay(frame);
    this.#player.refresh();
  }

  // First the hand, then the frame that is wanted, then the rest of the work, then the frames nearby.
  #nextRequest() {
    const timeline = this.#timeline;
    const wanted = this.#about(Math.min(timeline.wanted, END));
    if (this.#drags.length) return { ...wanted, ...this.#drags.shift(), want: "drag" };
    const working = !this.ended && !this.halted;
    const due = !working || performance.now() >= this.#dueAt;
    if (this.inView && due && !this.frameAt(timeline.here)) return wanted;
    if (working && this.#backdrop) return { want: "work" }; // once seen, it goes on out of view
    const index = this.inView ? timeline.nearby().find((index) => !this.frameAt(index)) : undefined;
    if (index === undefined) return null;
    const rest = this.#restsUntil - performance.now();
    if (rest <= 0) return this.#about(index);
    setTimeout(() => this.pull(), rest);
    return null;
  }

  #about(index) {
    return { want: "frame", ...this.#timeline.momentAt(index), width: this.width, backdrop: this.#backdrop?.name };
  }

  // Gives the whole frame, or null if the run or the width has changed since it was asked for.
  #keep({ frame, backdrop, progress }, { width }) {
    this.#backdrop = backdrop ?? this.#backdrop;
    const isCurrent = progress.generation === this.run.generation && progress.marks.length === this.run.marks.length;
    if (!isCurrent || width !== this.width) return null;
    const whole = { ...frame, backdrop: this.#backdrop, generation: progress.generation, width };
    this.#frames.set(this.#key(frame), whole);
    if (this.#frames.size > MOST_FRAMES) this.#frames.delete(this.#frames.keys().next().value);
    this.#dueAt = performance.now() + (this.run.waits ? WATCHING : REPAINT);
    return whole;
  }

  #key({ step, phase }) {
    return `${this.width} ${step} ${phase}`;
  }
}
