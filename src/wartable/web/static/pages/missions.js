// The mission editor. The table, the forms and the pack's text all change one draft, which the server checks.

import { call, isOutdated, messageOf, newId } from "../api.js";
import { button, countDoubleClicksOnce, fill, find, html } from "../dom.js";
import { field, patient, RULES } from "../forms/fields.js";
import { encoded } from "../forms/files.js";
import { ask } from "../forms/keeping.js";
import { Clauses, showSentences } from "../missions/clauses.js";
import { Draft } from "../missions/draft.js";
import { Drawing } from "../missions/drawing.js";
import { wireFairness } from "../missions/fairness.js";
import { goToLine, markMistake } from "../missions/mistakes.js";
import { planOf, resize } from "../missions/things.js";
import { briefPanel, inWords } from "../panels/brief.js";

const editor = find("#editor", HTMLElement);
const status = find("#status", HTMLElement);
const source = find("[name=pack]", HTMLTextAreaElement);
const wanted = new URLSearchParams(location.search).get("mission");

/** @type {MissionKit} */
const kit = await call(`missions/kit?rules=${RULES}`);
const draft = await openDraft();
const drawing = new Drawing(draft.version.plan, kit.spares, planChanged);
const clauses = new Clauses(kit.forms, () => planChanged(true));
const checkSoon = patient(check);
const tellFairness = wireFairness(soundText);
let checks = 0;
let keeping = false;

/** @param {string | null} id */
function keyOf(id) {
  return `mission ${RULES} ${id ?? "new"}`;
}

async function openDraft() {
  const blank = { plan: planOf(structuredClone(kit.blank)), text: null };
  try {
    if (wanted) {
      const { revision, text } = await call(`missions/kept/${encodeURIComponent(wanted)}`);
      return new Draft(keyOf(wanted), { id: wanted, revision }, { ...blank, text });
    }
  } catch (error) {
    editor.before(html("p", { class: "problem" }, messageOf(error)));
  }
  return new Draft(keyOf(null), { id: newId(), revision: 0 }, blank);
}

function planChanged(typed = false) {
  const { plan } = draft.version;
  // Markers on the table need a kind, so the first one brings its own.
  if (plan.markers.length > 0 && !plan.mission.markers && !typed) {
    plan.mission.markers = [{}];
    showClauses();
  }
  draft.version.text = null;
  changed(typed);
}

/** @param {boolean} typed */
function changed(typed) {
  draft.record(typed);
  showHistory();
  checks++;
  editor.ariaBusy = "true";
  checkSoon();
}

function showHistory() {
  find("#undo", HTMLButtonElement).disabled = !draft.canUndo;
  find("#redo", HTMLButtonElement).disabled = !draft.canRedo;
}

function showClauses() {
  fill(find("#clauses", HTMLElement), ...clauses.parts(draft.version.plan.mission));
}

function showPlan() {
  const { plan } = draft.version;
  field("title").value = plan.title;
  field("text").value = plan.text ?? "";
  field("width").value = String(plan.table[0]);
  field("depth").value = String(plan.table[1]);
  field("length").value = String(plan.terms[kit.length]);
  for (const kind of kit.scattered) field(`pairs-${kind}`).value = String(plan.pairs[kind] ?? 0);
  drawing.show(plan);
  showClauses();
}

/** After an undo, or anything else that replaces the whole draft. */
function showAfresh() {
  if (draft.version.text !== null) source.value = draft.version.text;
  showPlan();
  showHistory();
  return check();
}

/** @param {string} problem @param {MissionMistake | null} mistake the same, in the words of the forms */
function showStatus(problem, mistake = null) {
  const line = Number(/\bline (\d+)/.exec(problem)?.[1]);
  const isKept = draft.origin.revision > 0 && !draft.isChanged;
  const news = isKept ? "It is kept in your library." : "It can be played. It is not kept yet.";
  const marked = markMistake(mistake);
  const words = html("span", { class: problem ? "problem" : "fine" }, marked?.text ?? (problem || news));
  const pointer = marked
    ? button("Show me", marked.goThere)
    : line > 0 && button("Show the line", () => goToLine(line));
  fill(status, words, pointer);
}

/** @returns {Promise<CheckedMission | null>} null if the server is away */
async function check() {
  const { plan, text } = draft.version;
  const number = ++checks;
  try {
    /** @type {CheckedMission} */
    const checked = await call("missions/check", text === null ? { rules: RULES, plan } : { rules: RULES, text });
    if (number === checks) showChecked(checked, text !== null);
    return checked;
  } catch (error) {
    showStatus(messageOf(error));
    return null;
  }
}

/** @param {CheckedMission} checked @param {boolean} typed whether it was the pack's text that was checked */
function showChecked({ text, problem, mistake, plan, brief, sentences }, typed) {
  if (!typed) source.value = text;
  else if (plan) {
    draft.follow(planOf(plan));
    showPlan();
  }
  // While the typed text has a mistake, a change to the forms would throw that text away.
  for (const part of editor.querySelectorAll(".forms")) part.toggleAttribute("inert", typed && !plan);
  if (typed && !plan) find("#source", HTMLDetailsElement).open = true;
  if (brief) showSentences(editor, sentences);
  if (brief) fill(find("#told", HTMLElement), ...inWords(brief.passages));
  find("#told", HTMLElement).classList.toggle("stale", !brief);
  fill(find("#handout", HTMLElement), brief ? briefPanel(brief) : html("p", {}, "This mission has a mistake to mend."));
  drawing.showAreas(brief ?? null);
  showStatus(problem, mistake);
  tellFairness(text);
  editor.ariaBusy = "false";
}

