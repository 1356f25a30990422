// What ipywidgets leaves undone for the controls beside a player.

const controlsOf = (player) => cardOf(player.root).querySelector(".oga-controls");

// For screen readers: the names of groups of buttons, and which button is pressed.
function nameButtons(controls) {
  for (const group of controls?.querySelectorAll(".widget-toggle-buttons") ?? []) {
    group.role = "group";
    group.ariaLabel = group.querySelector(".widget-label").textContent;
    for (const button of group.querySelectorAll("button")) button.ariaPressed = button.matches(".mod-active");
  }
}

// A drag may end a message, or replace a formula that is tall or long. The picture must not move under the hand.
function holdShape(controls) {
  if (!controls) return;
  const pressed = new AbortController();
  controls.style.height = `${controls.getBoundingClientRect().height}px`;
  controls.classList.toggle("oga-long", Boolean(controls.querySelector(".oga-long")));
  function release({ isPrimary }) {
    if (!isPrimary) return;
    controls.style.height = "";
    controls.classList.remove("oga-long");
    pressed.abort();
  }
  for (const ending of ["pointerup", "pointercancel"]) {
    addEventListener(ending, release, { capture: true, signal: pressed.signal });
  }
}

// Once a setting has been made with the mouse, or entered, the keys go back to the player.
// Somebody who moves through the controls by keys, or clicks into a box, keeps the focus.
function returnFocus(player) {
  const isBox = (element) => element.matches('[type="text"], [type="number"], textarea');
  const isMenu = (element) => Boolean(element.closest("select"));
  const listen = (name, listener) => addEventListener(name, listener, { capture: true, signal: player.gone });
  let isDone = false;

  function handOver() {
    const controls = controlsOf(player);
    if (isDone && controls && player.run?.small === false) player.takeFocusFrom(controls);
  }

  listen("keydown", ({ key, target }) => (isDone = key === "Enter" && isBox(target)));
  listen("pointerdown", ({ target }) => (isDone = isMenu(target)));
  listen("click", ({ target, detail }) => {
    if (isMenu(target)) return; // it has only opened, perhaps: the news will tell
    isDone = detail > 0 && !isBox(document.activeElement);
    handOver();
  });
  player.on("news", handOver);
}

function tendControls(player) {
  // The controls are built, and follow a change, at about the time of a new picture.
  player.on("paint", () => setTimeout(() => nameButtons(controlsOf(player)), 50));
  player.root.addEventListener("pointerdown", () => holdShape(controlsOf(player)));
  returnFocus(player);
}
