// The big screen's open microphone. It listens over the host where the browser cancels the echo. Elsewhere it is deaf
// while the host speaks, and just after.

import { html } from "../vendor/preact-htm.js";
import { inTurn } from "./clips.js";
import { useMicrophone } from "./microphone.js";

const ECHO_MS = 350;
const LONG_FRAMES = 500; // The host hears clips of over 10 seconds apart from the rest.

function wav(frames, rate) {
  const size = frames.length * frames[0].byteLength;
  const numbers = (...values) => new Uint32Array(values);
  const format = [numbers(16), new Uint16Array([1, 1]), numbers(rate, rate * 2), new Uint16Array([2, 16])];
  return new Blob(["RIFF", numbers(36 + size), "WAVEfmt ", ...format, "data", numbers(size), ...frames], { type: "audio/wav" });
}

// "remote-only" leaves the page's own sound in.
const cancelsEcho = (stream) => [true, "all"].includes(stream.getAudioTracks()[0].getSettings().echoCancellation);

async function listen(stream, room, speaker) {
  const context = new AudioContext();
  await context.audioWorklet.addModule(new URL("utterances.js", import.meta.url));
  const cutter = new AudioWorkletNode(context, "utterances", { numberOfOutputs: 0 });
  const gate = new GainNode(context);
  context.createMediaStreamSource(stream).connect(gate).connect(cutter);
  const hearsOver = cancelsEcho(stream);
  const timer = setInterval(() => {
    const speaks = speaker.on && Boolean(speaker.current || Date.now() < speaker.quietSince + ECHO_MS);
    if (hearsOver) cutter.port.postMessage(speaks);
    else gate.gain.value = speaks ? 0 : 1;
  }, 30);
  async function send({ frames, over }) {
    const before = speaker.latest;
    const answer = await room.sayAloud(wav(frames, context.sampleRate), true, over);
    if (answer?.understood || answer?.asks) speaker.giveWay(before, Boolean(answer.asks));
  }
  const [short, long] = [inTurn(send), inTurn(send)];
  cutter.port.onmessage = ({ data }) => (data.frames.length > LONG_FRAMES ? long : short)(data);
  room.tell('Listening. The leader\'s words start with "Host", as in "Host, go".', { understood: "listen" });
  return () => {
    clearInterval(timer);
    context.close();
  };
}

export function OpenMicrophone({ room, speaker }) {
  const { on, toggle } = useMicrophone(room, (stream) => listen(stream, room, speaker));
  return html`<button class="plain" aria-pressed=${on} onClick=${toggle}>${on ? "Listening" : "Listen"}</button>`;
}
