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
  element("cursor").setAttribute("x", x);
  element("cursor").setAttribute("visibility", past ? "visible" : "hidden");
  document.body.classList.toggle("past", past);
  document.querySelector("#log [aria-current]")?.removeAttribute("aria-current");
  if (past) element(`command-${command}`)?.setAttribute("aria-current", "true");
}

slider.addEventListener("input", show);
element("slider").hidden = stops.length < 2;
show();
