// Without this script, every step of a run is shown at once.
for (const run of document.querySelectorAll(".run")) {
  const frames = [...run.querySelectorAll(".frame")];
  if (frames.length < 2) continue;
  const controls = run.querySelector(".controls");
  const [back, forward] = controls.querySelectorAll("button");
  let at = 0;
  const show = (wanted) => {
    at = Math.max(0, Math.min(frames.length - 1, wanted));
    frames.forEach((frame, i) => frame.classList.toggle("current", i === at));
    controls.querySelector("output").textContent = `${at + 1} of ${frames.length}`;
    back.setAttribute("aria-disabled", at === 0);
    forward.setAttribute("aria-disabled", at === frames.length - 1);
  };
  back.onclick = () => show(at - 1);
  forward.onclick = () => show(at + 1);
  controls.onkeydown = (event) => show(at + ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0));
  controls.hidden = false;
  run.classList.add("stepping");
  show("fromEnd" in run.dataset ? frames.length - 1 : 0);
}

const openTarget = () => document.getElementById(location.hash.slice(1))?.setAttribute("open", "");
addEventListener("hashchange", openTarget);
// A second click on the same link changes no hash.
addEventListener("click", (event) => event.target.hash && setTimeout(openTarget));
openTarget();
addEventListener("beforeprint", () => {
  document.querySelectorAll("details.claim").forEach((each) => (each.open = true));
});
