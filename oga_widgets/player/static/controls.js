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

function nameControls(player) {
  const demo = () => player.closest(".oga-demo");
  // The controls are built, and follow a change, at about the time of a new picture.
  player.addEventListener("oga-paint", () => setTimeout(() => nameButtons(demo()), 50), true);
  player.addEventListener("pointerdown", () => holdHeight(demo()), true);
}
