// Every sheet was typeset and escaped with the page. This only chooses which one is shown.
"use strict";
const element = (id) => document.getElementById(id);
const { lines, stops } = JSON.parse(element("slides").textContent);
const slider = element("stop");

function show() {
  const [command, caption, note, x, sheet] = stops[slider.value];
  const past = slider.value !== slider.max;
  element("sheet").innerHTML = sheet.map((place) => lines[place]).join("\n");
  element("caption").textContent = caption;
  element("note").textContent = note;
  slider.setAttribute("aria-valuetext", caption);
  element("earlier").setAttribute("aria-disabled", slider.value === slider.min);
  element("later").setAttribute("aria-disabled", !past);
  element("cursor").setAttribute("x", x);
  element("cursor").setAttribute("visibility", past ? "visible" : "hidden");
  document.body.classList.toggle("past", past);
  document.querySelector("#log [aria-current]")?.removeAttribute("aria-current");
  if (past) element(`command-${command}`)?.setAttribute("aria-current", "true");
}

function step(by) {
  slider.stepUp(by);
  show();
}

slider.addEventListener("input", show);
element("earlier").addEventListener("click", () => step(-1));
element("later").addEventListener("click", () => step(1));
// For a browser in which the print style cannot unfold them.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details:not([open])");
  const set = (open) => folded.forEach((each) => (each.open = open));
  set(true);
  addEventListener("afterprint", () => set(false), { once: true });
});
element("slider").hidden = stops.length < 2;
show();
