// Shows the snapshots that the tracker sends, and posts what is tapped. It knows no rule.
// It is plain ES2018, since the browser of a TV from 2021 can parse nothing newer.
"use strict";

// The server beats every 8 seconds. iOS ends a stream with no error, so silence is the only sign.
const SILENCE_MS = 20000;
const RETRY_MS = 1500;
const REQUEST_MS = 6000;
// The second half of a double tap must not land on whatever the first half brought up.
const DOUBLE_TAP_MS = 300;
// A tap this soon after somebody else changed the controls was meant for the old ones.
const REACTION_MS = 700;
const TOAST_MS = 5000;
const TITLES = { turn: "Your turn", question: "Your choice" };

const body = document.body;
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const textOf = (element) => (element ? element.textContent.trim() : "");
const shown = {};
let stamp = body.dataset.stamp;
let stream, watchdog, toastTimer, pauseTimer;
let online = true;
let evicted = false;
let busy = false;
let pausedUntil = -Infinity;
let viewsStreamed = 0;

// Drawing

function show(view) {
  const wasAsking = textOf(byId("prompt"));
  const said = spokenTexts();
  const controls = controlTexts();
  for (const [id, html] of Object.entries(view.parts)) {
    if (view.stamp !== stamp && shown[id] !== html) replace(byId(id), html);
    shown[id] = html;
  }
  if (view.call && view.call !== body.dataset.call) buzz();
  if (view.mode !== body.dataset.mode) scrollTo(0, 0);
  Object.assign(body.dataset, { mode: view.mode, call: view.call });
  document.title = TITLES[view.call] || "nova-tui";
  stamp = view.stamp;
  markTab();
  if (controlTexts() !== controls) pauseTaps(performance.now(), !busy);

  const prompt = byId("prompt");
  for (const part of all("main, footer")) part.inert = Boolean(prompt);
  if (prompt && textOf(prompt) !== wasAsking) prompt.focus();
  const news = spokenTexts().filter((text) => !said.includes(text));
  if (news.length) byId("spoken").textContent = news.join(". ");
}

function buzz() {
  if (navigator.vibrate && navigator.userActivation && navigator.userActivation.hasBeenActive) navigator.vibrate(120);
}

function spokenTexts() {
  return all("[data-speak]").map(textOf);
}

// What lies under the thumb: an open question, or else the buttons that come and go.
function controlTexts() {
  return textOf(byId("ask")) || all("#dock button, #seats button b").map(textOf).join("\n");
}

// Keeps what was typed or ticked for a question that is still being asked, and the focus.
function replace(part, html) {
  const question = questionOf(part);
  const edited = new Map(fieldsOf(part).filter(([, field]) => isEdited(field)));
  const focused = part.contains(document.activeElement) ? identity(document.activeElement) : null;
  part.innerHTML = html;
  if (!busy && question === questionOf(part)) {
    for (const [key, field] of fieldsOf(part)) {
      const old = edited.get(key);
      if (!old || field.disabled) continue;
      if (field.type === "checkbox") field.checked = old.checked;
      else field.value = old.value;
    }
  }
  const again = all("button, input, h2", part).find((element) => identity(element) === focused);
  if (again) again.focus({ preventScroll: true });
}

function questionOf(part) {
  const form = part.querySelector("form");
  return form && form.dataset.question;
}

function fieldsOf(part) {
  return all("form input", part).map((field) => [identity(field), field]);
}

function isEdited(field) {
  return field.type === "checkbox" ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

function identity(element) {
  const labelledBy = byId(element.getAttribute("aria-labelledby"));
  const label = (labelledBy && labelledBy.querySelector("b")) || element.closest("label") || element;
  return `${element.tagName} ${element.dataset.name || element.getAttribute("aria-label") || label.textContent}`;
}

function toast(message) {
  byId("toast").textContent = message.charAt(0).toUpperCase() + message.slice(1);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), TOAST_MS);
}

function openTab(name) {
  body.dataset.tab = name;
  markTab();
  scrollTo(0, 0);
}

