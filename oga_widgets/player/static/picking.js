// Aim at an atom with the mouse or the arrow keys, see it, and pick it. The source knows where atoms are.

const AIMING_KEYS = { ArrowRight: [0, 1], ArrowLeft: [0, -1], ArrowUp: [1, 1], ArrowDown: [1, -1] }; // axis and sign

// The index of the target nearest to a point. A bar counts along its whole length.
function nearestTarget({ indices, points, floor }, [x, y]) {
  function distance([targetX, targetY]) {
    if (floor === null) return Math.hypot(targetX - x, targetY - y);
    const onTheBar = Math.min(Math.max(y, Math.min(floor, targetY)), Math.max(floor, targetY));
    return Math.hypot(targetX - x, (onTheBar - y) / 4);
  }
  const distances = points.map(distance);
  return indices[distances.indexOf(Math.min(...distances))];
}

// Asks the source about one frame's targets, and shows the ring and the card of the one that is aimed at.
function createSight(player) {
  const { $, picture } = player;
  $(".oga-screen").insertAdjacentHTML("beforeend", `
    <div class="oga-aim" hidden><i></i><div><span role="status"></span><div aria-hidden="true"></div></div></div>`);
  const sight = $(".oga-aim"), [ring, card] = sight.children;
  const targets = new WeakMap(); // by frame
  let wish = null, isAsking = false, shownIndex = null;

  const ask = (frame, request) =>
    player.source.ask({ generation: frame.generation, step: frame.step, width: frame.width, ...request });

  async function indexAt(point, frame) {
    if (!targets.has(frame)) targets.set(frame, ask(frame, { want: "targets" }));
    const reply = await targets.get(frame);
    return reply.targets && nearestTarget(reply.targets, point);
  }

  // The keys count on past either end, and the source wraps that round. Without an index, it is where they start.
  async function wrapped(index, frame) {
    return (await ask(frame, { want: "aim", index })).aim?.index;
  }

  // A wish is {point}, {index}, {} for where the keys start, or null. Only the latest is sent.
  async function aim(newWish) {
    wish = newWish;
    if (!wish) hide();
    if (!wish || isAsking) return;
    isAsking = true;
    const frame = player.shown;
    const index = newWish.point ? await indexAt(newWish.point, frame) : (newWish.index ?? null);
    const isNew = index !== undefined && (index === null || index !== shownIndex);
    const found = isNew && (await ask(frame, { want: "aim", index })).aim;
    isAsking = false;
    if (found && wish && frame === player.shown) show(found);
    if (wish !== newWish) aim(wish);
  }

  function hide() {
    sight.hidden = true;
    shownIndex = null;
  }

  // A card with a picture stands under the panel, so that it hides no score.
  function show({ index, label, point, portrait }) {
    const { width, panels } = player.shown.backdrop;
    const [left, top, wide, high] = panels[player.run.picking.panel].axes;
    const [x, y] = point ?? [left + wide, top];
    shownIndex = index;
    ring.hidden = !point;
    picture.lay(ring, [x, y]);
    picture.lay(card, [x, portrait ? top + high + 22 : y + 16]);
    card.style.translate = `${(-100 * x) / width}%`; // which keeps it inside the picture
    card.firstChild.textContent = label;
    card.lastChild.innerHTML = portrait ?? "";
    sight.hidden = false;
  }

  return { aim, indexAt, wrapped, get index() { return shownIndex; } };
}

