import { keepCurrentEvent } from "../cause";
import { channel } from "../context";
import { listenForPointer, takeClockTimeout } from "../work";
import { followBodies } from "./bodies";
import { followCallbacks, followTasks } from "./callbacks";
import { followPlayers, noteQuietEffects } from "./effects";
import { followMessages } from "./messages";
import { followBrowsersWork, followIndexedDB, followRequests } from "./requests";
import { followLocks, followPreloads } from "./waits";

export function installWork(): void {
  keepCurrentEvent(channel.node as Node);
  takeClockTimeout();
  followMessages();
  followCallbacks();
  followTasks();
  followRequests();
  followBodies();
  followIndexedDB();
  followBrowsersWork();
  followLocks();
  followPreloads();
  followPlayers();
  noteQuietEffects();
  listenForPointer();
}
