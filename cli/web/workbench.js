// Conveniences only: the server works out every figure, and each form works without this.
"use strict";
const form = document.querySelector("form[data-live]");
const preview = document.getElementById("preview");
const find = document.getElementById("find");
let timer, asking;

async function refresh(signal) {
  const body = new URLSearchParams(new FormData(form));
  body.set("intent", "live");
  try {
    const response = await fetch(form.action, { method: "POST", body, signal });
    const answer = new DOMParser().parseFromString(await response.text(), "text/html");
    const opened = preview.querySelector("#particulars")?.open;
    const focused = preview.querySelector("input:focus")?.value;
    const shown = response.ok ? answer.body.childNodes : answer.querySelectorAll(".refusal");
    preview.replaceChildren(...shown);
    preview.querySelector("#particulars")?.toggleAttribute("open", Boolean(opened));
    [...preview.querySelectorAll("input")].find((box) => box.value === focused)?.focus();
  } catch {
    if (!signal.aborted) preview.textContent = "The workbench does not answer. Is it running?";
  }
  if (!signal.aborted) preview.removeAttribute("aria-busy");
}

form?.addEventListener("input", (event) => {
  if (event.target === find) return;
  clearTimeout(timer);
  asking?.abort();
  asking = new AbortController();
  preview.setAttribute("aria-busy", "true");
  timer = setTimeout(refresh, 200, asking.signal);
});

find?.removeAttribute("hidden");
find?.addEventListener("input", () => {
  const wanted = find.value.trim().toLowerCase().replaceAll("_", " ");
  for (const group of form.querySelectorAll(".group")) {
    const pickers = [...group.querySelectorAll(".picker")];
    for (const picker of pickers) {
      picker.hidden = !picker.textContent.toLowerCase().replaceAll("_", " ").includes(wanted);
    }
    group.hidden = pickers.every((picker) => picker.hidden);
    group.open ||= Boolean(wanted);
  }
});
