// Acts in place. A link's form is fetched into a panel, and the page is redrawn once it is recorded.

const hasOwnForm = Boolean(form);
let opener, place, sending;

function closePanel() {
  stopRefreshing();
  document.querySelector(".holds-panel")?.remove();
  opener?.removeAttribute("aria-expanded");
  form = undefined;
}

// Puts something after the section, row or buttons that it was asked for from.
function putInPlace(content) {
  const after = place?.isConnected ? place : place?.id && byId(place.id);
  const holder = document.createElement(after?.matches?.("tr, li") ? after.tagName : "div");
  holder.className = "holds-panel";
  const cell = holder.matches("tr") ? Object.assign(holder.insertCell(), { colSpan: after.cells.length }) : holder;
  cell.append(content);
  if (after) after.after(holder);
  else byId("content").prepend(holder);
  holder.scrollIntoView({ block: "nearest" });
}

function showPanel(page) {
  const panel = Object.assign(document.createElement("div"), { id: "panel", tabIndex: -1 });
  const bench = page.querySelector("form.bench");
  const content = bench ?? page.querySelector("[data-panel], .refusal");
  if (bench && !bench.querySelector(".choices > h2")) {
    bench.querySelector(".choices").prepend(Object.assign(document.createElement("h2"), { textContent: bench.ariaLabel }));
  }
  const undoing = byId("undoing", page);
  closePanel();
  panel.append(content);
  putInPlace(panel);
  opener?.setAttribute("aria-expanded", "true");
  if (bench) takeUp(bench);
  // An Undo that was refused as stale now names the right entry.
  if (undoing && bench?.matches("[action^='/undo'], [action^='/redo']")) byId("undoing").replaceWith(undoing);
  // On a phone the keyboard comes up, so only a field that must be typed in takes the focus.
  const needed = panel.querySelectorAll(":is(input, textarea)[aria-required], .row input");
  const empty = [...needed].find((input) => !input.value);
  (panel.querySelector("[autofocus]") ?? empty ?? panel).focus({ preventScroll: true });
}

function showRecorded(page, address) {
  const written = page.querySelector("#content > .written");
  forgetRecorded(page);
  closePanel();
  written?.remove();
  const opened = [...document.querySelectorAll("details")].map((each) => each.open);
  document.querySelector(".leaf").replaceWith(page.querySelector(".leaf"));
  document.querySelectorAll("details").forEach((each, index) => (each.open ||= Boolean(opened[index])));
  document.title = page.title;
  address.searchParams.delete("done");
  address.searchParams.delete("again");
  history.replaceState(null, "", address);
  if (!written) return;
  if (place?.id) byId(place.id)?.scrollIntoView({ block: "nearest" });
  putInPlace(written);
  written.focus({ preventScroll: true });
}

function noAnswer() {
  const message = Object.assign(document.createElement("p"), { className: "refusal", role: "alert" });
  message.textContent = "The workbench does not answer. Is it running? What you typed is kept.";
  if (form) return byId("preview").replaceChildren(message);
  closePanel();
  putInPlace(message);
}

async function openInPlace(address) {
  try {
    showPanel(await parsed(await fetch(address)));
  } catch {
    noAnswer();
  }
}

async function sendInPlace(sent, button) {
  if (sending) return;
  sending = true;
  try {
    const body = new URLSearchParams(new FormData(sent, button));
    const response = await fetch(sent.getAttribute("action"), { method: "POST", body });
    const page = await parsed(response);
    if (response.redirected) showRecorded(page, new URL(response.url));
    else showPanel(page);
  } catch {
    noAnswer();
  } finally {
    sending = false;
  }
}

function cancel() {
  closePanel();
  opener?.focus();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-in-place], a[data-part][href], #panel a.cancel");
  if (!link || hasOwnForm || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.matches(".cancel, [aria-expanded]")) return cancel();
  if (!link.closest("#panel")) {
    opener?.removeAttribute("aria-expanded");
    opener = link;
    place = link.closest("tr, .fleet > li, section[id]") ?? link.closest("#content .actions");
  }
  openInPlace(link.getAttribute("href"));
});

document.addEventListener("submit", (event) => {
  const sent = event.target;
  if (hasOwnForm || !sent.closest("#panel, #undoing")) return;
  event.preventDefault();
  if (sent.closest("#panel") && event.submitter?.value === "preview") return refreshSoon();
  // An Undo by key, or from a result, is answered where the last result stood.
  if (event.submitter?.closest("#undoing")) place = opener = undefined;
  sendInPlace(sent, event.submitter);
});

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (key === "escape" && byId("panel")) return cancel();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.repeat) return;
  if (key === "enter") return form?.querySelector(".record")?.click();
  // In a form, these keys undo typing.
  if (!["z", "y"].includes(key) || event.target.closest("input, textarea, select, form.bench")) return;
  event.preventDefault();
  byId(key === "y" || event.shiftKey ? "redo" : "undo")?.requestSubmit();
});
