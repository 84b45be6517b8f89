// Shows the snapshots that the tracker sends, and posts what is tapped. It knows no rule.
"use strict";

// The server beats every 8 seconds. iOS ends a stream with no error, so silence is the only sign.
const SILENCE_MS = 20000;
const RETRY_MS = 1500;
const REQUEST_MS = 6000;
// The second half of a double tap must not land on whatever the first half brought up.
const DOUBLE_TAP_MS = 300;
const TOAST_MS = 5000;

const body = document.body;
const byId = (id) => document.getElementById(id);
const shown = {};
let stamp = body.dataset.stamp;
let stream, watchdog, toastTimer;
let online = true;
let busy = false;
let lastTap = -Infinity;
let viewsStreamed = 0;

// Drawing

function show(view) {
  const wasAsking = byId("prompt")?.textContent;
  const said = spokenTexts();
  for (const [id, html] of Object.entries(view.parts)) {
    if (view.stamp !== stamp && shown[id] !== html) replace(byId(id), html);
    shown[id] = html;
  }
  if (view.call && view.call !== body.dataset.call && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  if (view.mode !== body.dataset.mode) scrollTo(0, 0);
  Object.assign(body.dataset, { mode: view.mode, call: view.call });
  document.title = { turn: "Your turn", question: "Your choice" }[view.call] ?? "nova-tui";
  stamp = view.stamp;

  const prompt = byId("prompt");
  for (const part of document.querySelectorAll("main, footer")) part.inert = Boolean(prompt);
  if (prompt && prompt.textContent !== wasAsking) prompt.focus();
  const news = spokenTexts().filter((text) => !said.includes(text));
  if (news.length) byId("spoken").textContent = news.join(". ");
}

function spokenTexts() {
  return [...document.querySelectorAll("[data-speak]")].map((element) => element.textContent.trim());
}

// Keeps what was typed or ticked for a question that is still being asked, and the focus.
function replace(part, html) {
  const question = part.querySelector("form")?.dataset.question;
  const edited = new Map(fieldsOf(part).filter(([, field]) => isEdited(field)));
  const focused = part.contains(document.activeElement) ? identity(document.activeElement) : null;
  part.innerHTML = html;
  if (question === part.querySelector("form")?.dataset.question) {
    for (const [key, field] of fieldsOf(part)) {
      const old = edited.get(key);
      if (!old || field.disabled) continue;
      if (field.type === "checkbox") field.checked = old.checked;
      else field.value = old.value;
    }
  }
  const again = [...part.querySelectorAll("button, input, h2")].find((element) => identity(element) === focused);
  again?.focus({ preventScroll: true });
}

function fieldsOf(part) {
  return [...part.querySelectorAll("form input")].map((field) => [identity(field), field]);
}

function isEdited(field) {
  return field.type === "checkbox" ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

function identity(element) {
  const label = byId(element.getAttribute("aria-labelledby"))?.querySelector("b") ?? element.closest("label") ?? element;
  return `${element.tagName} ${element.dataset.name ?? element.getAttribute("aria-label") ?? label.textContent}`;
}

function toast(message) {
  byId("toast").textContent = message.charAt(0).toUpperCase() + message.slice(1);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), TOAST_MS);
}

// The connection

function setOnline(now) {
  online = now;
  byId("offline").hidden = now;
  for (const controls of document.querySelectorAll(".controls")) controls.disabled = !now;
}

function connect() {
  stream?.close();
  stream = new EventSource("/events");
  expectNews();
  stream.addEventListener("view", (event) => {
    viewsStreamed += 1;
    show(JSON.parse(event.data));
    setOnline(true);
    expectNews();
  });
  stream.addEventListener("beat", () => {
    expectNews();
    sayAlive();
  });
  stream.addEventListener("out", () => location.reload());
  stream.addEventListener("error", lose);
}

function expectNews() {
  clearTimeout(watchdog);
  watchdog = setTimeout(lose, SILENCE_MS);
}

function lose() {
  stream.close();
  setOnline(false);
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, RETRY_MS);
  sayAlive();
}

// A stream does not say why it was refused. This does: a page whose code has been changed goes back to asking for it.
function sayAlive() {
  fetch("/alive", { method: "POST" }).then((response) => response.status === 401 && location.reload(), () => {});
}

function wake() {
  if (document.hidden) return;
  setOnline(false);
  connect();
}

// Requests

async function ask(what, values) {
  if (busy || !online) return;
  busy = true;
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const request = JSON.stringify({ id, view: stamp, do: what, values });
  const streamedBefore = viewsStreamed;
  try {
    // The same id goes again, so a request whose answer was lost still acts only once.
    const response = await post(request).catch(() => post(request));
    if (response.status === 401) return location.reload();
    const isJson = response.headers.get("content-type") === "application/json";
    const reply = isJson ? await response.json() : { message: await response.text() };
    // What the stream has brought meanwhile may be newer, and it always brings the latest in the end.
    if (reply.view && viewsStreamed === streamedBefore) show(reply.view);
    toast(reply.message);
  } catch {
    toast("That may not have reached the GM. Check once you are back online.");
    lose();
  } finally {
    busy = false;
  }
}

function post(request) {
  const headers = { "content-type": "application/json" };
  return fetch("/act", { method: "POST", headers, body: request, signal: AbortSignal.timeout?.(REQUEST_MS) });
}

// A field called times-N stands for choosing N that many times.
function valuesOf(form) {
  return [...new FormData(form)].flatMap(([name, value]) =>
    name.startsWith("times-") ? Array(Number(value)).fill(name.slice("times-".length)) : [value],
  );
}

function step(button) {
  const field = button.parentElement.querySelector("input");
  const form = field.form;
  if (button.dataset.step < 0) field.stepDown();
  else if (!form.dataset.most || valuesOf(form).length < form.dataset.most) field.stepUp();
}

function refuseTickPastLimit(event, form) {
  if (valuesOf(form).length <= form.dataset.most) return;
  event.preventDefault();
  toast(`Choose ${form.dataset.most} at most. Untick one first.`);
}

function openTab(name) {
  body.dataset.tab = name;
  for (const tab of document.querySelectorAll("nav button")) tab.setAttribute("aria-pressed", tab.dataset.tab === name);
  scrollTo(0, 0);
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("button, input");
  if (!control) return;
  if (control.dataset.step) return step(control);
  if (control.checked && control.form) return refuseTickPastLimit(event, control.form);
  if (control.dataset.tab) return openTab(control.dataset.tab);
  if (!control.dataset.do && control.type !== "submit") return;
  const isSecondTap = event.timeStamp - lastTap < DOUBLE_TAP_MS;
  // A switch shows what the tracker says it is, not what was tapped.
  if (isSecondTap || control.dataset.do) event.preventDefault();
  if (isSecondTap) return;
  lastTap = event.timeStamp;
  if (control.dataset.do) ask(control.dataset.do, control.value ? [control.value] : []);
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  ask(event.target.dataset.do, valuesOf(event.target));
});

function followHash() {
  body.classList.toggle("watching", location.hash === "#watch");
}

addEventListener("hashchange", followHash);
addEventListener("offline", lose);
addEventListener("online", wake);
addEventListener("pageshow", (event) => event.persisted && wake());
document.addEventListener("visibilitychange", wake);
followHash();
connect();
