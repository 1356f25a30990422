// The player: it shows frames, and knows nothing of mathematics or of where the frames come from.
// This is a plain script, with no imports, so that a page opened from a file can use it too.
//
// A source has two functions:
//   ask(request)     resolves to {progress, about?, image?, error?}. A request wants "progress", "work" or a "frame".
//   listen(callback) passes on progress that nobody asked for, as when a setting changes; it returns how to stop.
// Progress is {generation, marks, unit, ending, waits, phases}. While `ending` is null, more work gives more marks.

const AHEAD = 8, BEHIND = 3; // frames fetched and decoded before they are wanted
const MOST_BYTES = 40e6; // of frames kept
const REPAINT = 600; // milliseconds between pictures of a run that is still being worked out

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
  <div class="oga-transport">
    ${button("reset", "Reset", "Home")}${button("back", "Back", "←")}
    ${button("play", "Play", "Space")}${button("next", "Forward", "→")}
    <input type="range" min="0" max="0" value="0" aria-label="Position in the run">
    <span class="oga-count">Loading…</span>
    <button type="button" class="oga-work" data-do="work" hidden></button>
    <span class="oga-pace" role="group" aria-label="Pace">
      <button type="button" data-do="steps" title="Move by whole steps (P)">Whole steps</button>
      <button type="button" data-do="phases" title="Move through the phases of each step (P)">Phases</button>
    </span>
  </div>
  <canvas role="img" width="1080" height="450" aria-label="The picture is loading"></canvas>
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
  const canvas = $("canvas"), slider = $("input");

  let run = { generation: -1, steps: 0, marks: [0], ending: null, phases: [] };
  let halted = false; // the work waits for a press of its button
  let slow = false; // moving by phases
  let target = 0; // the frame asked for; Infinity follows the end of the run
  let heading = 1; // the direction of the last move
  let view = null, visible = false, busy = false, failed = false, timer = null;
  let shown = null, painting = null, paintedAt = 0, bytes = 0;
  const frames = new Map(), decoded = new Set();

  // A frame's index counts whole steps or phases. Frame 0 is the start in both.
  const perStep = () => (slow && run.phases.length) || 1;
  const last = () => run.steps * perStep();
  const here = () => Math.min(target, last());
  const moment = (index) => ({
    step: Math.ceil(index / perStep()),
    phase: index > 0 && perStep() > 1 ? (index - 1) % perStep() : null,
  });
  const key = (index) => JSON.stringify([run.generation, run.steps, !run.ending, view, slow, index]);

  function hear(news) {
    const progress = { ...news, steps: news.marks.length - 1 };
    const newer = progress.generation > run.generation;
    if (!newer && (progress.generation < run.generation || progress.steps < run.steps)) return;
    if (newer || progress.steps > run.steps || progress.ending !== run.ending) (frames.clear(), (bytes = 0));
    if (newer) {
      if (run.ending && target > 0 && target >= last()) target = Infinity;
      [failed, paintedAt, halted] = [false, 0, progress.waits];
      if (halted) target = 0;
      if (JSON.stringify(progress.phases) !== JSON.stringify(run.phases)) listPhases(progress.phases);
    }
    run = progress;
  }

  // One request at a time: the frame that is wanted, then the rest of the work, then the frames nearby.
  function nextRequest() {
    if (run.generation < 0) return { want: "progress" };
    const due = run.ending || halted || performance.now() - paintedAt > REPAINT;
    if (due && !frames.has(key(here()))) return { want: "frame", index: here() };
    if (!run.ending && !halted) return { want: "work" };
    const index = nearby().find((index) => !frames.has(key(index)));
    return visible && index !== undefined ? { want: "frame", index } : null;
  }

  function nearby() {
    const reach = (count, sign) => Array.from({ length: count }, (_, i) => here() + sign * heading * (i + 1));
    return [...reach(AHEAD, 1), ...reach(BEHIND, -1)].filter((index) => index >= 0 && index <= last());
  }

  // A decoded frame can be painted within the key's own event, but is 30 times larger: only a few are kept so.
  function decode(frame) {
    decoded.add(frame);
    return (frame.decoding ??= createImageBitmap(frame.image).then((bitmap) => (frame.bitmap = bitmap)));
  }

  function decodeNearby() {
    const near = [here(), ...nearby()].map((index) => frames.get(key(index))).filter(Boolean);
    for (const frame of decoded) {
      if (near.includes(frame) || frame === painting || !frame.bitmap) continue;
      frame.bitmap.close();
      frame.bitmap = frame.decoding = null;
      decoded.delete(frame);
    }
    near.forEach(decode);
  }

  async function pull() {
    const request = view && !busy && !failed && nextRequest();
    if (!request) return;
    busy = true;
    const { want, index = 0 } = request, name = key(index), wanted = index === here();
    const place = { name, index, ...moment(index), generation: run.generation };
    const reply = await source.ask({ want, ...moment(index), ...view, generation: run.generation });
    busy = false;
    hear(reply.progress);
    if (reply.error) fail(reply.error);
    if (reply.image && name === key(index)) {
      keep({ ...place, ...reply.about, image: reply.image });
      if (wanted && !frames.has(key(here()))) paint(frames.get(name)); // a scrub has moved on; show how far it got
    }
    refresh();
  }

  function keep(frame) {
    frames.set(frame.name, frame);
    bytes += frame.image.size;
    for (const [name, oldest] of frames) {
      if (bytes <= MOST_BYTES) break;
      frames.delete(name);
      bytes -= oldest.image.size;
    }
  }

  function fail(message) {
    failed = true;
    pause();
    $(".oga-ending").textContent = message;
  }

  async function paint(frame) {
    if (frame === painting) return;
    [painting, paintedAt] = [frame, performance.now()];
    const bitmap = frame.bitmap ?? (await decode(frame));
    if (frame !== painting) return;
    if (canvas.width !== bitmap.width || canvas.height !== bitmap.height)
      Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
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
  }

  function count() {
    if (shown?.generation !== run.generation) return;
    $(".oga-count").textContent = `${run.unit} ${run.marks[shown.step]} of ${run.marks.at(-1)}${run.ending ? "" : " so far"}`;
    slider.setAttribute("aria-valuetext", $(".oga-count").textContent);
  }

  function listPhases(phases) {
    $(".oga-pace").hidden = !phases.length;
    $(".oga-phases").innerHTML = phases
      .map(({ name, formula }, i) =>
        `<button type="button" data-phase="${i}"><small>${i + 1} ${name}</small><span>${formula}</span></button>`)
      .join("");
  }

  function refresh() {
    Object.assign(slider, { max: last(), value: here() });
    const dimmed = { reset: here() === 0, back: here() === 0, next: here() === last() && !!run.ending };
    for (const [name, dim] of Object.entries(dimmed)) $(`[data-do=${name}]`).setAttribute("aria-disabled", dim);
    $("[data-do=steps]").setAttribute("aria-pressed", !slow);
    $("[data-do=phases]").setAttribute("aria-pressed", slow);
    const work = halted ? (run.steps ? "Continue" : "Start") : "Stop";
    Object.assign($(".oga-work"), { hidden: !!run.ending || run.generation < 0, textContent: work });
    count();
    if (frames.has(key(here()))) paint(frames.get(key(here())));
    decodeNearby();
    pull();
  }

  function go(index) {
    heading = index < here() && index > 0 ? -1 : 1;
    target = Math.max(0, run.ending ? Math.min(index, last()) : index);
    [paintedAt, failed] = [0, false];
    refresh();
  }

  function setPace(byPhases, phase = null) {
    const { step } = moment(here());
    if (slow === byPhases && phase === null) return;
    slow = byPhases;
    go(phase === null ? step * perStep() : Math.max(step - 1, 0) * perStep() + phase + 1);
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
    timer = setTimeout(tick, perStep() > 1 ? 2200 : Math.min(1100, Math.max(100, 12000 / (run.steps || 1))));
  }

  function play() {
    halted = false;
    const again = run.ending && here() === last();
    if (again) go(0);
    timer = setTimeout(tick, again ? 700 : 0);
    showPlaying(true);
  }

  const actions = {
    reset: () => go(0),
    back: () => go(here() - 1),
    next: () => (halted && here() === last() ? actions.work() : go(here() + 1)),
    end: () => go(Infinity),
    work: () => ((halted = !halted), go(halted ? here() : Infinity)),
    steps: () => setPace(false),
    phases: () => setPace(true),
    pace: () => setPace(!slow),
  };

  function act(name) {
    const playing = timer;
    pause();
    if (name !== "play") actions[name]();
    else if (!playing) play();
  }

  function onKey(event) {
    const name = KEYS[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    const pressesButton = event.key === " " && event.target.closest("button");
    if (!name || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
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
    if (most > 0 && inView(root) === most && !event.defaultPrevented) onKey(event);
  }

  root.addEventListener("keydown", onKey);
  document.addEventListener("keydown", onStrayKey);
  slider.addEventListener("input", () => (pause(), go(slider.valueAsNumber)));
  root.addEventListener("click", (event) => {
    const control = event.target.closest("button");
    if (control?.dataset.do) act(control.dataset.do);
    else if (control?.dataset.phase) (pause(), setPace(true, Number(control.dataset.phase)));
    if (event.detail) root.focus({ preventScroll: true }); // after a mouse click, the keys carry on from there
  });

  const resized = new ResizeObserver(() => {
    if (!canvas.clientWidth) return;
    view = { width: canvas.clientWidth, density: devicePixelRatio };
    refresh();
  });
  resized.observe(canvas);
  const watched = new IntersectionObserver((entries) => ((visible = entries.at(-1).isIntersecting), pull()));
  watched.observe(root);
  const stopListening = source.listen((progress) => (hear(progress), refresh()));

  return function dispose() {
    pause();
    failed = true;
    stopListening();
    resized.disconnect();
    watched.disconnect();
    document.removeEventListener("keydown", onStrayKey);
    root.remove();
  };
}
