// Every sheet was typeset and escaped with the page. This only chooses which one is shown.
"use strict";
const element = (id) => document.getElementById(id);
const { lines, stops } = JSON.parse(element("slides").textContent);
const slider = element("stop");
const key = () => document.querySelector("#cutaway details");
let playing;

function rooms() {
  const all = [...document.querySelectorAll("#cutaway .room[data-part]")];
  return new Map(all.map((room) => [room.dataset.part, [room, room.getBBox()]]));
}

// Each compartment moves from where it was, so that the eye can follow it through a refit.
function glide(were) {
  for (const [part, [room, now]] of rooms()) {
    const was = were.get(part)?.[1];
    if (!was || !now.width || !now.height) continue;
    const [across, down] = [was.width / now.width, was.height / now.height];
    const from = `matrix(${across}, 0, 0, ${down}, ${was.x - across * now.x}, ${was.y - down * now.y})`;
    room.animate({ transform: [from, "none"] }, { duration: 300, easing: "ease-out" });
  }
}

function show() {
  const [command, caption, note, x, sheet] = stops[slider.value];
  const past = slider.value !== slider.max;
  const were = rooms(), keyOpen = key().open;
  element("sheet").innerHTML = sheet.map((place) => lines[place]).join("\n");
  key().open = keyOpen;
  if (!matchMedia("(prefers-reduced-motion)").matches) glide(were);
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

function pause() {
  clearTimeout(playing);
  element("play").setAttribute("aria-pressed", false);
}

// It lingers where a part comes or goes.
function playOn() {
  if (slider.value === slider.max) return pause();
  const linger = document.querySelector("#cutaway :is(.comes, .gone)");
  playing = setTimeout(() => (step(1), playOn()), linger ? 1400 : 450);
}

function play() {
  if (element("play").getAttribute("aria-pressed") === "true") return pause();
  if (slider.value === slider.max) slider.value = slider.min;
  element("play").setAttribute("aria-pressed", true);
  show();
  element("cutaway").scrollIntoView({ block: "nearest" });
  playOn();
}

slider.addEventListener("input", () => (pause(), show()));
element("earlier").addEventListener("click", () => (pause(), step(-1)));
element("later").addEventListener("click", () => (pause(), step(1)));
element("play").addEventListener("click", play);
// For a browser in which the print style cannot unfold them.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details:not([open])");
  const set = (open) => folded.forEach((each) => (each.open = open));
  set(true);
  addEventListener("afterprint", () => set(false), { once: true });
});
element("slider").hidden = stops.length < 2;
show();
