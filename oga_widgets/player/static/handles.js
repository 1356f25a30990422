// Handles. The browser only reports where the hand goes, by mouse, touch or keys; the kernel says what that changes.

const NUDGES = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NUDGE = 5, LARGE_NUDGE = 20; // pixels of the picture for each press of an arrow key, and with Shift
const SIDEWAYS = 12; // pixels of the screen after which a finger on a surface is known not to scroll

function addHandles(player) {
  const { $, feed, picture } = player;
  const holder = $(".oga-handles");
  const above = $(".oga-top");
  let hand = null; // the handle that is held, its gesture, and where it was last

  const gripOf = (handle) => player.shown.handles[handle];

  function take(handle, point, more) {
    hand = { handle, point, gesture: Math.random().toString(36), ...more };
    player.act("hold");
  }

  function moveTo(point) {
    const { handle, gesture, point: from } = hand;
    hand.point = point;
    feed.drag({ handle, gesture, width: player.shown.width, from, to: point });
  }

  function press(element, handle, event) {
    if (event.button || hand?.pointer !== undefined) return;
    const { point, surface } = gripOf(handle);
    const at = picture.pointOf(event);
    const offset = surface ? [0, 0] : [point[0] - at[0], point[1] - at[1]]; // so that the grip does not jump
    element.setPointerCapture(event.pointerId);
    const mayScrollFrom = surface && event.pointerType === "touch" ? [event.clientX, event.clientY] : null;
    take(handle, surface ? at : point, { pointer: event.pointerId, offset, mayScrollFrom });
    // The picture must not move under the hand, nor jump up afterwards.
    above.style.height = above.style.minHeight = `${above.getBoundingClientRect().height}px`;
  }

  function follow(event) {
    if (hand?.pointer !== event.pointerId) return;
    if (hand.mayScrollFrom) {
      const across = Math.abs(event.clientX - hand.mayScrollFrom[0]);
      const down = Math.abs(event.clientY - hand.mayScrollFrom[1]);
      if (across < Math.max(down, SIDEWAYS)) return;
      hand.mayScrollFrom = null;
    }
    const [x, y] = picture.pointOf(event);
    moveTo([x + hand.offset[0], y + hand.offset[1]]);
  }

  function release(event) {
    if (hand?.pointer !== event.pointerId) return; // a second finger
    hand = null;
    above.style.height = "";
  }

  // On a surface the keys move a pen of their own. Elsewhere they start afresh from where the grip has come to rest.
  function nudge(element, handle, event) {
    if (!(event.key in NUDGES) || event.ctrlKey || event.metaKey || event.altKey || !heightInView(element)) return;
    event.preventDefault();
    event.stopPropagation();
    if (hand?.pointer !== undefined) return;
    const { point, surface, panel } = gripOf(handle);
    if (hand?.handle !== handle) take(handle, point);
    const [left, top, width, height] = player.shown.backdrop.panels[panel].axes;
    if (hand.pen) hand.point = [left + hand.pen[0] * width, top + hand.pen[1] * height];
    if (!surface && player.isSettled) hand.point = point;
    const size = event.shiftKey ? LARGE_NUDGE : NUDGE;
    moveTo(hand.point.map((coordinate, axis) => coordinate + size * NUDGES[event.key][axis]));
    if (surface) putPen(element, [(hand.point[0] - left) / width, (hand.point[1] - top) / height]);
  }

  // Its place is kept as shares of the panel's sides, which hold at any size of the picture.
  function putPen(element, shares) {
    hand.pen = shares.map((share) => Math.min(Math.max(share, 0), 1));
    element.style.setProperty("--pen", hand.pen.map((share) => `${100 * share}%`).join(" "));
  }

  function createHandle(handle) {
    const element = Object.assign(document.createElement("div"), { className: "oga-handle", tabIndex: 0 });
    Object.assign(element, { role: "application", ariaRoleDescription: "handle" });
    element.addEventListener("pointerdown", (event) => press(element, handle, event));
    // Where there are raw updates, they come at once, and not with the screen's next frame.
    element.addEventListener("onpointerrawupdate" in element ? "pointerrawupdate" : "pointermove", follow);
    element.addEventListener("keydown", (event) => nudge(element, handle, event));
    element.addEventListener("blur", () => {
      element.style.removeProperty("--pen");
      if (hand?.handle === handle && hand.pointer === undefined) hand = null;
    });
    return element;
  }

  for (const ending of ["pointerup", "pointercancel"]) {
    addEventListener(ending, release, { capture: true, signal: player.gone }); // the handle itself may have gone
  }
  screen.orientation?.addEventListener("change", () => (above.style.minHeight = ""), { signal: player.gone });
  player.actions.hold = () => {};
  player.on("paint", ({ handles, backdrop }) => {
    const grips = player.run.live ? handles : [];
    while (holder.children.length > grips.length) holder.lastChild.remove();
    while (holder.children.length < grips.length) holder.append(createHandle(holder.children.length));
    grips.forEach(({ label, panel, point, surface }, handle) => {
      const element = holder.children[handle];
      element.ariaLabel = `${label}. Drag it, or use the arrow keys.`;
      element.classList.toggle("oga-surface", surface);
      element.style.zIndex = grips.length - handle; // where two overlap, the first is on top
      picture.lay(element, surface ? backdrop.panels[panel].axes : point);
    });
  });
}
