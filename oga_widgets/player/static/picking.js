// Playing against greedy: aim at an atom with the mouse or the arrow keys, and pick it. Python knows where atoms are.

const ARROWS = { ArrowRight: [0, 1], ArrowLeft: [0, -1], ArrowUp: [1, 1], ArrowDown: [1, -1] };

function addPicking(player) {
  const { root, $, actions, command, say } = player, canvas = $("canvas");
  $(".oga-tools").insertAdjacentHTML("beforeend", tool("choose", "Pick", "Choose for yourself, by mouse or keys (C)"));
  $(".oga-screen").insertAdjacentHTML("beforeend", `<div class="oga-aim" hidden><span role="status"></span></div>`);
  $(".oga-top").insertAdjacentHTML("beforeend", `<span class="oga-picks" hidden>
    ${tool("undo", "Undo", "Take back your last pick (U)")}${tool("finish", "Let greedy finish", "")}</span>`);
  const ring = $(".oga-aim"), picking = () => player.run.live && player.run.picking;
  let byKeys = false, index = null, wanted = null, asking = false;

  const about = () => ({ step: player.shown.step, generation: player.shown.generation });

  // Only the latest wish is sent, so a fast mouse builds no queue.
  async function aim(wish) {
    wanted = wish;
    if (!wish) ring.hidden = true;
    if (!wish || asking) return;
    asking = true;
    const { aim: found } = await player.source.ask({ want: "aim", ...wish, ...about() });
    asking = false;
    if (wanted !== wish) aim(wanted);
    else if (found) index = found.index;
    if (!found || !wanted) return;
    ring.hidden = false;
    Object.assign(ring.style, { left: `${100 * found.point[0]}%`, top: `${100 * found.point[1]}%` });
    ring.firstChild.textContent = found.label;
  }

  function pointAt({ offsetX, offsetY }) {
    const panel = picking() && player.shown?.panels.find(({ name }) => name === picking().panel);
    if (!panel) return null;
    const [x, y] = [offsetX / canvas.clientWidth, offsetY / canvas.clientHeight], [left, top, wide, high] = panel.rectangle;
    return x >= left && x <= left + wide && y >= top && y <= top + high ? [x, y] : null;
  }

  function showScores() {
    const { step, phase } = player.place;
    if (player.run.phases.length) player.goTo(Math.min(step + Number((phase ?? 2) > 1), player.run.steps), 0);
    else if (!step) player.goTo(1e6, null);
  }

  function useKeys(on) {
    [byKeys, index] = [on, null];
    $("[data-do=choose]").ariaPressed = on;
    say(on ? `Click ${picking().noun}, or aim with the arrow keys (Shift: faster) and press Enter. Esc ends this.` : "");
    aim(on && player.shown?.step ? {} : null);
  }

  Object.assign(actions, {
    choose() {
      if (!picking()) return;
      if (!byKeys) showScores();
      root.focus({ preventScroll: true });
      useKeys(!byKeys);
    },
    undo: () => player.run.state.settings.picks.length && command({ want: "undo" }),
    finish: () => (useKeys(false), player.goTo(1e6, null)),
  });
  Object.assign(player.keys, { c: "choose", u: "undo" });

  player.on("film", ({ picked, reveal }) => {
    $("[data-do=choose]").hidden = !picking();
    $(".oga-picks").hidden = !picking() || !player.run.state.settings.picks.length;
    if (!picked) useKeys(false);
    if (reveal) (root.scrollIntoView({ block: "center" }), root.focus({ preventScroll: true }));
  });
  player.on("paint", () => ((index = null), aim(byKeys && player.shown.step ? {} : null)));

  canvas.addEventListener("pointermove", (event) => {
    const point = pointAt(event);
    canvas.style.cursor = point ? "crosshair" : "";
    if (point || !byKeys) aim(point && player.shown.step ? { point } : null);
  });
  canvas.addEventListener("pointerleave", () => byKeys || aim(null));
  canvas.addEventListener("click", (event) => {
    const point = pointAt(event);
    if (point) player.shown.step ? command({ want: "pick", point, ...about() }) : showScores();
  });
  root.addEventListener("keydown", (event) => {
    if (!byKeys || event.target !== root || !(event.key in ARROWS || ["Enter", "Escape"].includes(event.key))) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Escape") return useKeys(false);
    if (index === null) return;
    if (event.key === "Enter") return command({ want: "pick", index, ...about() });
    const [axis, sign] = ARROWS[event.key];
    index += sign * picking().strides[axis] * (event.shiftKey && !axis ? 10 : 1);
    aim({ index });
  });
}
