// Starts one peer's server, plays scripted tables through its official client, prints a JSON line.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { chooseMove, validSeats } from "./rules.mjs";

process.env.NODE_ENV = "production";
const HOT_TABLES = 50; // this many tables play flat out during the warm-up, to heat the JIT
const SETUP_LIMIT_S = 120;
let framedBytes = 0; // received from our server, whose own write count includes its database

// Each adapter returns a function that opens a table and returns its seats:
// { view(), hand(), count(), send(type, ...args), onUpdate(callback) }.
const peers = {
  async eights(url) {
    const { WebSocket } = await import("ws");
    const { Decoder, Encoder } = await import("@msgpack/msgpack");
    const [decoder, encoder] = [new Decoder(), new Encoder()];
    let opened = 0;
    return async (seats) => {
      const table = [];
      const dealt = [];
      let code;
      // Under the default limits each table needs an address of its own, as real ones have.
      opened++;
      const localAddress = args.limits ? `127.1.${Math.floor(opened / 250)}.${(opened % 250) + 1}` : undefined;
      const bots = args.bots ? { level: args.bots, pace: 0.8 } : {};
      for (let seat = 0; seat < (args.bots ? 1 : seats); seat++) {
        const socket = new WebSocket(url.replace("http", "ws"), "eights.v1", { localAddress });
        const post = (message) => socket.send(encoder.encode(message));
        let state, view, listener, onRoom;
        let deals = 0;
        dealt.push(new Promise((resolve) => (listener = resolve)));
        socket.on("close", () => fail("a seat lost its connection"));
        socket.on("message", (data) => {
          framedBytes += data.length + (data.length < 126 ? 2 : 4);
          const message = decoder.decode(data);
          if (message.type === "error") fail(`refused: ${message.code}`);
          if (message.type === "room") onRoom(message.code);
          if (message.type !== "state") return;
          state = message;
          const over = state.events.some((event) => event.type === "hand_over");
          if (over) post({ type: "ready" });
          deals += over;
          view = { seq: state.seq, deals, turn: state.table.turn };
          listener();
        });
        await once(socket, "open");
        post({ type: "hello", name: `p${seat}`, revision: 1 });
        post(code ? { type: "join", code } : { type: "create", seats, ...bots });
        code = await new Promise((resolve) => (onRoom = resolve));
        table.push({
          start: () => post({ type: "start" }),
          view: () => view,
          hand: () => state.hand,
          count: () => state.table.counts[seat],
          choose: () => [state.legal[Math.floor(Math.random() * state.legal.length)]],
          send: (move) => post({ type: "move", seq: state.seq, move }),
          onUpdate: (callback) => (listener = callback),
        });
      }
      table[0].start();
      await Promise.all(dealt);
      return table;
    };
  },

  async colyseus(url) {
    delete globalThis.WebSocket; // the SDK then uses `ws`, as boardgame.io's client does
    const { Client } = await import("@colyseus/sdk");
    const client = new Client(url);
    return async (seats) => {
      const table = [];
      const dealt = [];
      let roomId;
      for (let seat = 0; seat < seats; seat++) {
        const room = await (roomId ? client.joinById(roomId) : client.create("crazy-eights", { seats }));
        roomId = room.roomId;
        room.onMessage("rejected", () => fail("a move was rejected"));
        room.onDrop(() => fail("a seat lost its connection"));
        dealt.push(new Promise((resolve) => room.onStateChange((state) => state.deals && resolve())));
        room.send("ready");
        table.push({
          view: () => room.state,
          hand: () => room.state.seats[seat].hand,
          count: () => room.state.seats[seat].count,
          send: (type, ...args) => room.send(type, args),
          onUpdate: (callback) => room.onStateChange(callback),
        });
      }
      await Promise.all(dealt);
      return table;
    };
  },

  async boardgameio(url) {
    const { Client, LobbyClient } = await import("boardgame.io/dist/cjs/client.js");
    const { SocketIO } = await import("boardgame.io/dist/cjs/multiplayer.js");
    const { CrazyEights: game } = await import("./boardgameio-game.mjs");
    const lobby = new LobbyClient({ server: url });
    const multiplayer = SocketIO({ server: url, socketOpts: { transports: ["websocket"], forceNew: true } });
    return async (seats) => {
      const table = [];
      const { matchID } = await lobby.createMatch(game.name, { numPlayers: seats });
      for (let seat = 0; seat < seats; seat++) {
        const playerID = String(seat);
        const joined = await lobby.joinMatch(game.name, matchID, { playerID, playerName: `p${seat}` });
        const credentials = joined.playerCredentials;
        const client = Client({ game, multiplayer, matchID, playerID, credentials, debug: false });
        let listener;
        await new Promise((resolve) => {
          listener = resolve;
          client.subscribe((state) => {
            if (state && !state.isConnected) fail("a seat lost its connection");
            if (state) listener();
          });
          client.start();
        });
        table.push({
          view: () => client.getState().G,
          hand: () => client.getState().G.hand,
          count: () => client.getState().G.counts[seat],
          send: (type, ...args) => client.moves[type](...args),
          onUpdate: (callback) => (listener = callback),
        });
      }
      return table;
    };
  },
};

