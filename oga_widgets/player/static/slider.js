// A slider beside a box (see inputs.py). The slider sends numbers, and the box sends its text for Python to read.

function render({ model, el }) {
  const { min, max, step, isPercentage } = model.get("scale");
  el.classList.add("oga-slider");
  el.innerHTML = `<b></b><input type="range"><input type="text" autocomplete="off" spellcheck="false">`;
  const [label, slider, box] = el.children;
  label.textContent = slider.ariaLabel = box.ariaLabel = model.get("label");
  Object.assign(slider, { min, max, step });

  function written(number) {
    const digits = Number((isPercentage ? 100 * number : number).toPrecision(10));
    return isPercentage ? `${digits}%` : `${digits}`;
  }

  function show() {
    const value = model.get("value");
    if (typeof value === "string") {
      box.value = value;
    } else {
      slider.value = value;
      box.value = slider.ariaValueText = written(value);
    }
  }

  // While Python is busy with one value, the model keeps only the newest of those that follow.
  function send(value) {
    model.set("value", value);
    model.save_changes();
  }

  slider.addEventListener("input", () => send(slider.valueAsNumber));
  box.addEventListener("change", () => send(box.value));
  model.on("change:value", show);
  show();
}

export default { render };
