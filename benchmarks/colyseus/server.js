// A race's traffic on Colyseus: each move is acknowledged, and progress is shared once a second,
// as on a crowded Kabal node. No move is checked or stored. Usage: node server.js PORT

import { Room, Server } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const Lane = schema({ played: "uint16", up: "uint8" });
const Lanes = schema({ bySession: { map: Lane } });

class Race extends Room {
  onCreate() {
    this.maxClients = 4;
    this.patchRate = 1000;
    this.state = new Lanes();
    this.onMessage("move", (racer, move) => this.take(racer, move));
  }

  onJoin(racer) {
    this.state.bySession.set(racer.sessionId, new Lane());
  }

  take(racer, { race, number }) {
    const lane = this.state.bySession.get(racer.sessionId);
    lane.played = number;
    lane.up = Math.floor(number / 4);
    racer.send("ack", { race, number, cards: [] });
  }
}

const colyseus = new Server({ greet: false, transport: new WebSocketTransport() });
colyseus.define("race", Race);
await colyseus.listen(Number(process.argv[2]), "127.0.0.1");
console.log("listening");
