// Joins the client's parts.

import * as commands from "./commands.js";
import * as conflicts from "./conflicts.js";
import { byId } from "./dom.js";
import * as editor from "./editor.js";
import * as room from "./room.js";
import * as session from "./session.js";
import * as sheet from "./sheet.js";
import { on } from "./socket.js";
import * as transcript from "./transcript.js";

const BLANK = /<[^>]*>|\.\.\.$|0-5$/; // in a command, a part for the player to fill in
const INTERRUPTED = "Your link was down for a while. What was logged since then follows.";
const drawer = byId("drawer-toggle");

/** An exit or a thing may have a name such as "North <N>". */
const hasBlank = (command) => BLANK.test(command) && !/^(go|look) /.test(command) && !room.hasExit(command);

function named({ name }) {
  for (const part of [room, conflicts, transcript]) part.setName(name);
  byId("playing-as").textContent = name;
}

on("Char.Name", named);

byId("client").addEventListener("click", ({ target }) => {
  const command = target.closest("[data-command]")?.dataset.command;
  if (drawer.contains(target)) drawer.ariaExpanded = drawer.ariaExpanded !== "true";
  else if (command || !target.closest("#drawer")) drawer.ariaExpanded = false;
  if (!command) return;
  if (hasBlank(command)) return commands.suggest(command.split(BLANK)[0]);
  (target.closest(".pane") ? commands.runInPlace : commands.run)(command);
  editor.focus();
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  const inEditor = document.activeElement === byId("editor");
  drawer.ariaExpanded = false;
  byId(inEditor ? "command" : "editor").focus();
});

session.start({
  entered(player, saved) {
    named(player);
    if (saved) transcript.restore(saved);
    commands.open();
    editor.open(player);
    if (player.guest) sheet.showGuest(player.name);
  },
  interrupted() {
    conflicts.clear();
    transcript.show({ kind: "presence", html: INTERRUPTED });
  },
  heard: transcript.show,
  shown: transcript.shown,
  left() {
    editor.close();
    commands.close();
    transcript.clear();
    conflicts.clear();
  },
});
