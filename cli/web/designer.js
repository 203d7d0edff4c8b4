
// The designer, a new ship and an import: steppers, search, and controls that follow the form.

// Finding a part, whatever its number or spelling.

const SPELLINGS = [[/our/g, "or"], [/oeu/g, "eu"], [/re\b/g, "er"], [/ence/g, "ense"], [/iz/g, "is"]];

function plain(text) {
  const single = text.toLowerCase().replaceAll("_", " ")
    .replace(/ies\b/g, "y").replace(/(ch|sh|x|ss)es\b/g, "$1").replace(/(?<=\w\w[^s\W])s\b/g, "");
  return SPELLINGS.reduce((spelt, [from, to]) => spelt.replace(from, to), single);
}

function narrow() {
  const wanted = byId("find").value.toLowerCase().split(/[\s_]+/).filter(Boolean);
  const found = (text) => wanted.every((word) => text.toLowerCase().includes(word) || plain(text).includes(plain(word)));
  const rows = [...form.querySelectorAll(".picker")];
  // What a row gives and costs is searched only if no name has the words.
  const named = (row) => found(`${row.dataset.names} ${row.closest(".group").querySelector("h3").textContent}`);
  const matches = rows.some(named) ? named : (row) => found(row.textContent);
  for (const row of rows) row.hidden = !matches(row);
  for (const group of form.querySelectorAll(".group, #aboard, #catalogue")) {
    group.hidden = !group.querySelector(".picker:not([hidden])");
  }
  byId("unfound").hidden = rows.some((row) => !row.hidden);
}

function search() {
  narrow();
  for (const group of form.querySelectorAll("details.group")) {
    group.open = Boolean(byId("find").value.trim() || group.querySelector(".changed"));
  }
  byId("redrawn").scrollIntoView();
}

// Steppers.

function type(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

function step(button) {
  const stepper = button.closest(".stepper");
  const input = stepper.querySelector("input");
  const next = (Number(input.value.replaceAll(",", "")) || 0) + Number(button.dataset.step);
  const { least, most } = stepper.dataset;
  type(input, Number(Math.min(Math.max(next, least), most || Infinity).toFixed(9)));
}

// What a violation says to do takes one click, where the part has a single control.

function offerMends() {
  for (const button of form.querySelectorAll("[data-mend]")) button.hidden = !byId(button.dataset.mend);
}

function mend({ dataset, value }) {
  const control = byId(dataset.mend);
  control.closest("details")?.setAttribute("open", "");
  if (control.type === "checkbox") control.click();
  else type(control, value.startsWith("+") ? Number(control.value) + Number(value) : value);
}

// Redrawing. What each choice gives depends on the others, and is slower to find than the preview.

let redrawTimer, redrawing, outdated;

// Replaces all but the focused control and what holds it, so that typing and an open list go on.
function graft(old, fresh) {
  const focused = document.activeElement;
  if (old === focused) return relabel(old, fresh);
  const twin = old.contains(focused) && focused.id && fresh.querySelector(`#${CSS.escape(focused.id)}`);
  const holder = (parent, inner) => [...parent.children].find((child) => child.contains(inner));
  const [kept, passed] = twin ? [holder(old, focused), holder(fresh, twin)] : [];
  if (!twin || kept.tagName !== passed.tagName) return old.replaceWith(fresh);
  const siblings = [...fresh.childNodes];
  for (const child of [...old.childNodes]) if (child !== kept) child.remove();
  kept.before(...siblings.slice(0, siblings.indexOf(passed)));
  kept.after(...siblings.slice(siblings.indexOf(passed) + 1));
  old.className = fresh.className;
  graft(kept, passed);
}

function relabel(list, fresh) {
  for (const option of list.options ?? []) {
    const text = [...fresh.options].find((each) => each.value === option.value)?.text;
    if (text && text !== option.text) option.text = text;
  }
}

async function redraw() {
  // One at a time, since the server cannot drop a request that it has begun.
  if (redrawing) return;
  [redrawing, outdated] = [true, false];
  const fields = new FormData(form);
  const body = form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields);
  const answer = fetch(form.getAttribute("action"), { method: "POST", body }).then(parsed);
  // The preview says so if the workbench does not answer.
  const fresh = await answer.then((page) => byId("redrawn", page), () => null);
  redrawing = false;
  if (outdated) return redrawSoon();
  if (fresh) {
    for (const open of form.querySelectorAll("#redrawn details[open]")) fresh.querySelector(`#${open.id}`)?.setAttribute("open", "");
    const focused = document.activeElement;
    const top = focused.getBoundingClientRect().top;
    graft(byId("redrawn"), fresh);
    if (byId("find")) narrow();
    if (byId("redrawn").contains(focused)) scrollBy(0, focused.getBoundingClientRect().top - top);
  }
  byId("redrawn").removeAttribute("aria-busy");
}

function redrawSoon() {
  outdated = true;
  byId("redrawn").setAttribute("aria-busy", "true");
  clearTimeout(redrawTimer);
  redrawTimer = setTimeout(redraw, 350);
}

// A draft may name controls that only a redrawn page has, such as a turret's third weapon.
function resume() {
  const present = new Set([...form.elements].map(slot));
  for (const [key, value] of Object.entries(savedDraft(draftName).edits)) {
    if (present.has(key) || value === false || !/^(slot|times):/.test(key)) continue;
    const [name, ticked] = key.split("=");
    byId("redrawn").append(Object.assign(document.createElement("input"), { type: "hidden", name, value: ticked ?? value }));
  }
  redrawSoon();
}

function follow({ target }) {
  if (target.id === "find") return search();
  const times = target.closest(".builder")?.querySelector(".stepper input");
  if (times && times !== target && !times.value) type(times, 1);
  if (byId("redrawn").dataset.follows.split(" ").some((start) => target.name.startsWith(start))) redrawSoon();
}

// Commissioning or merging from another page asks about what the designer has not saved.
function askAboutEdits() {
  const question = form.querySelector("[data-designer]");
  const name = question && nameOfDraft(question.dataset.designer);
  if (!name || !savedDraft(name)) return;
  const record = form.querySelector(".record");
  const ask = (asking) => {
    question.hidden = !asking;
    record?.toggleAttribute("disabled", asking);
  };
  ask(true);
  question.querySelector("button").addEventListener("click", () => {
    sessionStorage.removeItem(name);
    ask(false);
  });
}

document.addEventListener("takenup", askAboutEdits);
if (form) askAboutEdits();
if (byId("redrawn")) {
  if (!byId("restored").hidden) resume();
  form.addEventListener("input", follow);
  form.addEventListener("click", ({ target }) => (target.dataset.step ? step(target) : target.dataset.mend && mend(target)));
  offerMends();
  new MutationObserver(offerMends).observe(byId("preview"), { childList: true });
  // Safari gives a button no focus, and a redraw would then take it from under the finger.
  form.addEventListener("pointerdown", ({ target }) => target.dataset.step && target.focus());
  form.addEventListener("keydown", (event) => {
    const way = { ArrowUp: "more", ArrowDown: "less" }[event.key];
    const button = way && byId(`${way}:${event.target.name}`);
    if (!button) return;
    event.preventDefault();
    step(button);
  });
  // Enter and Preview stay on the page, which keeps the focus and a chosen file.
  form.addEventListener("submit", (event) => {
    if (event.submitter?.value !== "preview" || event.submitter.hasAttribute("formaction")) return;
    event.preventDefault();
    refreshSoon();
    if (document.activeElement.id === "find") form.querySelector(".picker:not([hidden]) :is(input, select)")?.focus();
  });
}
