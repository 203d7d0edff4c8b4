// A player's page follows the referee's open entries. It is drawn again around what is being typed.
"use strict";
const { versionAt } = document.currentScript.dataset;
let { version } = document.currentScript.dataset;

const typedIn = new WeakSet();
document.addEventListener("input", ({ target }) => typedIn.add(target));

const controlsByName = () => new Map(
  [...document.querySelectorAll("input:not([type=hidden]), select, textarea")].map((each) => [slot(each) || each.id, each]),
);

async function askFor(address) {
  const response = await fetch(address, { signal: AbortSignal.timeout(20_000) });
  // A page that refuses, say for a ship that was sold, is still the page to show.
  if (response.status === 429 || response.status >= 500) throw new Error(response.statusText);
  return response;
}

// The form itself stays, with its listeners. A choice that was not touched must become the ship's
// new one, or the quote would be for changing it back.
function renewForm(fresh) {
  const choices = fresh.querySelector(".choices");
  choices.querySelector("#restored").replaceWith(form.querySelector("#restored"));
  restore(choices);
  form.querySelector(".choices").replaceWith(choices);
  fresh.replaceWith(form);
}

function showFollowed(page, panel, panelPage) {
  const [focused, top, controls] = [document.activeElement, scrollY, controlsByName()];
  const nameOf = (details) => details.querySelector("summary").textContent;
  const opened = new Set([...document.querySelectorAll("details[open]")].map(nameOf));
  document.querySelector(".leaf").replaceWith(page.querySelector(".leaf"));
  document.title = page.title;
  const content = panelPage?.querySelector("form.bench, [data-panel], .refusal");
  if (content) {
    panel.replaceChildren(content);
    putInPlace(panel);
  }
  const fresh = document.querySelector("form.bench");
  if (form && fresh) renewForm(fresh);
  for (const [name, twin] of controlsByName()) {
    const old = controls.get(name);
    if (!typedIn.has(old)) continue;
    // A list may have new choices. Anything else is kept whole, with its caret.
    if (twin.matches("select")) typedIn.add(Object.assign(twin, { value: old.value }));
    else twin.replaceWith(old);
  }
  for (const details of document.querySelectorAll("details")) details.open ||= opened.has(nameOf(details));
  (byId(focused.id) ?? (focused.isConnected ? focused : null))?.focus({ preventScroll: true });
  if (form && byId("redrawn")) {
    narrow();
    if (savedDraft(draftName)) resume();
  }
  if (form?.isConnected) refreshSoon();
  scrollTo(0, top);
}

async function catchUp() {
  const answer = await askFor(versionAt);
  if (!answer.ok) return "This link has lapsed";
  const latest = await answer.text();
  if (latest !== version) {
    const panel = byId("panel");
    const page = await parsed(await askFor(location.href));
    const panelPage = panel && (await parsed(await askFor(form?.getAttribute("action") ?? opener.getAttribute("href"))));
    // If the player has opened or closed a panel meanwhile, the next turn does it.
    if (panel === byId("panel")) {
      showFollowed(page, panel, panelPage);
      version = latest;
    }
  }
  return "Players’ view";
}

async function keepFollowing() {
  if (!document.hidden) {
    const state = await catchUp().catch(() => "Out of touch");
    const mode = document.querySelector(".mode");
    if (mode.textContent !== state) mode.textContent = state;
  }
  setTimeout(keepFollowing, 2000);
}

keepFollowing();
