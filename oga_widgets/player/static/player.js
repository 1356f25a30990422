// The player: it shows frames, and knows nothing of mathematics or of where the frames come from.
//
// This is its core. The other scripts add to its `actions` and `keys`, and hear these events with `on`:
//   news     the settings have changed; it brings their Goto
//   paint    a frame is shown
//   refresh  anything else may have changed
//   act      the user does something

const MARKUP = `
  <div class="oga-statement" role="group" aria-label="The problem" tabindex="0" hidden></div>
  <div class="oga-top">
    <span class="oga-scenes" role="group" aria-label="Scenes"></span>
    <span class="oga-look"></span><span class="oga-notice" role="status"></span>
  </div>
  <div class="oga-bar"><span class="oga-tools"></span></div>
  <div class="oga-listen" role="group" aria-label="Listen"></div>
  <div class="oga-screen">
    <svg class="oga-picture" role="img" viewBox="0 0 1080 450" aria-label="The picture is loading">
      <rect class="oga-spotlight" rx="8"/><g class="oga-layers"></g>
    </svg>
    <div class="oga-handles"></div>
  </div>
  <div class="oga-listing" role="code"></div>
  <div class="oga-phases"></div>
  <p class="oga-caption" aria-live="polite"><span></span> <strong class="oga-ending"></strong></p>`;

const PADDING = 24; // pixels of the player's width that the picture does not get

// Writing the same text again would make the browser lay out the page again.
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

class Player {
  actions = {};
  keys = {}; // the name of each key's action
  keyHandlers = [];
  timeline = new Timeline();
  #ending = new AbortController();
  #glides = false; // the next frame is to be reached by motion
  #followsEnd = false; // new settings are to be shown at their end too

  $ = (selector) => this.root.querySelector(selector);

  say = (text) => {
    this.takeFocusFrom(this.$(".oga-notice"));
    this.$(".oga-notice").textContent = text;
  };

  constructor(parent, source) {
    const root = Object.assign(document.createElement("div"), { className: "oga-player", tabIndex: 0, innerHTML: MARKUP });
    Object.assign(root, { role: "group", ariaLabel: "Player. The left and right arrow keys step through the run." });
    parent.append(root);
    this.root = root;
    this.source = source;
    this.gone = this.#ending.signal;
    this.picture = new Picture(this.$(".oga-picture"));
    this.feed = new Feed(source, this.timeline, this);
  }

  get run() { return this.feed.run; }
  get shown() { return this.picture.frame; }
  get place() { return { ...this.timeline.momentAt(this.timeline.here), byPhases: this.timeline.byPhases }; }
  get atEnd() { return this.feed.ended && this.timeline.here === this.timeline.last; }

  get isSettled() {
    const { feed } = this;
    return this.shown === feed.frameAt(this.timeline.here) && (feed.ended || feed.halted) && !feed.isDragging;
  }

  on(name, listener) {
    this.root.addEventListener(`oga-${name}`, ({ detail }) => listener(detail));
  }

  focus() {
    this.root.focus({ preventScroll: true });
  }

  // For a part that is about to vanish. The focus would fall to the page, and Space would scroll that.
  takeFocusFrom(element) {
    if (element.contains(document.activeElement)) this.focus();
  }

  act(name, how = {}) {
    if (!this.run) return;
    this.#tell("act", name);
    this.actions[name](how);
  }

  go(index, glides = false) {
    const { timeline, feed } = this;
    timeline.heading = index < timeline.here && index > 0 ? -1 : 1;
    timeline.wanted = Math.max(0, feed.ended ? Math.min(index, timeline.last) : index);
    this.#followsEnd = index > 0 && index >= (feed.ended ? timeline.last : END);
    this.#glides = glides;
    feed.inView = true;
    feed.hurry();
    this.refresh();
  }

  goTo(place, glides = false) {
    this.#aimAt(place);
    this.go(this.timeline.wanted, glides);
  }