function markTab() {
  const tabs = all("#tabs button");
  if (!tabs.some((tab) => tab.dataset.tab === body.dataset.tab)) body.dataset.tab = "me";
  for (const tab of tabs) tab.setAttribute("aria-pressed", tab.dataset.tab === body.dataset.tab);
}

// The connection

function setOnline(now) {
  online = now;
  body.classList.toggle("offline", !now);
  byId("offline").hidden = now || evicted;
  byId("evicted").hidden = !evicted;
  for (const controls of all(".controls")) controls.disabled = !now;
}

function connect() {
  disconnect();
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
  stream.addEventListener("evicted", () => {
    evicted = true;
    disconnect();
    setOnline(false);
  });
  stream.addEventListener("out", () => location.reload());
  stream.addEventListener("error", lose);
}

function disconnect() {
  if (stream) stream.close();
  clearTimeout(watchdog);
}

function expectNews() {
  clearTimeout(watchdog);
  watchdog = setTimeout(lose, SILENCE_MS);
}

function lose() {
  disconnect();
  setOnline(false);
  if (document.hidden || evicted) return;
  watchdog = setTimeout(connect, RETRY_MS);
  sayAlive();
}

// A stream does not say why it was refused. This does: a page whose code has been changed goes back to asking for it.
function sayAlive() {
  fetch("/alive", { method: "POST" }).then((response) => response.status === 401 && location.reload(), () => {});
}

// A hidden page holds no stream, so that it never takes the place of the one in use.
function followVisibility() {
  if (document.hidden) return disconnect();
  evicted = false;
  setOnline(false);
  connect();
}

// Requests

async function ask(what, values) {
  if (busy || !online) return;
  setBusy(true);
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
  } catch (error) {
    toast("That may not have reached the GM. Check once you are back online.");
    lose();
  } finally {
    setBusy(false);
  }
}

function setBusy(now) {
  busy = now;
  body.setAttribute("aria-busy", now);
}

function post(request) {
  const headers = { "content-type": "application/json" };
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), REQUEST_MS);
  return fetch("/act", { method: "POST", headers, body: request, signal: giveUp.signal });
}

// Taps

// A tap is judged by when it was made, since a busy phone may deliver it late.
function pauseTaps(from, isSurprise) {
  pausedUntil = Math.max(pausedUntil, from + (isSurprise ? REACTION_MS : DOUBLE_TAP_MS));
  if (isSurprise) body.classList.add("changed");
  markPaused(true);
  clearTimeout(pauseTimer);
  pauseTimer = setTimeout(() => {
    body.classList.remove("changed");
    markPaused(false);
  }, Math.ceil(pausedUntil - performance.now()));
}

function markPaused(isPaused) {
  for (const controls of all(".controls")) controls.setAttribute("aria-disabled", isPaused);
}

// A field called times-N stands for choosing N that many times.
function valuesOf(form) {
  const values = [...new FormData(form)].map(([name, value]) =>
    name.startsWith("times-") ? Array(Number(value)).fill(name.slice("times-".length)) : [value],
  );
  return [].concat(...values);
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

document.addEventListener("click", (event) => {
  const control = event.target.closest("button, input");
  if (!control) return;
  if (control.id === "reconnect") return followVisibility();
  if (control.dataset.step) return step(control);
  if (control.checked && control.form) return refuseTickPastLimit(event, control.form);
  if (control.dataset.tab) return openTab(control.dataset.tab);
  if (!control.dataset.do && control.type !== "submit") return;
  const isTooSoon = event.timeStamp < pausedUntil;
  // A switch shows what the tracker says it is, not what was tapped.
  if (isTooSoon || control.dataset.do) event.preventDefault();
  if (isTooSoon && body.classList.contains("changed")) toast("That changed just as you tapped. Look again.");
  if (isTooSoon) return;
  pauseTaps(event.timeStamp, false);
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
addEventListener("online", () => evicted || followVisibility());
addEventListener("pageshow", (event) => event.persisted && followVisibility());
document.addEventListener("visibilitychange", followVisibility);
body.classList.add("live");
followHash();
markTab();
setOnline(true);
if (!document.hidden) connect();
