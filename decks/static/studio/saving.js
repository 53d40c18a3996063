// Saves the open card, says whether it is saved, and keeps what is not yet saved in this tab.
const RETRY_MS = 3000;

const byId = (id) => document.getElementById(id);
const form = byId("card-form");
const saveState = byId("save-state").dataset;
const signIn = byId("save-state").querySelector("a");
const draftKey = `card ${form.dataset.writer} ${location.pathname}${location.search}`;
let edits = 0;
let editsSent = 0;
let decision = "";
let retry = null;
let afterSaving = null;

const save = () => htmx.trigger(form, "save");
const fields = () => [...byId("card-fields").querySelectorAll("input, textarea, select")];
const isTick = (field) => field.type === "checkbox" || field.type === "radio";

// The draft keeps its revision, so the server merges it like any page that is out of date.
function keepDraft() {
  const values = fields().map((field) => [field.id, isTick(field) ? field.checked : field.value]);
  sessionStorage.setItem(draftKey, JSON.stringify({ revision: byId("revision").value, values }));
}

function restoreDraft() {
  const draft = JSON.parse(sessionStorage.getItem(draftKey));
  if (!draft) return;
  const values = new Map(draft.values);
  for (const field of fields()) {
    if (values.has(field.id)) field[isTick(field) ? "checked" : "value"] = values.get(field.id);
  }
  byId("revision").value = draft.revision;
  saveState.state = "saving";
  save();
}

function showNewerPage() {
  const newer = byId("newer-page").querySelector("template");
  if (!newer) return;
  const callbacks = { beforeAttributeUpdated: (name) => name !== "style" }; // a box keeps the size that it was dragged to
  Idiomorph.morph(byId("card-fields"), newer.innerHTML, { morphStyle: "innerHTML", callbacks });
  byId("revision").value = newer.dataset.revision;
}

function failureOf({ status, responseURL }) {
  if (responseURL && new URL(responseURL).pathname === signIn.pathname) return "signed-out";
  if (status === 403 || status === 404) return "denied";
  return status === 200 ? null : "failed";
}

form.addEventListener("input", () => {
  edits += 1;
  if (saveState.state === "saved") saveState.state = "saving";
  keepDraft();
});

// Only a press chooses a side. htmx would also send a button that merely has the focus.
form.addEventListener("click", ({ target }) => {
  if (target.name !== "decision") return;
  decision = target.value;
  saveState.state = "saving";
  save();
});
form.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.parameters.decision = decision;
  decision = "";
  editsSent = edits;
  clearTimeout(retry);
});

form.addEventListener("htmx:afterRequest", ({ detail }) => {
  const failure = failureOf(detail.xhr);
  const refusal = byId("refusal");
  if (failure) {
    saveState.state = failure;
    retry = setTimeout(save, RETRY_MS);
  } else if (refusal.childElementCount) {
    if (saveState.state !== "refused") refusal.scrollIntoView({ block: "nearest" });
    saveState.state = "refused";
    keepDraft();
  } else if (edits === editsSent) {
    showNewerPage();
    sessionStorage.removeItem(draftKey);
    saveState.state = "saved";
    afterSaving?.();
  } else {
    saveState.state = "saving";
    return keepDraft();
  }
  afterSaving = null;
});

// A link or another form's button, pressed just after typing, waits for the save.
document.addEventListener("click", (event) => {
  const exit = event.target.closest("a[href]:not([target]), button");
  if (!exit || form.contains(exit) || saveState.state !== "saving") return;
  event.preventDefault();
  afterSaving = () => (exit.href ? location.assign(exit.href) : exit.click());
  save();
});

// The draft would not outlive the tab. Signing in leads back here, so that needs no warning.
function warnIfUnsaved(event) {
  if (saveState.state !== "saved") event.preventDefault();
}
addEventListener("beforeunload", warnIfUnsaved);
signIn.addEventListener("click", () => removeEventListener("beforeunload", warnIfUnsaved));

addEventListener("load", restoreDraft); // by then htmx is listening
