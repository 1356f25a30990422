// For the lecturer: scenes, pinning, export and presenter mode.

const FORMATS = {
  svg: "Picture as SVG", pdf: "Picture as PDF", png: "Picture as PNG",
  gif: "Run as GIF", csv: "Numbers as CSV", py: "Python script",
};

const tool = (name, label, title, value = "") =>
  `<button type="button" data-do="${name}" title="${title}" value="${value}">${label}</button>`;

function addTools(player) {
  const { root, $, actions, command, say } = player;
  $(".oga-tools").insertAdjacentHTML("beforeend", `
    ${tool("pin", "Pin", "Keep this run’s curve, to compare it with other settings")}
    ${tool("link", "Link", "Copy a link to exactly this picture")}
    <details class="oga-export"><summary>Export</summary>
      <div>${Object.entries(FORMATS).map(([format, label]) => tool("export", label, "", format)).join("")}</div>
    </details>
    ${tool("present", "Present", "Full screen, for a projector (F)")}`);
  const scene = () => player.run.scenes.findIndex((scene) => scene.on);
  const presenting = () => root.classList.contains("oga-presenting");

  player.on("film", () => {
    const { scenes, pinned, live, fixed } = player.run, list = $(".oga-scenes");
    if (!list.children.length) list.innerHTML = scenes.map((_, i) => tool("scene", "", "", i)).join("");
    scenes.forEach(({ name, on }, i) => Object.assign(list.children[i], { textContent: name, ariaPressed: on }));
    const comparing = pinned && `Pinned, in pale: ${pinned}.${pinned === "these settings" ? " Now change one." : ""}`;
    const playing = live && player.run.state.settings.picks.length && "The dotted curve is greedy’s, without your picks.";
    $(".oga-look").textContent = scenes[scene()]?.look ?? (comparing || playing || "");
    Object.assign($("[data-do=pin]"), { ariaPressed: Boolean(pinned), hidden: !live || fixed });
    $("[data-do=export][value=py]").hidden = fixed;
    $(".oga-export").hidden = !live;
  });

  function present(on) {
    root.classList.toggle("oga-presenting", on);
    Object.assign($("[data-do=present]"), { textContent: on ? "Leave" : "Present" });
    // A phone may refuse the full screen. The player then fills the window instead.
    if (on) root.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement === root) document.exitFullscreen();
    root.focus({ preventScroll: true });
  }

  Object.assign(actions, {
    scene: (index) => command({ want: "scene", index: Number(index) }),
    pin: () => command({ want: "pin", on: !player.run.pinned }),
    present: () => present(!presenting()),
    // A clicker has two keys, so they go on from one scene to the next.
    onwards: () => (player.atEnd && player.run.scenes[scene() + 1] ? actions.scene(scene() + 1) : actions.next()),
    backwards: () => (player.place.step === 0 && scene() > 0 ? actions.scene(scene() - 1) : actions.back()),
    async export(format) {
      $(".oga-export").open = false;
      root.focus({ preventScroll: true });
      say("Making the file…");
      const { file, name } = await command({ want: "export", format, ...player.place });
      if (!file) return;
      const href = URL.createObjectURL(file);
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      say(`Exported ${name}.`);
    },
  });
  Object.assign(player.keys, { f: "present", PageDown: "onwards", PageUp: "backwards" });
  root.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
  root.addEventListener("keydown", ({ key, defaultPrevented }) => {
    if (key !== "Escape" || defaultPrevented) return;
    $(".oga-export").open = false;
    if (presenting()) present(false);
  });
  const closeMenu = ({ target }) => $(".oga-export").contains(target) || ($(".oga-export").open = false);
  document.addEventListener("click", closeMenu, { signal: player.gone });
}
