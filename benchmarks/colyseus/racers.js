// Racers for server.js. Usage: node racers.js PORT PLAYERS MOVES_A_SECOND SECONDS
// Prints "measuring" once all are under way, and SECONDS later each wait in milliseconds as JSON.

import { setTimeout as pause } from "node:timers/promises";
import { Client } from "colyseus.js";

const MOVES_A_RACE = 165;
const SETTLING_MS = 2000;
const [port, players, rate, seconds] = process.argv.slice(2).map(Number);
const waits = [];

async function race(room) {
  let acknowledged;
  room.onMessage("ack", () => acknowledged());
  await pause(Math.random() * 500);
  for (let played = 0; ; played++) {
    const began = performance.now();
    await new Promise((resolve) => {
      acknowledged = resolve;
      room.send("move", { race: "0123456789abcdef", number: 1 + (played % MOVES_A_RACE), move: "d" });
    });
    waits.push(performance.now() - began);
    if (rate) await pause(((0.5 + Math.random()) * 1000) / rate);
  }
}

const client = new Client(`ws://127.0.0.1:${port}`);
const seated = [];
for (let count = 0; count < players; count++) seated.push(await client.joinOrCreate("race"));
seated.forEach(race);
await pause(SETTLING_MS);
waits.length = 0;
console.log("measuring");
await pause(seconds * 1000);
process.stdout.write(`${JSON.stringify(waits)}\n`, () => process.exit());
