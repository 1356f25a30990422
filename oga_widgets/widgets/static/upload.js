// A box for one file (see upload.py).

function render({ model, el }) {
  el.classList.add("oga-upload");
  el.innerHTML = `<label><b></b><input type="file" accept=".csv,.tsv,.txt,.dat,.npy"></label>
    <p><span></span> <button type="button">Remove</button></p>`;
  const input = el.querySelector("input"), chosen = el.querySelector("p");
  el.querySelector("b").textContent = model.get("label");

  function show() {
    chosen.hidden = !model.get("shown");
    chosen.firstChild.textContent = model.get("shown");
  }
  show();
  model.on("change:shown", show);
  el.querySelector("button").addEventListener("click", () => model.send({}));
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (!file) return;
    const content = file.size > model.get("limit") ? [] : [await file.arrayBuffer()];
    model.send({ name: file.name, size: file.size }, undefined, content);
    input.value = ""; // so that the same file, once repaired, can be chosen again
  });
}

export default { render };
