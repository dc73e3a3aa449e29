// The link to the game. It mends itself, and each message crosses it exactly once: see docs/gmcp.md.
//
// It raises "open" for a new connection, "resumed" for one that carries on, "close", "text", each package's
// name, "receipt" and "abandoned" for what was sent, and "outbox" whenever that changes.

const CHECK_EVERY = 25_000;
const PATIENCE = 8_000; // for an answer. It grows with each failure, so that a very slow link gets through
const LONGEST_WAIT = 5_000;
const ACKNOWLEDGE_AFTER = 1_000;
const ACKNOWLEDGE_SIZE = 50_000; // a background tab's timers are slow, so size counts too
const FOR_GOOD = 1000;
const FOR_NOW = 4000;

const events = new EventTarget();
const raise = (name, ...detail) => events.dispatchEvent(new CustomEvent(name, { detail }));
const encode = (text) => new TextEncoder().encode(text);

let socket, silence, retry, acknowledging;
let wanted = false;
let ready = false; // the server has said where to carry on from
let failures = 0;
let unacknowledged = 0;
let sent = 0;
let position = { secret: null, received: 0, generation: 0 };

/** What has no receipt yet, oldest first. Each has its `text`, its sender's `note`, and once sent a `number`. */
export let outbox = [];

export const linkPosition = () => position;

export function on(name, handler) {
  events.addEventListener(name, ({ detail }) => handler(...detail));
}

/** The promise is kept when the server has dealt with it. */
export const send = (line, note) => enqueue({ text: line, note });

export const sendData = (name, payload = null, note = undefined) =>
  enqueue({ text: `${name} ${JSON.stringify(payload)}`, binary: true, note });

function enqueue(entry) {
  outbox.push(entry);
  if (ready) transmit(entry);
  raise("outbox");
  return new Promise((done) => (entry.done = done));
}

function transmit(entry) {
  Object.assign(entry, { number: ++sent, secret: position.secret });
  socket.send(entry.binary ? encode(entry.text) : entry.text);
  awaitAnswer();
}

/** Begin where an earlier page left off. */
export function inherit(earlier, unfinished) {
  position = { ...earlier, generation: earlier.generation + 1 };
  outbox = unfinished;
  raise("outbox");
}

export function connect() {
  if (socket) return;
  clearTimeout(retry);
  wanted = true;
  const { secret, received, generation } = position;
  const protocols = ["throwdown.numbered", ...(secret ? [`resume.${secret}.${received}.${generation}`] : [])];
  socket = new WebSocket(new URL("/socket", location.href.replace(/^http/, "ws")), protocols);
  socket.binaryType = "arraybuffer";
  socket.onmessage = receive;
  socket.onclose = drop;
  awaitAnswer();
}

/** End the connection, and do not come back. */
export function hangUp() {
  close(FOR_GOOD);
  wanted = false;
  position = { secret: null, received: 0, generation: 0 };
  abandon();
}

/** Leave the connection for the next page to inherit. */
export function suspend() {
  close(FOR_NOW);
  wanted = false;
}

function receive({ data }) {
  clearTimeout(silence);
  silence = null;
  if (typeof data !== "string") return takeStatus(JSON.parse(new TextDecoder().decode(data)));
  position.received++;
  unacknowledged += data.length;
  for (const message of JSON.parse(data)) {
    if (message.kind === "receipt") takeReceipt(message);
    if (message.html) raise("text", message);
    if (message.package) raise(message.package, message.payload ?? null);
  }
  if (unacknowledged > ACKNOWLEDGE_SIZE) acknowledge();
  else acknowledging ??= setTimeout(acknowledge, ACKNOWLEDGE_AFTER);
}

function takeStatus({ secret, resumed, taken }) {
  if (!secret) return void (failures = 0);
  [ready, sent] = [true, taken];
  if (resumed) {
    for (const entry of outbox) if (entry.secret !== secret || entry.number > taken) transmit(entry);
    raise("outbox");
  } else {
    if (position.secret || position.generation) abandon();
    position = { ...position, secret, received: 0 };
    outbox.forEach(transmit);
  }
  raise(resumed ? "resumed" : "open");
}

function takeReceipt({ number, problem }) {
  const entry = outbox.find((each) => each.number === number);
  if (!entry) return;
  outbox = outbox.filter((each) => each !== entry);
  raise("receipt", entry, problem);
  raise("outbox");
  entry.done?.();
}

/** Nobody can say any longer whether these arrived, so none is sent again unasked. */
function abandon() {
  const lost = outbox;
  outbox = [];
  for (const entry of lost.reverse()) raise("abandoned", entry);
  raise("outbox");
}

/** The server answers it, so it also shows that the link works. */
function acknowledge() {
  clearTimeout(acknowledging);
  [acknowledging, unacknowledged] = [null, 0];
  if (!ready) return;
  socket.send(encode(`Throwdown.Received ${position.received}`));
  awaitAnswer();
}

function awaitAnswer() {
  silence ??= setTimeout(drop, PATIENCE * Math.min(1 + failures, 5));
}

function close(code) {
  clearTimeout(silence);
  clearTimeout(retry);
  if (socket) socket.onmessage = socket.onclose = null;
  socket?.close(code);
  [socket, silence, ready] = [null, null, false];
}

function drop() {
  close(FOR_NOW);
  // The random part keeps a whole game's players from coming back in the same instant.
  retry = setTimeout(connect, Math.min(250 * 2 ** failures++, LONGEST_WAIT) * (1 + Math.random()));
  raise("close");
}

function check() {
  if (socket) acknowledge();
  else if (wanted) connect();
}

setInterval(check, CHECK_EVERY);
addEventListener("online", check);
document.addEventListener("visibilitychange", () => document.hidden || check());
