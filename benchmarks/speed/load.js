// The load: rooms of six screens, each room making its next move once all six have seen the last.
// Arguments: a JSON object of { kind, told, port, screens, seconds, sinkPort }. It prints its figures as JSON.

const crypto = require("crypto");
const http = require("http");
const net = require("net");
const WebSocket = require("ws");

const { kind, told, port, screens, seconds, sinkPort, publicUrl, authToken } = JSON.parse(process.argv[2]);
const NAMES = ["Ana", "Bo", "Cy", "Dmitri", "Zoe", "Flo"];
const IN_FLIGHT = Math.min(32, Math.round(screens / 6));
const STEADY_RATE = 200;
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Node's own client would be the bottleneck, so this speaks just enough HTTP.
class Connection {
  constructor() {
    this.socket = net.connect({ port, host: "127.0.0.1", noDelay: true }).setEncoding("latin1");
    this.text = "";
    this.socket.on("data", (data) => ((this.text += data), this.read()));
  }

  read() {
    const head = this.text.indexOf("\r\n\r\n") + 4;
    const length = /content-length: (\d+)/i.exec(this.text.slice(0, head));
    if (head < 4 || this.text.length < head + Number(length[1])) return;
    if (this.text[9] !== "2") throw new Error(this.text);
    const body = this.text.slice(head);
    this.text = "";
    this.answered(body);
  }

  ask(method, path, headers = "", body = "") {
    this.socket.write(`${method} ${path} HTTP/1.1\r\nHost: bench\r\n${headers}Content-Length: ${body.length}\r\n\r\n${body}`);
    return new Promise((resolve) => (this.answered = resolve));
  }
}

const idle = [];
async function ask(...request) {
  let connection = idle.pop();
  while (connection?.socket.destroyed) connection = idle.pop();
  connection ??= new Connection();
  const body = await connection.ask(...request);
  idle.push(connection);
  return body;
}
const bearer = (token) => `Authorization: Bearer ${token}\r\n`;
const post = async (path, json, token = "") =>
  JSON.parse(await ask("POST", path, `Content-Type: application/json\r\n${bearer(token)}`, JSON.stringify(json)));

let serial = 0;
let texts = 0; // That the stand-in for Twilio has been sent.
function text(from, body) {
  const form = { Body: body, From: from, MessageSid: `SM${serial++}`, To: "+12025550100" };
  const signature = crypto.createHmac("sha1", authToken).update(`${publicUrl}/sms${Object.entries(form).flat().join("")}`);
  const headers = `Content-Type: application/x-www-form-urlencoded\r\nX-Twilio-Signature: ${signature.digest("base64")}\r\n`;
  return ask("POST", "/sms", headers, new URLSearchParams(form).toString());
}

// With `told`, a player whose turn comes makes no move until a text has said so.
const toldOfTurn = new Map();
function takeText(request, response) {
  let form = "";
  request.on("data", (data) => (form += data)).on("end", () => {
    toldOfTurn.get(new URLSearchParams(form).get("To"))?.();
    response.writeHead(201).end(`{"sid": "SMout${texts++}"}`);
  });
}

class Room {
  versions = NAMES.map(() => -1);

  saw(seat, version, view) {
    this.versions[seat] = version;
    this.view = view;
    if (Math.min(...this.versions) > this.before) this.allSaw?.();
  }

  // Milliseconds until all six screens have it.
  async timed(action) {
    this.before = Math.max(...this.versions);
    const start = performance.now();
    this.seen = new Promise((resolve) => (this.allSaw = () => resolve(performance.now() - start)));
    return (await Promise.all([this.seen, action()]))[0];
  }
}

class Ours extends Room {
  async open(number) {
    const { code, token } = await post("/api/rooms", { game: "3man", options: { turn_seconds: 600 } });
    this.path = `/api/rooms/${code}`;
    this.seats = [];
    for (const [seat, name] of NAMES.entries()) {
      this.seats.push(kind === "sms" ? `+1${2030000000 + number * 6 + seat}` : (await post(`${this.path}/players`, { name })).token);
      if (kind === "sms") await text(this.seats[seat], `${code} ${name}`);
    }
    await post(`${this.path}/say`, { text: "go" }, token);
    await this.timed(() => this.seats.forEach((own, seat) => this[kind === "poll" ? "poll" : "stream"](seat, kind === "sms" ? token : own)));
  }

  take(seat, view) {
    this.saw(seat, parseInt(view.slice(11, 22)), view);
  }

  async poll(seat, token) {
    for (const connection = new Connection(); ; ) {
      this.take(seat, await connection.ask("GET", `${this.path}?after=${this.versions[seat]}&wait=30`, bearer(token)));
    }
  }

  stream(seat, token) {
    const connection = new Connection();
    connection.read = () => {
      const events = connection.text.split("\n\n");
      connection.text = events.pop();
      for (const event of events) if (event.includes("data: ")) this.take(seat, event.slice(event.indexOf("data: ") + 6));
    };
    connection.ask("GET", `${this.path}/stream`, bearer(token));
  }

