// The source of frames in the static site: pictures beside the page (see site/lesson.py).
// They are loaded as images, since a page that is opened from a disk may not fetch.

function storedSource(films) {
  let film = films[0], generation = 0, started = false;
  const run = ({ settings, pinned }) => JSON.stringify([settings, pinned]);

  function progress() {
    const waiting = film.progress.waits && !started; // the lesson says to press Start, so that must still work
    return { ...film.progress, generation, ...(waiting && { marks: [0], ending: null }) };
  }

  async function answer({ want, index, state, step, phase }) {
    if (want === "work") started = true;
    if (want === "scene" || want === "restore") {
      const found = want === "scene" ? films[index + 1] : films.find(({ progress }) => run(progress.state) === run(state));
      if (!found) return { error: "These settings are not among the stored scenes, and need the app." };
      [film, generation, started] = [found, generation + 1, false];
    }
    if (want !== "frame") return {};
    const { path, ...about } = films[film.as].frames[`${step}/${phase ?? ""}`];
    const file = Object.assign(new Image(), { src: path.split("/").map(encodeURIComponent).join("/") });
    return file.decode().then(() => ({ file, about }), () => ({ error: `The picture ${path} is missing from this copy.` }));
  }

  return { ask: async (request) => ({ ...(await answer(request)), progress: progress() }), listen: () => () => {} };
}
