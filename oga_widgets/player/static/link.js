// The page's address holds the state of every demonstration that has left its opening picture, so that a link or a
// reload restores it. The format is in docs/teaching.md. Links that were released must keep opening.

const LINK_VERSION = 1;

function checksum(text) { // FNV-1a
  return ([...text].reduce((sum, c) => Math.imul(sum ^ c.charCodeAt(0), 16777619), 2166136261) >>> 0).toString(36);
}

function encodeLink(value) {
  const bytes = new TextEncoder().encode(JSON.stringify(value));
  const text = btoa(String.fromCharCode(...bytes)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `#v${LINK_VERSION}.${text}.${checksum(text)}`;
}

// Gives {demos, at?}, or throws. An address with an ordinary anchor, or none, holds no state.
function decodeLink(hash) {
  const [, version, text = "", sum] = hash.match(/^#v(\d+)(?:\.([^.]*)\.?(\w*))?/) ?? [];
  if (!version) return { demos: {} };
  if (Number(version) !== LINK_VERSION) throw new Error("This link needs a newer version of oga-widgets");
  if (sum !== checksum(text)) throw new Error("This link is damaged, perhaps cut short");
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  return { demos: {}, ...JSON.parse(new TextDecoder().decode(bytes)) };
}

const addressIsOurs = () => Boolean(document.querySelector(".oga-nav")); // in JupyterLab it is not

// The page's address, with this player's part brought up to date. With `isPointedAt`, it is there in any case.
function addressWith(player, isPointedAt) {
  const { name, state, changed } = player.run, { step, phase, byPhases } = player.place;
  let link;
  try { link = decodeLink(location.hash); } catch { link = { demos: {} }; }
  const { [name]: known, ...others } = link.demos;
  const mine = isPointedAt || changed || step > 0 ? { ...state, step, phase, byPhases } : undefined;
  if (!isPointedAt && JSON.stringify(mine) === JSON.stringify(known)) return location.href;
  const demos = mine ? { ...others, [name]: mine } : others;
  return location.href.split("#")[0] + (Object.keys(demos).length ? encodeLink({ at: name, demos }) : "");
}

function addLink(player) {
  const { $, say } = player;
  if (!addressIsOurs()) return;
  window.ogaArrival ??= location.hash;
  $(".oga-tools").insertAdjacentHTML("beforeend", tool("link", "Link", "Copy a link to exactly this picture"));
  const whereabouts = () => JSON.stringify([player.run.generation, player.place]);
  let timer = null, offer = null;

  function updateAddressSoon() {
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState(history.state, "", addressWith(player, false)), 250);
  }
  player.on("paint", updateAddressSoon);
  player.on("news", () => player.shown && updateAddressSoon()); // out of view, nothing is painted
  player.gone.addEventListener("abort", () => clearTimeout(timer));

  // A link is on offer only while the player is where that leads.
  player.on("refresh", () => {
    if (offer?.box.isConnected && offer.leadsTo !== whereabouts()) say("");
  });

  player.actions.link = async () => {
    const link = new URL(addressWith(player, true)), { token } = document.querySelector(".oga-nav").dataset;
    history.replaceState(history.state, "", link);
    if (token) link.searchParams.set("token", token);
    const box = Object.assign(document.createElement("input"), { readOnly: true, ariaLabel: "Link", value: link });
    offer = { box, leadsTo: whereabouts() };
    const copied = await navigator.clipboard?.writeText(box.value).then(() => true, () => false); // needs https or 127.0.0.1
    const incomplete = player.run.state.private && !player.run.fixed;
    say(`${copied ? "Copied" : "Copy this link"}${incomplete ? ", without your own data" : ""}:`);
    $(".oga-notice").append(box);
    box.focus({ preventScroll: true });
    box.select();
    player.refresh();
  };
  addEventListener("hashchange", () => /^#v\d/.test(location.hash) && location.reload(), { signal: player.gone });
}

// Opens this player's part of the address at which the page was opened.
async function openLink(player) {
  if (!addressIsOurs()) return;
  try {
    const { demos, at } = decodeLink(window.ogaArrival), state = demos[player.run.name];
    if (!state) return;
    if (at === player.run.name) setTimeout(() => player.root.scrollIntoView({ block: "center" }), 100);
    if (!player.run.fixed) await restoreSettings(player, state);
    const step = Number.isInteger(state.step) ? state.step : 0;
    const phase = Number.isInteger(state.phase) && state.phase in player.run.phases ? state.phase : null;
    player.goTo({ step, phase, byPhases: Boolean(state.byPhases) });
  } catch (error) {
    player.say(`${error.name === "Error" ? error.message : "This link is damaged"}. The opening settings are shown.`);
  }
}

async function restoreSettings(player, state) {
  if (state.private) throw new Error("This link was made with somebody’s own data, which stays out of links");
  const { error } = await player.feed.command({ want: "restore", state });
  if (error) throw new Error(`This link does not fit: ${error.replace(/\.$/, "")}`);
}
