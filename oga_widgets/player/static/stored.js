// The source of frames in the static site: files beside the page (see site/recording.py).

const NARROW = 640; // pixels; a narrower player gets the frames in one column

async function unpack(path) {
  const script = Object.assign(document.createElement("script"), { src: path.split("/").map(encodeURIComponent).join("/") });
  await new Promise((resolve, reject) => {
    script.onload = resolve;
    script.onerror = () => reject(new Error(`The file ${path} is missing from this copy.`));
    document.head.append(script);
  }).finally(() => script.remove());
  const bytes = Uint8Array.from(atob(script.packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

// A link of an earlier release lacks the settings that have been added since.
const agrees = (stored, linked) =>
  stored && linked
    ? Object.entries(linked).every(([name, value]) => JSON.stringify(stored[name]) === JSON.stringify(value))
    : !stored && !linked;

// The first of the `scenes` is the opening.
function storedSource(scenes) {
  let scene = scenes[0], generation = 0, started = false;
  const files = new Map();

  async function file(path) {
    if (!files.has(path)) files.set(path, await unpack(path));
    return files.get(path);
  }

  const reelOf = (step) => file(scene.reels[Math.floor(step / scene.stepsToAReel)]);
  const layoutFor = (width) => (width < NARROW ? "narrow" : "wide");

  function progress() {
    const waiting = scene.progress.waits && !started; // the lesson says to press Start, so that must still work
    return { ...scene.progress, generation, ...(waiting && { marks: [0], ending: null }) };
  }

  function open(found) {
    if (!found) throw new Error("These settings are not among the stored scenes, and need the app.");
    scene = found;
    generation += 1;
    started = false;
  }

  const answers = {
    work: () => void (started = true),
    scene: ({ index }) => open(scenes[index + 1]),
    restore({ state }) {
      const fits = ({ settings, pinned }) => agrees(settings, state.settings) && agrees(pinned, state.pinned);
      open(scenes.find(({ progress }) => fits(progress.state)));
    },
    async frame({ step: wanted, phase, width }) {
      const { marks, phases } = progress(), step = Math.min(wanted, marks.length - 1), asked = generation;
      if (phase !== null && wanted > step) phase = phases.length - 1;
      const { frames, pieces, backdrops } = await reelOf(step);
      if (asked !== generation) return {};
      const frame = frames[`${layoutFor(width)} ${step} ${step ? phase : null}`];
      const layers = Object.entries(frame.layers).map(([i, numbers]) => [i, numbers.map((n) => pieces[n]).join("")]);
      return { frame: { ...frame, layers: Object.fromEntries(layers) }, backdrop: backdrops[layoutFor(width)] };
    },
    targets: async ({ step, width }) => ({ targets: (await reelOf(step)).targets[`${layoutFor(width)} ${step}`] }),
    async aim({ step, width, index }) {
      const { targets: { indices, points } } = await answers.targets({ step, width });
      const [path] = Object.entries(scene.portraits).find(([, atoms]) => atoms.includes(index));
      const label = (await reelOf(step)).labels[`${step} ${index}`];
      return { aim: { index, label, point: points[indices.indexOf(index)], portrait: (await file(path))[index] } };
    },
  };

  async function ask(request) {
    try {
      const isStale = (request.generation ?? generation) !== generation;
      return { ...(isStale ? {} : await answers[request.want]?.(request)), progress: progress() };
    } catch (error) {
      return { error: error.message, progress: progress() };
    }
  }

  return { ask, listen: () => () => {} };
}
