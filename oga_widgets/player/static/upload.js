// A button for one file (see upload.py).

const PIECE = 4_000_000; // Jupyter drops a message of over 10 MiB, and says nothing

function render({ model, el }) {
  el.classList.add("oga-upload");
  el.innerHTML = `<label><b></b><input type="file" accept=".csv,.tsv,.txt,.dat,.xlsx,.npy,.mat,.mtx,.wav"></label>
    <p><span></span> <button type="button">Remove</button></p>`;
  const input = el.querySelector("input"), chosen = el.querySelector("p");
  el.querySelector("b").textContent = model.get("label");

  function show() {
    const name = model.get("shown");
    chosen.hidden = !name;
    chosen.firstChild.textContent = model.get("refused") ? `${name} (not read yet)` : name;
  }
  show();
  model.on("change:shown change:refused", show);
  el.querySelector("button").addEventListener("click", () => model.send({ want: "remove" }));

  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (!file) return;
    const limit = model.get("limits")[/\.wav$/i.test(file.name) ? "sound" : "other"];
    const content = file.size > limit ? new ArrayBuffer(0) : await file.arrayBuffer();
    for (let start = 0; start < content.byteLength; start += PIECE) {
      model.send({ want: "piece", start }, undefined, [content.slice(start, start + PIECE)]);
    }
    model.send({ want: "open", name: file.name, size: file.size });
    input.value = ""; // so that the same file, once repaired, can be chosen again
  });
}

export default { render };
