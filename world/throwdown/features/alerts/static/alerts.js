// Keeps the count of alerts fresh and, if the player asks for it, raises a notification for new ones.

import { thisBrowser } from "./storage.js";

const EVERY_MS = 60_000;
const count = document.getElementById("alert-count");
const button = document.querySelector("[data-notifications]");
const possible = "Notification" in window && isSecureContext;
const wanted = () => possible && Notification.permission === "granted" && thisBrowser.get("notify-of-alerts");

function notify(fresh) {
  const [first] = fresh;
  const body = fresh.length > 1 ? `${fresh.length} new alerts` : `${first.character && `For ${first.character}: `}${first.text}`;
  const title = document.querySelector(".brand").textContent;
  const data = fresh.length > 1 ? "/alerts" : first.path;
  // Phones allow notifications only through a service worker.
  navigator.serviceWorker
    .register("/static/alerts_worker.js")
    .then(active)
    .then((worker) => worker.showNotification(title, { body, data, tag: first.key }));
}

function active(registration) {
  return new Promise((resolve) => {
    if (registration.active) return resolve(registration);
    const worker = registration.installing ?? registration.waiting;
    worker.addEventListener("statechange", () => registration.active && resolve(registration));
  });
}

async function check() {
  const response = await fetch("/alerts.json", { headers: { "Throwdown-Refresh": "1" }, redirect: "manual" }).catch(() => null);
  if (!response?.ok) return;
  const { account, alerts } = await response.json();
  count.textContent = alerts.length;
  count.setAttribute("aria-label", `Alerts: ${alerts.length}`);
  count.hidden = !alerts.length;
  if (!wanted()) return;
  // The browser's tabs share what has been seen, so that one alert raises one notification.
  const seen = thisBrowser.get(`alerts-seen:${account}`);
  const fresh = seen ? alerts.filter(({ key }) => !seen.includes(key)) : [];
  thisBrowser.set(`alerts-seen:${account}`, alerts.map(({ key }) => key));
  if (fresh.length) notify(fresh);
}

function label() {
  const blocked = Notification.permission === "denied";
  button.textContent = blocked ? "This browser blocks notifications" : wanted() ? "Stop notifications" : "Notify me in this browser";
  button.disabled = blocked;
  button.hidden = false;
}

if (button && possible) {
  label();
  button.addEventListener("click", async () => {
    thisBrowser.set("notify-of-alerts", !wanted() && (await Notification.requestPermission()) === "granted");
    label();
    check();
  });
}
check();
setInterval(() => (!document.hidden || wanted()) && check(), EVERY_MS);
document.addEventListener("visibilitychange", () => document.hidden || check());
