// A button for one file (see upload.py).

const PIECE = 4_000_000; // Jupyter drops a message of over 10 MiB, and says nothing

function render({ model, el }) {
  el.classList.add("oga-upload");
  el.innerHTML = `<label><b></b><input type="file" accept=".csv,.tsv,.txt,.dat,.xlsx,.npy,.mat,.mtx,.wav"></label>
    <p class="oga-in-use">In use: <span></span> <button type="button">Remove</button></p>
    <p class="oga-refused">Not used: <span></span> <button type="button">Discard</button></p>`;
  const input = el.querySelector("input");
  el.querySelector("b").textContent = model.get("label");

  function list(line, trait, want) {
    function show() {
      line.hidden = !model.get(trait);
      line.querySelector("span").textContent = model.get(trait);
    }
    show();
    model.on(`change:${trait}`, show);
    line.querySelector("button").addEventListener("click", () => model.send({ want }));
  }
  list(el.querySelector(".oga-in-use"), "used", "remove");
  list(el.querySelector(".oga-refused"), "refused", "discard");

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