function addPicking(player) {
  const { $, actions, feed, timeline, picture } = player;
  $(".oga-tools").insertAdjacentHTML("beforeend", tool("choose", "Pick", "Choose for yourself, by mouse or keys (C)"));
  $(".oga-top").insertAdjacentHTML("beforeend", `<span class="oga-picks" hidden>${tool("finish", "Let greedy finish")}</span>`);
  const sight = createSight(player), svg = $(".oga-picture");
  const canPick = () => Boolean(player.run.live && player.run.picking?.pickable);
  let byKeys = false, keyedIndex = null;

  // `find` asks the source for the atom's index. If the picture changes meanwhile, nothing is picked.
  async function pick(find) {
    const frame = player.shown;
    const { generation, step, width } = frame;
    player.act("hold");
    const index = await find(frame);
    if (index === undefined || player.shown.generation !== generation || player.shown.step !== step) return;
    feed.command({ want: "pick", generation, step, width, index });
  }

  function pointInPanel(event) {
    const panel = player.shown?.backdrop.panels[player.run.picking?.panel];
    if (!panel) return null;
    const [x, y] = picture.pointOf(event), [left, top, width, height] = panel.axes;
    return x >= left && x <= left + width && y >= top && y <= top + height ? [x, y] : null;
  }

  // Go to where there is something to pick: the next scores that are still open to choice, or the whole of a map.
  function showTargets() {
    const { step, phase } = player.place;
    const isDecided = phase === null || phase > 1;
    if (timeline.phases) player.goTo({ step: Math.min(isDecided ? step + 1 : step, timeline.steps), phase: 0 });
    else if (!step) player.goTo({ step: player.run.waits ? END : 1, phase: null });
  }

  function restartAim() {
    keyedIndex = null;
    sight.aim(null);
    if (byKeys && player.shown?.step) sight.aim({});
  }

  function useKeys(on, notice = "") {
    const noun = player.run.picking?.noun;
    const advice = matchMedia("(hover: none)").matches
      ? `Tap ${noun}.`
      : `Click ${noun}, or aim with the arrow keys (Shift: faster) and press Enter. Esc ends this.`;
    player.say(on ? advice : notice);
    byKeys = $("[data-do=choose]").ariaPressed = on;
    restartAim();
  }

  actions.choose = () => {
    if (!canPick()) return;
    if (!byKeys) showTargets();
    player.focus();
    useKeys(!byKeys);
  };
  actions.finish = () => {
    useKeys(false);
    player.focus();
    player.goTo({ step: END, phase: null });
  };
  player.keys.c = "choose";

  player.keyHandlers.unshift(({ key, shiftKey }) => {
    if (!byKeys || !(key in AIMING_KEYS || ["Enter", "Escape"].includes(key))) return false;
    keyedIndex ??= sight.index;
    if (key === "Escape") useKeys(false);
    else if (key === "Enter" && player.shown?.step) pick((frame) => sight.wrapped(keyedIndex, frame));
    else if (key in AIMING_KEYS && keyedIndex !== null) {
      const [axis, sign] = AIMING_KEYS[key];
      keyedIndex += sign * player.run.picking.strides[axis] * (shiftKey && !axis ? 10 : 1);
      sight.aim({ index: keyedIndex });
    }
    return true;
  });

  player.on("news", ({ picking, notice }) => {
    $("[data-do=choose]").hidden = !canPick();
    useKeys(byKeys && Boolean(picking), notice);
  });
  player.on("paint", restartAim);
  player.on("refresh", () => {
    const isOver = !canPick() || !player.run.state.settings.picks.length || player.atEnd;
    if (isOver) player.takeFocusFrom($(".oga-picks"));
    $(".oga-picks").hidden = isOver;
  });

  svg.addEventListener("pointermove", (event) => {
    const point = pointInPanel(event);
    svg.style.cursor = point && canPick() ? "crosshair" : "";
    if (point) keyedIndex = null;
    if (point || !byKeys) sight.aim(point && player.shown.step ? { point } : null);
  });
  svg.addEventListener("pointerleave", ({ pointerType }) => byKeys || pointerType === "touch" || sight.aim(null));
  svg.addEventListener("pointercancel", () => byKeys || sight.aim(null)); // the finger has gone on to scroll
  svg.addEventListener("click", (event) => {
    const point = pointInPanel(event);
    if (!point || !canPick()) sight.aim(point && player.shown.step ? { point } : null); // a finger cannot hover
    else if (player.shown.step) pick((frame) => sight.indexAt(point, frame));
    else showTargets();
  });
}
