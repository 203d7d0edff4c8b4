// Conveniences only: the server works out every figure, and each form works without this.
"use strict";
let form; // The one form that is open, on a page of its own or in place.
const byId = (id, page = document) => page.getElementById(id);

// Drafts: what was typed and not yet recorded, kept by this browser tab for each form and subject.

let draftName;
const savedDraft = (name) => JSON.parse(sessionStorage.getItem(name));
const slot = (input) => (input.type === "checkbox" ? `${input.name}=${input.value}` : input.name);
const typable = (input) => input.name && !["hidden", "file", "submit"].includes(input.type);

function keep(input) {
  const edits = savedDraft(draftName)?.edits ?? {};
  edits[slot(input)] = input.type === "checkbox" ? input.checked : input.value;
  // With its key, a draft that was in fact recorded is known for a repeat.
  sessionStorage.setItem(draftName, JSON.stringify({ key: form.elements.key.value, edits }));
}

function restore(within) {
  const draft = savedDraft(draftName);
  if (!draft) return false;
  form.elements.key.value = draft.key;
  for (const input of within.querySelectorAll("input, select, textarea")) {
    if (!typable(input) || !(slot(input) in draft.edits)) continue;
    input[input.type === "checkbox" ? "checked" : "value"] = draft.edits[slot(input)];
    input.closest("details")?.setAttribute("open", "");
  }
  return true;
}

function forgetRecorded(page) {
  const key = page.querySelector("[data-key]")?.dataset.key;
  for (const name of Object.keys(sessionStorage)) {
    if (name.startsWith("draft ") && savedDraft(name).key === key) sessionStorage.removeItem(name);
  }
  return key;
}

// The live preview: the server draws the page, and the parts that change are taken from it.

let timer, asking;

const parsed = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

async function drawn(signal) {
  const fields = new FormData(form);
  const body = form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields);
  body.set("intent", "preview");
  body.set("live", "yes");
  const answer = await fetch(form.getAttribute("action"), { method: "POST", body, signal });
  if (answer.status !== 429) return parsed(answer);
  // A phone has used its allowance. Its last quote is not for what is typed now.
  byId("gist").textContent = "Waiting for the quote…";
  await new Promise((resolve) => setTimeout(resolve, 1000 * answer.headers.get("Retry-After")));
  return drawn(signal);
}

async function refresh(signal) {
  try {
    let page = await drawn(signal);
    const token = page.querySelector("form.bench [name=token]")?.value;
    if (token && token !== form.elements.token.value) {
      for (const input of document.querySelectorAll("[name=token]")) input.value = token;
      page = await drawn(signal);
    }
    show(page);
  } catch {
    if (!signal.aborted) byId("preview").textContent = "The workbench does not answer. Is it running?";
  }
  if (!signal.aborted) byId("preview").removeAttribute("aria-busy");
}

function show(page) {
  const preview = byId("preview");
  if (forgetRecorded(page) || !byId("preview", page)) {
    preview.replaceChildren(...page.querySelectorAll("[data-key], .refusal"));
    return;
  }
  const focused = document.activeElement;
  const opened = Boolean(byId("particulars")?.open);
  preview.replaceChildren(...byId("preview", page).childNodes);
  byId("particulars")?.toggleAttribute("open", opened);
  byId("gist").setAttribute("href", byId("gist", page).getAttribute("href"));
  byId("gist").replaceChildren(...byId("gist", page).childNodes);
  showFault(byId("fault", page));
  if (!focused.isConnected) [...form.elements].find((each) => slot(each) === slot(focused))?.focus();
}

function showFault(fault) {
  for (const old of form.querySelectorAll(".choices .refusal, #fault")) old.remove();
  for (const input of form.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
  if (!fault) return;
  const name = fault.closest("[data-field]").dataset.field;
  const field = form.querySelector(`[data-field="${CSS.escape(name)}"]`);
  const input = field?.querySelector("input, select, textarea");
  field?.append(fault.cloneNode(true));
  field?.closest("details")?.setAttribute("open", "");
  input?.setAttribute("aria-invalid", "true");
  input?.setAttribute("aria-describedby", "fault");
}

function stopRefreshing() {
  clearTimeout(timer);
  asking?.abort();
}

function refreshSoon() {
  if (!("live" in form.dataset)) return;
  stopRefreshing();
  asking = new AbortController();
  byId("preview").setAttribute("aria-busy", "true");
  timer = setTimeout(refresh, 200, asking.signal);
}

function nameOfDraft(address) {
  const subject = new URL(address, location);
  subject.searchParams.delete("back");
  subject.searchParams.sort();
  return `draft ${subject.pathname}${subject.search}`;
}

function takeUp(bench) {
  form = bench;
  draftName = nameOfDraft(form.getAttribute("action"));
  if ("sent" in form.dataset) {
    // The server may have given it a new key.
    const draft = savedDraft(draftName);
    if (draft) sessionStorage.setItem(draftName, JSON.stringify({ ...draft, key: form.elements.key.value }));
  } else if (restore(form)) {
    byId("restored").hidden = false;
    refreshSoon();
  }
  form.addEventListener("input", ({ target }) => {
    if (!target.name) return;
    if (typable(target)) keep(target);
    refreshSoon();
  });
  form.addEventListener("submit", stopRefreshing);
  byId("restored").querySelector("button").addEventListener("click", () => {
    sessionStorage.removeItem(draftName);
    if (form.closest("#panel")) openInPlace(form.getAttribute("action"));
    else location.replace(form.getAttribute("action"));
  });
  form.dispatchEvent(new Event("takenup", { bubbles: true }));
}

forgetRecorded(document);
if (document.querySelector("form.bench")) takeUp(document.querySelector("form.bench"));
// A browser does not focus a refusal by itself if the address has a fragment, or on a reload.
document.querySelector("[autofocus]")?.focus();
