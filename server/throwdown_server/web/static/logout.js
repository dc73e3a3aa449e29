// Ending the browser's login. With no link just now, it is tried until it works, even by a later page.

import { byId } from "./dom.js";
import { thisBrowser } from "./storage.js";

const KEY = "logging out";
const RETRY = 2_000;
const form = byId("logout").querySelector("form");

if (!form) thisBrowser.set(KEY, null);

export const hasLogin = Boolean(form);
export const isLoggingOut = () => Boolean(thisBrowser.get(KEY));

export async function endLogin() {
  thisBrowser.set(KEY, true);
  const request = { method: "POST", body: new URLSearchParams(new FormData(form)), redirect: "manual" };
  const response = await fetch(form.getAttribute("action"), request).catch(() => null);
  if (!response || response.status >= 429) return void setTimeout(endLogin, RETRY);
  thisBrowser.set(KEY, null);
  location.replace("/play");
}