  move() {
    const { phase, waiting_on } = JSON.parse(this.view);
    const seat = NAMES.indexOf(waiting_on[0]);
    const words = ["race", "give", "crown"].includes(phase) ? NAMES[(seat + 1) % 6] : "roll";
    return this.timed(async () => {
      if (kind === "sms") return told ? this.textAndTell(seat, words) : text(this.seats[seat], words);
      const answer = await post(`${this.path}/say`, { text: words, id: `${serial++}` }, this.seats[seat]);
      if (!answer.understood) throw new Error(answer.reply);
    });
  }

  async textAndTell(seat, words) {
    const texted = this.seats.map((number) => new Promise((resolve) => toldOfTurn.set(number, resolve)));
    await Promise.all([text(this.seats[seat], words), this.seen]);
    const next = NAMES.indexOf(JSON.parse(this.view).waiting_on[0]);
    if (next !== seat) await texted[next];
  }
}

class Peer extends Room {
  async open() {
    this.id = (await post("/games/dice/create", { numPlayers: 6 })).matchID;
    this.seats = [];
    for (const [seat, playerName] of NAMES.entries()) {
      const { playerCredentials } = await post(`/games/dice/${this.id}/join`, { playerID: `${seat}`, playerName });
      this.seats.push({ credentials: playerCredentials });
    }
    await this.timed(() => this.seats.forEach((own, seat) => this.connect(own, seat)));
  }

  // Socket.IO by hand, for the same reason.
  connect(own, seat) {
    const socket = (own.socket = new WebSocket(`ws://127.0.0.1:${port}/socket.io/?EIO=4&transport=websocket`));
    socket.on("message", (data) => {
      const packet = data.toString("latin1");
      if (packet[0] === "0") socket.send("40/dice,");
      else if (packet === "2") socket.send("3");
      else if (packet.startsWith("40")) socket.send(`42/dice,${JSON.stringify(["sync", this.id, `${seat}`, own.credentials, 6])}`);
      else if (/^42.dice,..(sync|update)/.test(packet)) this.saw(seat, Number(/"_stateID":(\d+)/.exec(packet)[1]), packet);
    });
  }

  move() {
    const sent = JSON.parse(this.view.slice(8))[2];
    const { ctx, _stateID } = sent.state ?? sent;
    const { socket, credentials } = this.seats[ctx.currentPlayer];
    const action = { type: "MAKE_MOVE", payload: { type: "roll", args: [], playerID: ctx.currentPlayer, credentials } };
    return this.timed(() => socket.send(`42/dice,${JSON.stringify(["update", action, _stateID, this.id, ctx.currentPlayer])}`));
  }
}

class Empty {
  open() {}

  async move() {
    const start = performance.now();
    await post("/", {});
    return performance.now() - start;
  }
}

function percentiles(times) {
  times.sort((a, b) => a - b);
  return [0.5, 0.99].map((share) => times[Math.floor(times.length * share)]);
}

async function play(rooms, duration, times) {
  const until = performance.now() + duration * 1000;
  await Promise.all(Array.from({ length: IN_FLIGHT }, async () => {
    while (performance.now() < until) {
      const room = rooms.shift();
      times.push(await room.move());
      rooms.push(room);
    }
  }));
  return times;
}

async function playSteadily(rooms, duration, rate) {
  const moves = [];
  for (const start = performance.now(); moves.length < duration * rate; ) {
    await sleep(start + (moves.length * 1000) / rate - performance.now());
    while (!rooms.length) await sleep(1);
    const room = rooms.shift();
    moves.push(room.move().finally(() => rooms.push(room)));
  }
  return Promise.all(moves);
}

async function main() {
  if (kind === "sms") http.createServer(takeText).listen(sinkPort, "127.0.0.1");
  const rooms = Array.from({ length: Math.round(screens / 6) }, () => new ({ peer: Peer, empty: Empty }[kind] ?? Ours)());
  let next = 0;
  await Promise.all([0, 1, 2, 3].map(async () => {
    while (next < rooms.length) await rooms[next].open(next++);
  }));
  await play(rooms, seconds, []); // Node compiles, and our rooms fill up with lines.
  const [start, textsBefore] = [performance.now(), texts];
  const times = await play(rooms, seconds, []);
  const rate = (times.length * 1000) / (performance.now() - start);
  const sent = (texts - textsBefore) / times.length;
  const steadyRate = ["sms", "postgresql"].includes(kind) ? STEADY_RATE / 4 : STEADY_RATE;
  console.log(JSON.stringify({ rate, sent, flat_out: percentiles(times), steady: percentiles(await playSteadily(rooms, seconds, steadyRate)) }));
  process.stdin.resume().on("end", () => process.exit());
}

main();
