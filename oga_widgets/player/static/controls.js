// What ipywidgets leaves out for screen readers: the names of sliders and of groups, and which button is pressed.

function nameControls(element) {
  function name() {
    for (const box of element.closest(".oga-demo")?.querySelectorAll(".widget-slider, .widget-toggle-buttons") ?? []) {
      const label = box.querySelector(".widget-label").textContent, handle = box.querySelector(".noUi-handle");
      if (handle) handle.ariaLabel = label;
      else Object.assign(box, { role: "group", ariaLabel: label });
      for (const button of box.querySelectorAll("button")) button.ariaPressed = button.matches(".mod-active");
    }
  }
  // The controls are built, and follow a change, at about the time of a new picture.
  element.addEventListener("oga-paint", () => setTimeout(name, 50), true);
}