async function soundText() {
  const checked = await check();
  return checked && !checked.problem ? checked.text : null;
}

/** @param {string} text @returns {Promise<{id: string, revision: number, name: string} | null>} */
async function send(text) {
  try {
    return await call("missions", { rules: RULES, text, ...draft.origin });
  } catch (error) {
    if (!isOutdated(error)) throw error;
    const answer = await ask(`${error.message} Keep this as well, as a mission of its own?`, "Keep both");
    return answer ? call("missions", { rules: RULES, text, id: newId(), revision: 0 }) : null;
  }
}

/** Gives whether the mission is now in the library. */
async function keep() {
  if (keeping) return false;
  keeping = true;
  try {
    const text = await soundText();
    const sent = JSON.stringify(draft.version);
    const kept = text && (await send(text));
    if (!kept) return false;
    draft.keptAs({ id: kept.id, revision: kept.revision }, keyOf(kept.id), sent);
    history.replaceState(history.state, "", `?rules=${RULES}&mission=${kept.id}`);
    listAsOwn(kept.id, kept.name);
    showStatus("");
    return true;
  } catch (error) {
    showStatus(messageOf(error));
    return false;
  } finally {
    keeping = false;
  }
}

/** @param {string} id @param {string} name */
function listAsOwn(id, name) {
  const own = find("#own", HTMLElement);
  const href = `/missions?rules=${RULES}&mission=${id}`;
  const link = [...own.querySelectorAll("a")].find((each) => each.getAttribute("href") === href) ?? html("a", { href });
  own.querySelector("[aria-current]")?.removeAttribute("aria-current");
  link.ariaCurrent = "page";
  fill(link, html("bdi", {}, name));
  if (!link.isConnected) own.append(link);
}

/** Replaces the draft, in a way that Undo takes back. @param {() => Promise<Partial<Draft["version"]>>} fetched */
async function replaceDraft(fetched) {
  try {
    draft.version = { ...draft.version, text: null, ...(await fetched()) };
    draft.record(false);
    await showAfresh();
  } catch (error) {
    showStatus(messageOf(error));
  }
}

/** A list that acts as a menu. @param {string} name @param {(value: string) => Promise<MissionPlan>} planFor */
function replaceOnChoice(name, planFor) {
  document.querySelector(`[name=${name}]`)?.addEventListener("change", () => {
    const { value } = field(name);
    field(name).value = "";
    if (value) replaceDraft(async () => ({ plan: planOf(await planFor(value)) }));
  });
}

/** @param {string} name @param {(plan: MissionPlan, value: string) => unknown} take */
function onInput(name, take) {
  field(name).addEventListener("input", () => {
    take(draft.version.plan, field(name).value);
    planChanged(true);
  });
}

onInput("title", (plan, title) => Object.assign(plan, { title }));
onInput("text", (plan, text) => Object.assign(plan, { text }));
onInput("length", (plan, value) => Object.assign(plan.terms, { [kit.length]: Number(value) }));
for (const kind of kit.scattered)
  onInput(`pairs-${kind}`, (plan, value) => Object.assign(plan.pairs, { [kind]: Number(value) }));
for (const name of ["width", "depth"]) {
  field(name).addEventListener("change", () => {
    if (!(field("width").reportValidity() && field("depth").reportValidity())) return;
    resize(draft.version.plan, [Number(field("width").value), Number(field("depth").value)]);
    drawing.show(draft.version.plan);
    planChanged();
  });
}
source.addEventListener("input", () => {
  draft.version.text = source.value;
  changed(true);
});
replaceOnChoice("model", async (scenario) =>
  scenario === "*"
    ? structuredClone(kit.blank)
    : call(`missions/copy?${new URLSearchParams({ rules: RULES, scenario })}`),
);
replaceOnChoice("zones", async (deployment) => {
  const { plan } = draft.version;
  const attacks = (plan.mission.attacker ?? "nobody") !== "nobody";
  return { ...plan, zones: await call("missions/zones", { rules: RULES, deployment, size: plan.table, attacks }) };
});
const picker = find("[name=file]", HTMLInputElement);
picker.addEventListener("change", async () => {
  const [file] = picker.files ?? [];
  if (file)
    await replaceDraft(async () => ({
      text: (await call("missions/check", { rules: RULES, file: await encoded(file) })).text,
    }));
  picker.value = "";
});
find("#undo", HTMLElement).addEventListener("click", () => {
  draft.undo();
  showAfresh();
});
find("#redo", HTMLElement).addEventListener("click", () => {
  draft.redo();
  showAfresh();
});
find("#keep", HTMLElement).addEventListener("click", keep);
find("#play", HTMLElement).addEventListener("click", async () => {
  if (await keep()) location.assign(`/setup?rules=${RULES}&scenario=kept:${draft.origin.id}`);
});
find("#print", HTMLElement).addEventListener("click", async () => {
  if (await soundText()) print();
});
find("#download", HTMLElement).addEventListener("click", async () => {
  if (await keep()) location.assign(`/api/library/${draft.origin.id}/file`);
});
for (const { kind, name } of kit.spares) find("[name=kind]", HTMLSelectElement).add(new Option(name, kind));
if (draft.origin.revision > 0) {
  find("#own [aria-current]", HTMLElement).removeAttribute("aria-current");
  document.querySelector(`#own [href$="=${CSS.escape(draft.origin.id)}"]`)?.setAttribute("aria-current", "page");
}
editor.hidden = false;
showAfresh();
countDoubleClicksOnce(find("#clauses", HTMLElement), find("#drawing", HTMLElement));