function fail(message) {
  console.error(message);
  process.exit(1);
}

const defaults = {
  peer: "", tables: "50", seats: "4", "think-ms": "0", seconds: "10", warmup: "6",
  "small-heap": false, // the peers: give V8 its smallest young generation
  limits: false, // ours: keep the default limits
  bots: "", // ours: one human, and bots of this level at the default pace
  redis: "", // ours: save to this Redis
};
const { values: args } = parseArgs({
  options: Object.fromEntries(Object.entries(defaults).map(([k, v]) => [k, { type: typeof v, default: v }])),
});
const [tables, seats, thinkMs, seconds, warmup] =
  [args.tables, args.seats, args["think-ms"], args.seconds, args.warmup].map(Number);
if (!Object.hasOwn(peers, args.peer) || !validSeats(seats) ||
    !(Number.isInteger(tables) && tables > 0 && thinkMs >= 0 && seconds > 0 && warmup >= 0)) {
  fail("usage: node load.mjs --peer eights|colyseus|boardgameio --tables N --seats 2..7 --think-ms M --seconds K [--warmup W]");
}

// The server gets a bare environment, so no variable can switch on a store, Redis or cloud hook.
const { NODE_ENV, DELTA_STATE, STOCK_TIMERS } = process.env;
const dataDir = mkdtempSync(join(tmpdir(), "eights-bench-"));
const ourFlags = [
  ...["--host", "127.0.0.1", "--port", "0", "--data-dir", dataDir, "--pace", "0"],
  ...(args.limits ? [] : ["--no-limits"]),
  ...(args.redis ? ["--redis", args.redis] : []),
];
const peerFlags = [
  ...(args["small-heap"] ? ["--max-semi-space-size=1"] : []),
  fileURLToPath(new URL(`${args.peer}-server.mjs`, import.meta.url)),
];
const [command, commandArgs, env] = args.peer === "eights"
  ? ["eights-server", ourFlags, { PATH: process.env.PATH }]
  : [process.execPath, peerFlags, { NODE_ENV, DELTA_STATE, STOCK_TIMERS }];
