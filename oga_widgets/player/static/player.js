// The player: it shows frames, and knows nothing of mathematics or of where the frames come from.
//
// A source has two functions:
//   ask(request)      resolves to {progress, about?, file?, error?, …}. The requests are listed in player.py.
//   listen(hear, say) passes on progress that nobody asked for, and notices. It returns how to stop.
// Progress is what DemoState.progress gives. While its `ending` is null, more work gives more `marks`.

const AHEAD = 8, BEHIND = 3; // frames fetched and decoded before they are wanted
const REPAINT = 600, WATCHING = 120; // milliseconds between pictures of a growing run; less if its end is followed

const ICONS = {
  reset: "M4 3h2v12H4zM15 3v12L7 9z",
  back: "M11.5 2.5 13 4 8 9l5 5-1.5 1.5L5 9z",
  play: "M5 2.5v13L15.5 9z",
  pause: "M4 3h3.6v12H4zM10.4 3H14v12h-3.6z",
  next: "M6.5 2.5 5 4l5 5-5 5 1.5 1.5L13 9z",
};
const icon = (name) => `<svg viewBox="0 0 18 18" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;
const button = (name, label, key) =>
  `<button type="button" data-do="${name}" aria-label="${label}" title="${label} (${key})">${icon(name)}</button>`;

const MARKUP = `
  <div class="oga-top">
    <span class="oga-scenes" role="group" aria-label="Scenes"></span>
    <span class="oga-look"></span><span class="oga-notice" role="status"></span>
  </div>
  <div class="oga-transport">
    ${button("reset", "Reset", "Home")}${button("back", "Back", "←")}
    ${button("play", "Play", "Space")}${button("next", "Forward", "→")}
    <input type="range" min="0" max="0" value="0" aria-label="Position in the run">
    <span class="oga-count">Loading…</span>
    <button type="button" class="oga-work" data-do="work" hidden></button>
    <span class="oga-pace" role="group" aria-label="Pace" hidden>
      <button type="button" data-do="steps" title="Move by whole steps (P)">Whole steps</button>
      <button type="button" data-do="phases" title="Move through the phases of each step (P)">Phases</button>
    </span>
    <span class="oga-tools"></span>
  </div>
  <div class="oga-screen"><canvas role="img" width="1080" height="450" aria-label="The picture is loading"></canvas></div>
  <div class="oga-phases"></div>
  <p class="oga-caption" aria-live="polite"><span></span> <strong class="oga-ending"></strong></p>`;

const KEYS = { ArrowRight: "next", ArrowLeft: "back", Home: "reset", End: "end", " ": "play", p: "pace" };

function createPlayer(parent, source) {
  const root = Object.assign(document.createElement("div"), { className: "oga-player", tabIndex: 0, innerHTML: MARKUP });
  root.setAttribute("role", "group");
  root.setAttribute("aria-label", "Player. The left and right arrow keys step through the run.");
  root.dataset.lmSuppressShortcuts = "true"; // JupyterLab leaves the keys alone
  parent.append(root);
  const $ = (selector) => root.querySelector(selector);
  const canvas = $("canvas"), slider = $("input"), frames = new Frames(), gone = new AbortController();

  let run = { generation: -1, steps: 0, marks: [0], ending: null, phases: [], scenes: [] };
  let halted = false; // the work waits for a press of its button
  let slow = false; // moving by phases
  let target = 0; // the frame asked for; Infinity follows the end of the run
  let heading = 1; // the direction of the last move
  let view = null, visible = false, busy = true, failed = false, timer = null;
  let shown = null, painting = null, paintedAt = 0;

  // Frames are numbered from 0, the start. When moving by phases, each of the first `split` steps has several.
  const parts = () => (slow && run.phases.length) || 1;
  const split = () => run.phased ?? Infinity;
  const indexOf = (step, phase = null) =>
    step + Math.min(step, split()) * (parts() - 1) - (phase !== null && step <= split() ? parts() - 1 - phase : 0);
  const last = () => indexOf(run.steps);
  const here = () => Math.min(target, last());
  function moment(index) {
    if (parts() === 1 || index === 0) return { step: index, phase: null };
    if (index > split() * parts()) return { step: index - split() * (parts() - 1), phase: null };
    return { step: Math.ceil(index / parts()), phase: (index - 1) % parts() };
  }
  const key = (index) => JSON.stringify([run.generation, run.steps, !run.ending, view, slow, index]);
  const tell = (name, detail) => root.dispatchEvent(new CustomEvent(`oga-${name}`, { detail }));

  function hear(news) {
    const before = run, progress = { ...news, steps: news.marks.length - 1 };
    const newer = progress.generation > before.generation, atEnd = before.ending && target > 0 && target >= last();
    if (!newer && (progress.generation < before.generation || progress.steps < before.steps)) return;
    if (newer || progress.steps > before.steps || progress.ending !== before.ending) frames.clear();
    run = progress;
    if (!newer) return;
    [failed, paintedAt] = [false, 0];
    if (JSON.stringify(run.phases) !== JSON.stringify(before.phases)) listPhases();
    if (run.goto.stay) target = Math.min(target, last());
    else if ("step" in run.goto) aimAt(run.goto);
    else if (run.waits && !run.ending) aimAt({ step: 0, phase: null });
    else if (atEnd) target = Infinity;
    say("");
    tell("film", run.goto);
  }

  function aimAt({ step, phase, byPhases = phase !== null }) {
    pause();
    slow = byPhases;
    target = Math.max(indexOf(step, phase), 0);
    halted = run.waits && !step;
  }

  // One request at a time: the frame that is wanted, then the rest of the work, then the frames nearby.
  function nextRequest() {
    const due = run.ending || halted || performance.now() - paintedAt > (run.waits ? WATCHING : REPAINT);
    if (due && !frames.has(key(here()))) return { want: "frame", index: here() };
    if (!run.ending && !halted) return { want: "work" };
    const index = nearby().find((index) => !frames.has(key(index)));
    return index === undefined ? null : { want: "frame", index };
  }

  // Until somebody moves, few frames are fetched: most of a class is still reading.
  function nearby() {
    const reach = (count, sign) => Array.from({ length: count }, (_, i) => here() + sign * heading * (i + 1));
    return [...reach(here() ? AHEAD : 2, 1), ...reach(BEHIND, -1)].filter((index) => index >= 0 && index <= last());
  }

  async function pull() {
    const request = view && (visible || timer) && !busy && !failed && nextRequest();
    if (!request) return;
    busy = true;
    const { want, index = 0 } = request, name = key(index), wanted = index === here();
    const place = { name, index, ...moment(index), generation: run.generation };
    const reply = await source.ask({ want, ...moment(index), ...view, generation: run.generation });
    busy = false;
    hear(reply.progress);
    if (reply.error) (pause(), say(reply.error), (failed = true));
    if (reply.file && name === key(index)) {
      frames.keep({ ...place, ...reply.about, file: reply.file, bytes: reply.file.size ?? 1e5 });
      if (wanted && !frames.has(key(here()))) paint(frames.get(name)); // a scrub has moved on; show how far it got
    }
    refresh();
  }

  async function command(request) {
    const reply = await source.ask(request);
    hear(reply.progress);
    if (reply.error) say(reply.error);
    refresh();
    return reply;
  }

  function say(text) {
    $(".oga-notice").textContent = text;
  }

  async function paint(frame) {
    if (frame === painting) return;
    [painting, paintedAt] = [frame, performance.now()];
    const bitmap = frame.bitmap ?? (await frames.decode(frame));
    if (frame !== painting) return;
    if (canvas.width !== bitmap.width || canvas.height !== bitmap.height) {
      Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
      root.style.setProperty("--aspect", bitmap.width / bitmap.height);
    }
    canvas.getContext("2d").drawImage(bitmap, 0, 0);
    shown = frame;
    label(frame);
  }

  // Words change only with the picture, so the two never disagree.
  function label(frame) {
    const ended = run.ending && frame.generation === run.generation && frame.index === last();
    canvas.setAttribute("aria-label", frame.description);
    $(".oga-caption span").textContent = frame.caption;
    $(".oga-ending").textContent = ended ? run.ending : "";
    [...$(".oga-phases").children].forEach((chip, i) => chip.setAttribute("aria-pressed", i === frame.phase));
    count();
    Object.assign(root.dataset, { generation: frame.generation, step: frame.step, phase: frame.phase ?? "" });
    root.dataset.frame = frame.index;
    tell("paint");
  }

  function count() {
    root.dataset.settled = shown?.name === key(here()) && Boolean(run.ending || halted);
    if (shown?.generation !== run.generation) return;
    const total = run.ending ? ` of ${run.marks.at(-1)}` : run.steps ? ` of ${run.marks.at(-1)} so far` : "";
    $(".oga-count").textContent = `${run.unit} ${run.marks[shown.step]}${total}`;
    slider.setAttribute("aria-valuetext", $(".oga-count").textContent);
  }

  function listPhases() {
    $(".oga-pace").hidden = !run.phases.length;
    $(".oga-phases").innerHTML = run.phases
      .map(({ name, formula }, i) =>
        `<button type="button" data-do="phase" value="${i}"><small>${i + 1} ${name}</small><span>${formula}</span></button>`)
      .join("");
  }

  function refresh() {
    Object.assign(slider, { max: last(), value: here() });
    const dimmed = { reset: here() === 0, back: here() === 0, next: here() === last() && !!run.ending };
    for (const [name, dim] of Object.entries(dimmed)) $(`[data-do=${name}]`).setAttribute("aria-disabled", dim);
    $("[data-do=steps]").setAttribute("aria-pressed", !slow);
    $("[data-do=phases]").setAttribute("aria-pressed", slow);
    const work = halted ? (run.steps ? "Continue" : "Start") : "Stop";
    Object.assign($(".oga-work"), { hidden: !!run.ending || !run.waits, textContent: work });
    count();
    if (frames.has(key(here()))) paint(frames.get(key(here())));
    frames.decodeOnly([painting, ...[here(), ...nearby()].map((index) => frames.get(key(index)))].filter(Boolean));
    pull();
  }

  function go(index) {
    heading = index < here() && index > 0 ? -1 : 1;
    target = Math.max(0, run.ending ? Math.min(index, last()) : index);
    [paintedAt, failed, visible] = [0, false, true];
    refresh();
  }

  function goTo(step, phase, byPhases) {
    aimAt({ step, phase, byPhases });
    go(target);
  }

  function showPlaying(playing) {
    const name = playing ? "Pause" : "Play", control = $("[data-do=play]");
    Object.assign(control, { innerHTML: icon(name.toLowerCase()), title: `${name} (Space)`, ariaLabel: name });
    $(".oga-caption").ariaLive = playing ? "off" : "polite";
  }

  function pause() {
    if (!timer) return;
    clearTimeout(timer);
    timer = null;
    showPlaying(false);
  }

  function tick() {
    if (shown?.index === here() && here() < last()) go(here() + 1);
    if (run.ending && here() === last()) return pause();
    timer = setTimeout(tick, parts() > 1 ? 2200 : Math.min(1100, Math.max(100, 12000 / (run.steps || 1))));
  }

  function play() {
    halted = false;
    const again = run.ending && here() === last();
    go(again ? 0 : here());
    timer = setTimeout(tick, again ? 700 : 0);
    showPlaying(true);
  }

  const setPace = (byPhases) => slow === byPhases || !run.phases.length || goTo(moment(here()).step, null, byPhases);
  const actions = {
    reset: () => go(0),
    back: () => go(here() - 1),
    next: () => (halted && !run.ending && here() === last() ? actions.work() : go(here() + 1)),
    end: () => go(Infinity),
    work: () => ((halted = !halted), go(halted ? here() : Infinity)),
    steps: () => setPace(false),
    phases: () => setPace(true),
    pace: () => setPace(!slow),
    phase: (i) => goTo(Math.min(Math.max(moment(here()).step, 1), split()), Number(i)),
  };
  const keys = { ...KEYS };

  function act(name, value) {
    const playing = timer;
    pause();
    if (name !== "play") actions[name](value);
    else if (!playing) play();
  }

  function onKey(event) {
    const name = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    const taken = event.target.closest(event.key === " " ? "button, summary, [readonly]" : "[readonly]");
    if (!name || taken || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    act(name);
  }

  // While nothing has the focus, the arrow keys go to the player that fills most of the window.
  function onStrayKey(event) {
    if (event.target !== document.body || !["ArrowLeft", "ArrowRight"].includes(event.key)) return;
    const inView = (player) => {
      const { top, bottom } = player.getBoundingClientRect();
      return Math.min(bottom, innerHeight) - Math.max(top, 0);
    };
    const most = Math.max(...[...document.querySelectorAll(".oga-player")].map(inView));
    if (most > 0 && inView(root) === most) onKey(event);
  }

  // What the other scripts build on. They add to `actions` and `keys`, and hear "film" and "paint" with `on`.
  const player = {
    root, $, source, actions, keys, command, say, goTo, gone: gone.signal,
    on: (name, listener) => root.addEventListener(`oga-${name}`, ({ detail }) => listener(detail)),
    get run() { return run; },
    get shown() { return shown; },
    get place() { return { ...moment(here()), byPhases: slow }; },
    get atEnd() { return Boolean(run.ending) && here() === last(); },
  };
  addPicking(player);
  addTools(player);
  const openLink = addLink(player);

  root.addEventListener("keydown", onKey);
  document.addEventListener("keydown", onStrayKey, { signal: gone.signal });
  slider.addEventListener("input", () => (pause(), go(slider.valueAsNumber)));
  root.addEventListener("click", (event) => {
    const control = event.target.closest("[data-do]");
    // After a mouse click, the keys carry on from there.
    if (event.detail && !event.target.closest("[readonly]")) root.focus({ preventScroll: true });
    if (control) act(control.dataset.do, control.value);
  });

  const resized = new ResizeObserver(() => {
    if (!canvas.clientWidth) return;
    view = { width: canvas.clientWidth, density: devicePixelRatio };
    refresh();
  });
  resized.observe(canvas);
  const seen = (entries) => ((visible = entries.at(-1).isIntersecting), pull());
  const watched = new IntersectionObserver(seen, { rootMargin: "300px" });
  watched.observe(root);
  const stopListening = source.listen((progress) => (hear(progress), refresh()), say);
  command({ want: "progress" }).then(openLink).then(() => ((busy = false), refresh()));

  return function dispose() {
    pause();
    failed = true;
    stopListening();
    resized.disconnect();
    watched.disconnect();
    gone.abort();
    root.remove();
  };
}