  news() {
    const { run, timeline, feed } = this, { goto } = run;
    this.#glides = false;
    if (goto.step !== undefined) this.#aimAt(goto);
    else if (goto.stay) timeline.wanted = timeline.here;
    else if (run.waits && !feed.ended) this.#aimAt({ step: 0, phase: null });
    else if (this.#followsEnd) timeline.wanted = Infinity;
    if (!this.shown) this.$(".oga-picture").setAttribute("viewBox", `0 0 ${run.size.join(" ")}`); // it keeps its room
    Object.assign(this.$(".oga-statement"), { innerHTML: run.statement, hidden: !run.statement });
    this.root.dataset.name = run.name;
    this.root.classList.toggle("oga-figure", run.small);
    if (run.small) Object.assign(this.root, { tabIndex: -1, ariaLabel: "Figure" });
    this.say(goto.notice ?? "");
    this.#tell("news", goto);
    if (!goto.reveal) return;
    this.root.scrollIntoView({ block: "center" });
    this.focus();
  }

  // The frame that was wanted has come. If a scrub has moved on meanwhile, it shows how far that got.
  onTheWay(frame) {
    if (!this.feed.frameAt(this.timeline.here) && !this.#glides) this.#paint(frame);
  }

  refresh() {
    if (!this.run || this.gone.aborted) return;
    const wanted = this.feed.frameAt(this.timeline.here);
    if (wanted && wanted !== this.shown) this.#paint(wanted);
    this.#tell("refresh");
    this.root.dataset.moving = this.picture.isMoving;
    this.root.dataset.settled = this.isSettled && !this.picture.isMoving;
    this.feed.pull();
  }

  // Watch the place that the player has in the page.
  observe() {
    const { root, feed } = this;
    const resized = new ResizeObserver(() => {
      if (root.clientWidth) feed.width = root.clientWidth - PADDING;
      this.refresh();
    });
    const seen = new IntersectionObserver((entries) => {
      feed.inView = entries.at(-1).isIntersecting;
      this.refresh();
    }, { rootMargin: "300px" });
    for (const observer of [resized, seen]) {
      observer.observe(root);
      this.gone.addEventListener("abort", () => observer.disconnect());
    }
  }

  dispose() {
    this.#ending.abort();
    this.root.remove();
  }

  #aimAt(place) {
    this.timeline.aimAt(place);
    this.feed.halted = this.run.waits && !place.step;
    this.#followsEnd = place.step >= END;
  }

  #paint(frame) {
    const { timeline, picture, root, shown } = this;
    const isSameRun = shown?.generation === frame.generation;
    const isNeighbour = isSameRun && Math.abs(timeline.indexOf(frame) - timeline.indexOf(shown)) === 1;
    const moves = this.#glides && isNeighbour && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#glides = false;
    picture.show(frame, moves ? () => this.refresh() : null);
    picture.spotlight(this.run.phases[frame.phase]?.panel);
    this.$(".oga-picture").ariaLabel = frame.description;
    root.style.setProperty("--aspect", frame.backdrop.width / frame.backdrop.height);
    Object.assign(root.dataset, { generation: frame.generation, step: frame.step, phase: frame.phase ?? "" });
    root.dataset.frame = timeline.indexOf(frame);
    this.#tell("paint", frame);
  }

  #tell(name, detail) {
    this.root.dispatchEvent(new CustomEvent(`oga-${name}`, { detail }));
  }
}

// Each of `moreParts` adds something to the player. Returns the function that takes it all away again.
function createPlayer(parent, source, moreParts = []) {
  const player = new Player(parent, source);
  const { root, feed } = player;
  const parts = [
    addKeys, addTransport, addListing, addPlaying, addScenes, addHandles, addPicking, addUndoAndPin, addLink, addExport, addPresenting,
    addSound,
  ];
  for (const add of [...parts, ...moreParts]) add(player);

  root.addEventListener("click", (event) => {
    const control = event.target.closest("[data-do]");
    const keepsFocus = event.target.closest("[readonly], .oga-figure .oga-handle");
    if (event.detail && !keepsFocus) player.focus(); // after a mouse, the keys go on from here
    if (control) player.act(control.dataset.do, { value: control.value });
  });

  player.observe();
  const stopListening = source.listen((progress) => (feed.hear(progress), player.refresh()), player.say);
  player.gone.addEventListener("abort", stopListening);
  feed.command({ want: "progress" }).then(() => openLink(player)).then(() => (feed.start(), player.refresh()));
  return () => player.dispose();
}
