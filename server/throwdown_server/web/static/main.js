// Joins the client's parts.

import * as conflicts from "./conflicts.js";
import { byId } from "./dom.js";
import * as editor from "./editor.js";
import * as room from "./room.js";
import * as session from "./session.js";
import * as sheet from "./sheet.js";
import { connect, on, send } from "./socket.js";
import * as tabs from "./tabs.js";
import * as transcript from "./transcript.js";

const BLANK = /<[^>]*>|\.\.\.$/; // in a command, a part for the player to fill in
const drawer = byId("drawer-toggle");

/** An exit or a thing may have a name such as "North <N>". */
const hasBlank = (command) => BLANK.test(command) && !/^(go|look) /.test(command) && !room.hasExit(command);

function play(line) {
  tabs.awaitAnswer();
  return session.isPlaying() && send(line);
}

function named({ name }) {
  for (const part of [room, conflicts, tabs, transcript, editor]) part.setName(name);
}

session.start({
  entered(player, lines) {
    named(player);
    conflicts.clear();
    transcript.open(player.name);
    editor.open(player.name);
    if (player.guest) sheet.showGuest(player.name);
    lines.forEach(transcript.show);
  },
  heard: transcript.show,
  left() {
    editor.close();
    transcript.close();
    conflicts.clear();
  },
});
on("Char.Name", named);
editor.start(play);
tabs.whenSwitched(editor.setPrefix);

byId("client").addEventListener("click", ({ target }) => {
  const command = target.closest("[data-command]")?.dataset.command;
  if (drawer.contains(target)) drawer.ariaExpanded = drawer.ariaExpanded !== "true";
  else if (command || !target.closest("#drawer")) drawer.ariaExpanded = false;
  if (command && hasBlank(command)) editor.suggest(command.split(BLANK)[0]);
  else if (command && play(command)) editor.focus();
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  drawer.ariaExpanded = false;
  editor.focus();
});

connect();
