// What ipywidgets leaves undone for the controls beside a player.

// For screen readers: the names of groups of buttons, and which button is pressed.
function nameButtons(demo) {
  for (const group of demo?.querySelectorAll(".widget-toggle-buttons") ?? []) {
    group.role = "group";
    group.ariaLabel = group.querySelector(".widget-label").textContent;
    for (const button of group.querySelectorAll("button")) button.ariaPressed = button.matches(".mod-active");
  }
}

// A drag may end a message or replace a tall formula. The picture below must not move under the hand.
function holdHeight(demo) {
  const controls = demo?.querySelector(".oga-controls");
  if (!controls) return;
  const pressed = new AbortController();
  controls.style.height = `${controls.getBoundingClientRect().height}px`;
  function release() {
    controls.style.height = "";
    pressed.abort();
  }
  for (const ending of ["pointerup", "pointercancel"]) {
    addEventListener(ending, release, { capture: true, signal: pressed.signal });
  }
}

// Once a setting has been made with the mouse, or entered, the keys go back to the player.
// Somebody who moves through the controls by keys, or clicks into a box, keeps the focus.
function returnFocus(player, demo) {
  let isDone = false;
  const isBox = (element) => element.matches('[type="text"], [type="number"]');
  document.addEventListener("pointerdown", ({ target }) => (isDone = !isBox(target)), true);
  document.addEventListener("keydown", ({ key, target }) => (isDone = key === "Enter" && isBox(target)), true);
  player.addEventListener("oga-news", ({ target: root }) => {
    const focused = document.activeElement;
    if (!isDone || root.matches(".oga-figure") || !demo()?.querySelector(".oga-controls")?.contains(focused)) return;
    const handOver = () => document.activeElement === focused && root.focus({ preventScroll: true });
    if (focused.matches(":active")) addEventListener("pointerup", handOver, { once: true }); // a slider is still held
    else handOver();
  }, true);
}

function tendControls(player) {
  const demo = () => player.closest(".oga-demo");
  // The controls are built, and follow a change, at about the time of a new picture.
  player.addEventListener("oga-paint", () => setTimeout(() => nameButtons(demo()), 50), true);
  player.addEventListener("pointerdown", () => holdHeight(demo()), true);
  returnFocus(player, demo);
}
