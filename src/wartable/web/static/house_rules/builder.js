// The form that builds a house rule from menus. Its words, and what they mean, all come from the server.

import { call, messageOf } from "../api.js";
import { fill, find, html, reveal } from "../dom.js";
import { field, patient, RULES } from "../forms/fields.js";
import { Latest } from "../tools/latest.js";
import { offerToUnits } from "./giving.js";
import { effectMenus, fieldControl, newEffect } from "./menus.js";
import { previewOf } from "./preview.js";

const WORK = `house rule ${RULES}`;
const JUST_KEPT = "house rule just kept";
const form = find("#draft", HTMLFormElement);
const shown = find("#preview > div", HTMLElement);
const keeping = find("#keeping", HTMLFormElement);
const keepButton = find("button", HTMLButtonElement, keeping);
const status = find("[role=status]", HTMLElement, keeping);
const packs = field("rule-pack");

/** @type {RuleMenus} */
let menus;
/** @type {RuleDraft} */
let draft;
/** The draft as it was last kept. @type {KeptRule | null} */
let kept = null;

/** What was kept, if it is still in a pack that is in force. */
function stillKept() {
  const inForce = [...packs.querySelectorAll("option")].some(({ value }) => value === kept?.pack);
  const row = [...document.querySelectorAll("section")].find((each) => each.dataset.pack === kept?.pack);
  return kept && inForce && !row?.hidden && row?.dataset.text?.includes(kept.toml) ? kept : null;
}

function request() {
  return { rules: RULES, draft: structuredClone(draft), pack: packs.value, in_place_of: stillKept()?.toml ?? "" };
}

function store() {
  sessionStorage.setItem(WORK, JSON.stringify({ draft, kept }));
}

/** @param {RulePreview | null} preview of a sound draft */
function showSteps(preview) {
  const done = preview?.toml === stillKept()?.toml ? stillKept() : null;
  keepButton.disabled = !preview || Boolean(done);
  status.className = "fine";
  status.textContent = done ? `${done.name} is in ${done.pack_name}, and in force.` : "";
}

/** @type {Latest<ReturnType<typeof request>, RulePreview | string>} */
const previews = new Latest(
  (asked) => call("house-rules/preview", asked).catch(messageOf),
  (reply, asked) => {
    if (JSON.stringify(asked.draft) !== JSON.stringify(draft)) return;
    if (typeof reply === "string") fill(shown, html("p", { class: "problem" }, reply));
    else fill(shown, ...previewOf(draft, reply));
    showSteps(typeof reply === "string" ? null : reply);
  },
  shown,
);
const previewSoon = patient(() => previews.ask(request()));

function controls() {
  return [...form.querySelectorAll("select, input, button")];
}

/** The focus stays in its place. */
function draw() {
  const focused = document.activeElement ? controls().indexOf(document.activeElement) : -1;
  field("rule-name").value = draft.name;
  field("rule-kind").value = draft.kind;
  const fields = menus.fields[draft.kind] ?? [];
  fill(find("#effects", HTMLElement), ...effectMenus(menus, draft, changed));
  fill(find("#details", HTMLElement), ...fields.map((each) => fieldControl(each, draft, changed)));
  const next = controls()[focused];
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

function changed(redraw = false) {
  if (redraw) draw();
  store();
  previewSoon();
}

/** @param {RuleSample} sample an example, or a rule that is `kept` */
function galleryCard(sample) {
  function take() {
    draft = structuredClone(sample.draft);
    if (sample.kept) {
      kept = sample.kept;
      packs.value = kept.pack;
      offerToUnits(kept.name);
    }
    showSteps(null); // its preview is about to move the button
    changed(true);
    form.scrollIntoView({ block: "nearest" });
  }
  const { name, kind } = sample.draft;
  const title = html("strong", {}, name, kind !== "rule" && html("small", {}, ` ${kind}`));
  return html("button", { type: "button", onclick: take }, title, html("small", {}, sample.pitch));
}

/** @param {Event} event */
async function keep(event) {
  event.preventDefault();
  keepButton.disabled = true;
  try {
    kept = await call("house-rules", request());
    store();
    sessionStorage.setItem(JUST_KEPT, "yes");
    history.scrollRestoration = "manual";
    location.reload();
  } catch (error) {
    status.className = "problem";
    status.textContent = messageOf(error);
    keepButton.disabled = false;
    reveal(status);
  }
}

async function start() {
  menus = await call(`house-rules/form?rules=${RULES}`);
  const blank = { name: "Our rule", kind: "rule", effects: menus.hooks.slice(0, 1).map(newEffect), fields: {} };
  const work = JSON.parse(sessionStorage.getItem(WORK) ?? "{}");
  draft = work.draft ?? blank;
  kept = work.kept ?? null;
  packs.value = stillKept()?.pack ?? packs.value;
  fill(find("#gallery", HTMLElement), ...menus.gallery.map(galleryCard));
  fill(find("#own-rules .gallery", HTMLElement), ...menus.own.map(galleryCard));
  find("#own-rules", HTMLElement).hidden = menus.own.length === 0;
  field("rule-name").addEventListener("input", () => {
    draft.name = field("rule-name").value;
    changed();
  });
  field("rule-kind").addEventListener("change", () => {
    const kind = field("rule-kind").value;
    draft = { ...draft, kind, fields: {}, effects: kind === "keyword" ? [] : draft.effects };
    changed(true);
  });
  keeping.addEventListener("submit", keep);
  draw();
  previews.ask(request());
  offerToUnits(kept?.name ?? "");
  if (sessionStorage.getItem(JUST_KEPT)) {
    sessionStorage.removeItem(JUST_KEPT);
    await previews.settled();
    keeping.scrollIntoView({ block: "center" });
    history.scrollRestoration = "auto";
  }
}

form.addEventListener("submit", (event) => event.preventDefault());
start().catch((error) => fill(shown, html("p", { class: "problem" }, messageOf(error))));
