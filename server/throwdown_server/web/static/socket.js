// The link to the game, which mends itself. It raises "open", "close", "text" and each package's name.

const PING_EVERY = 25_000; // also keeps a proxy from closing an idle link
const PATIENCE = 20_000;
const LONGEST_WAIT = 15_000;

const events = new EventTarget();
const raise = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail: [detail] }));
let socket, silence, retry;
let failures = 0;

export function on(name, handler) {
  events.addEventListener(name, ({ detail }) => handler(...detail));
}

/** Returns whether there was a link to send it on. */
export function send(line) {
  const open = socket?.readyState === WebSocket.OPEN;
  if (open) socket.send(line);
  return open;
}

export function sendData(name, payload = null) {
  return send(new TextEncoder().encode(`${name} ${JSON.stringify(payload)}`));
}

export function connect() {
  clearTimeout(retry);
  socket = new WebSocket(new URL("/socket", location.href.replace(/^http/, "ws")));
  socket.onopen = () => raise("open");
  socket.onmessage = receive;
  socket.onclose = drop;
  awaitAnswer();
}

function receive({ data }) {
  clearTimeout(silence);
  silence = null;
  for (const message of JSON.parse(data)) {
    if (message.html) raise("text", message);
    if (message.package) raise(message.package, message.payload ?? null);
  }
}

function awaitAnswer() {
  silence ??= setTimeout(drop, PATIENCE);
}

function drop() {
  clearTimeout(silence);
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = silence = null;
  raise("close");
  // The random part keeps a whole game's players from coming back in the same instant.
  retry = setTimeout(connect, Math.min(250 * 2 ** failures++, LONGEST_WAIT) * (1 + Math.random()));
}

function check() {
  if (!socket) connect();
  else if (sendData("Core.Ping")) awaitAnswer();
}

on("Core.Ping", () => (failures = 0));
setInterval(() => socket && check(), PING_EVERY);
addEventListener("online", check);
document.addEventListener("visibilitychange", () => document.hidden || check());
