// What was read of a file, and the choices about it (see preview.py). The file's words enter only as text nodes.

const NO_CHOICES = {
  decimal: null, header_rows: null, row_labels: null, skip_empty_rows: null, column: null, rows: null, part: null,
};

const FRAME = `<details class="oga-preview" open>
  <summary><b></b> <span></span></summary>
  <div class="oga-problem" role="alert"></div>
  <div class="oga-reading">
    <div class="oga-cells" tabindex="0" role="region" aria-label="Some rows of the file"><table></table></div>
    <div class="oga-choices">
      <p class="oga-notes"></p>
      <label>Sheet or variable <select name="part"></select></label>
      <label>Header rows <input name="header_rows" type="number" min="0"></label>
      <label>Decimal mark <select name="decimal"></select></label>
      <label>Column <select name="column"></select></label>
      <div class="oga-stretch">
        <label><span>From row</span> <input name="first" type="number"></label>
        <label><span>To row</span> <input name="last" type="number"></label>
      </div>
      <button type="button" name="reset">Undo my choices</button>
      <figure>
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true"><polygon/><rect height="1"/></svg>
        <figcaption>The whole recording. Click it to move the stretch.</figcaption>
      </figure>
    </div>
  </div>
</details>`;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The items as elements, with a gap wherever their numbers jump.
function withGaps(items, make, gap) {
  return items.flatMap((item, i) => (i && item.number > items[i - 1].number + 1 ? [gap(), make(item, i)] : [make(item, i)]));
}

function tableRows({ columns, rows, width }) {
  const dots = (text) => element("td", { className: "oga-gap" }, text);
  const across = (make) => [...withGaps(columns, make, () => dots("…")), ...(columns.at(-1).number < width ? [dots("…")] : [])];
  const head = element("tr", {}, element("th", { scope: "col" }, "row"), ...across(({ name }) => element("th", { scope: "col" }, name)));
  const line = ({ number, cells, bad }) =>
    element("tr", { className: bad ? "oga-bad" : "" },
      element("th", { scope: "row" }, number.toLocaleString("en")),
      ...across((_, j) => element("td", { className: cells[j].used ? "oga-used" : "", title: cells[j].written }, cells[j].text)));
  return [head, ...withGaps(rows, line, () => element("tr", {}, dots("⋮")))];
}

function drawOutline(svg, { outline: [low, high], ends: [top, bottom], stretch: [first, last] }) {
  const points = (heights) => heights.map((height, i) => `${(i + 0.5) / heights.length},${0.95 - 0.9 * height}`);
  svg.querySelector("polygon").setAttribute("points", [...points(high), ...points(low).reverse()].join(" "));
  svg.querySelector("rect").setAttribute("x", (first - top) / (bottom - top + 1));
  svg.querySelector("rect").setAttribute("width", Math.max(0, last - first + 1) / (bottom - top + 1));
}

function render({ model, el }) {
  el.innerHTML = FRAME;
  const $ = (selector) => el.querySelector(selector), field = (name) => $(`[name=${name}]`);
  const view = () => model.get("view");
  let beingTyped = null; // an answer to an earlier choice must not overwrite this field
  el.addEventListener("input", (event) => (beingTyped = event.target));
  for (const ending of ["change", "focusout"]) el.addEventListener(ending, () => (beingTyped = null));

  function choose(changes) {
    $("details").ariaBusy = true;
    model.send({ want: "choose", changes });
  }

  function offer(name, isOffered, value, options) {
    field(name).parentElement.hidden = !isOffered;
    if (options) field(name).replaceChildren(...options.map(([key, text]) => new Option(text, key)));
    if (field(name) !== beingTyped) field(name).value = value ?? "";
  }

  function showProblem({ problem, answers }) {
    $(".oga-problem").hidden = !problem;
    if (!problem) return $(".oga-problem").replaceChildren();
    $("details").open = true;
    const buttons = answers.map(({ text, changes }) => element("button", { type: "button", onclick: () => choose(changes) }, text));
    $(".oga-problem").replaceChildren(element("p", {}, problem), ...buttons);
  }

  function showChoices(shown) {
    const { chosen, parts = [], menu = [], stretch = [], isOneRow, longest, rows } = shown;
    const marks = [["", "automatic"], [".", "point: 1.5"], [",", "comma: 1,5"]];
    const columns = [["", longest ? "automatic" : "all"], ...menu];
    $(".oga-notes").textContent = (shown.notes ?? []).join(" ");
    offer("part", parts.length > 1, chosen.part, parts.map((part) => [part, part]));
    offer("header_rows", shown.decimal, chosen.header_rows ?? shown.headerRows);
    offer("decimal", shown.decimal, chosen.decimal ?? (shown.problem ? "" : shown.decimal), marks);
    offer("column", (menu.length > 1 && !isOneRow) || chosen.column, shown.column, columns);
    offer("first", rows, stretch[0]);
    offer("last", rows, stretch[1]);
    field("first").previousElementSibling.textContent = isOneRow ? "From entry" : "From row";
    field("last").previousElementSibling.textContent = isOneRow ? "To entry" : "To row";
    field("reset").hidden = !Object.keys(chosen).length;
    $("figure").hidden = !shown.outline;
    if (shown.outline) drawOutline($("svg"), shown);
  }

  function show() {
    const shown = view();
    $("details").hidden = !shown.name;
    $("details").ariaBusy = false;
    if (!shown.name) return;
    $("summary b").textContent = `${shown.label}: ${shown.name}`;
    $("summary span").textContent = shown.using ?? "Not used, so the picture has not changed.";
    $(".oga-cells").hidden = !shown.rows;
    $("table").replaceChildren(...(shown.rows ? tableRows(shown) : []));
    showProblem(shown);
    showChoices(shown);
    const used = $(".oga-used"), box = $(".oga-cells");
    box.scrollLeft = used ? used.offsetLeft + used.offsetWidth - box.clientWidth : 0;
  }

  // A new file, or a problem, must be seen.
  function reveal() {
    const { name, problem, chosen } = view();
    if (name && (problem || !Object.keys(chosen).length)) $("details").scrollIntoView({ block: "nearest" });
  }

  const numberIn = (name) => (field(name).value === "" ? null : Number(field(name).value));
  field("part").onchange = () => choose({ ...NO_CHOICES, part: field("part").value });
  field("header_rows").onchange = () => choose({ header_rows: numberIn("header_rows") });
  field("decimal").onchange = () => choose({ decimal: field("decimal").value || null });
  field("column").onchange = () => choose({ column: numberIn("column") });
  field("last").onchange = () => choose({ rows: [numberIn("first") ?? 1, numberIn("last")] });
  field("first").onchange = () => {
    const first = numberIn("first") ?? 1, last = view().chosen.rows?.[1];
    choose({ rows: [first, last >= first ? last : null] });
  };
  field("reset").onclick = () => choose(NO_CHOICES);
  $("svg").onclick = (event) => {
    const { ends: [top, bottom], stretch: [first, last] } = view(), box = $("svg").getBoundingClientRect();
    const middle = top + ((bottom - top) * (event.clientX - box.left)) / box.width;
    const span = Math.min(Math.abs(last - first), view().longest - 1);
    const start = Math.round(Math.max(top, Math.min(bottom - span, middle - span / 2)));
    choose({ rows: [start, start + span] });
  };
  show();
  model.on("change:view", show);
  model.on("change:view", reveal);
}

export default { render };