const server = spawn(command, commandArgs, { env, stdio: ["ignore", "pipe", "inherit"] });
process.on("exit", () => {
  server.kill("SIGKILL");
  rmSync(dataDir, { recursive: true, force: true, maxRetries: 3 });
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => fail(signal));
server.on("exit", () => fail("the server exited"));
setTimeout(() => fail("timed out"), (SETUP_LIMIT_S + warmup + seconds) * 1000);

const usPerTick = 1e6 / Number(execFileSync("getconf", ["CLK_TCK"]));
function sampleServer() {
  const read = (name) => readFileSync(`/proc/${server.pid}/${name}`, "utf8");
  const stat = read("stat").split(") ").at(-1).split(" ");
  return {
    at: performance.now(),
    userUs: stat[11] * usPerTick,
    sysUs: stat[12] * usPerTick,
    bytes: args.peer === "eights" ? framedBytes : Number(read("io").match(/wchar: (\d+)/)[1]),
    rssKiB: Number(read("status").match(/VmRSS:\s+(\d+)/)[1]),
  };
}

let heating = true;
let tally;
const resetTally = () => (tally = { latencies: [], updates: 0, hands: 0, activeTables: new Set() });

function startSeat(player, seat, table) {
  let { seq, deals } = player.view();
  let sentAt = null;
  const move = () => {
    if (player.hand().length !== player.count()) fail("a seat's hand is out of step with the server");
    const choice = player.choose?.() ?? chooseMove(player.view(), player.hand());
    sentAt = performance.now();
    player.send(...choice);
  };
  player.onUpdate(() => {
    const view = player.view();
    if (view.seq === seq) return;
    tally.updates++;
    if (sentAt !== null) {
      tally.latencies.push(performance.now() - sentAt);
      tally.hands += view.deals - deals;
      tally.activeTables.add(table);
      sentAt = null;
    }
    ({ seq, deals } = view);
    if (view.turn !== seat) return;
    if (thinkMs === 0 || (heating && table < HOT_TABLES)) move();
    else setTimeout(move, thinkMs);
  });
  if (player.view().turn === seat) setTimeout(move, Math.random() * thinkMs);
}

const [banner] = await once(createInterface({ input: server.stdout }), "line");
const port = banner.match(/(\d+)\/?$/)[1];
const openTable = await peers[args.peer](`http://127.0.0.1:${port}`);
await sleep(300);
const idle = sampleServer();

const opened = [];
let toOpen = tables;
await Promise.all(Array.from({ length: 16 }, async () => {
  while (toOpen-- > 0) opened.push(await openTable(seats));
}));
const seated = sampleServer();

resetTally();
opened.forEach((players, table) => players.forEach((player, seat) => startSeat(player, seat, table)));
await sleep(warmup * 750);
heating = false;
await sleep(warmup * 250);

resetTally();
const driverStart = process.cpuUsage();
const start = sampleServer();
await sleep(seconds * 1000);
const end = sampleServer();
const driver = process.cpuUsage(driverStart);

const timed = tally.latencies.length;
if (timed === 0) fail("no move completed in the window");
const moves = args.bots ? tally.updates : timed; // the one human is sent every bot's move
const latencies = Float64Array.from(tally.latencies).sort();
const round = (x, digits = 1) => Number(x.toFixed(digits));
const windowUs = (end.at - start.at) * 1000;
const sysUs = end.sysUs - start.sysUs;
const cpuUs = end.userUs - start.userUs + sysUs;
console.log(JSON.stringify({
  peer: args.peer,
  variant: { colyseus: STOCK_TIMERS === "1" && "stock-timers", boardgameio: DELTA_STATE === "1" && "delta-state" }[args.peer] || "base",
  node: process.version,
  tables,
  seats,
  think_ms: thinkMs,
  seconds,
  moves,
  moves_per_s: round((moves / windowUs) * 1e6, 0),
  cpu_us_per_move: round(cpuUs / moves),
  sys_us_per_move: round(sysUs / moves),
  latency_p50_ms: round(latencies[Math.floor(timed * 0.5)], 2),
  latency_p99_ms: round(latencies[Math.floor(timed * 0.99)], 2),
  bytes_per_move: round((end.bytes - start.bytes) / moves),
  rss_idle_mib: round(idle.rssKiB / 1024),
  rss_seated_mib: round(seated.rssKiB / 1024),
  rss_end_mib: round(end.rssKiB / 1024),
  rss_kib_per_table: round((end.rssKiB - idle.rssKiB) / tables),
  updates_per_move: round(tally.updates / moves, 2),
  hands: tally.hands,
  silent_tables: tables - tally.activeTables.size,
  server_cores: round(cpuUs / windowUs, 2),
  driver_cores: round((driver.user + driver.system) / windowUs, 2),
  setup_s: round((seated.at - idle.at) / 1000),
}));
process.exit(0);
