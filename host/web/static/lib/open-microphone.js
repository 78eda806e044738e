// The big screen's open microphone. It is deaf while the host speaks, and just after.

import { html, useRef, useState } from "../vendor/preact-htm.js";
import { openMicrophone, release } from "./microphone.js";

const DEAF_MS = 350;

function wav(frames, rate) {
  const size = frames.length * frames[0].byteLength;
  const numbers = (...values) => new Uint32Array(values);
  const format = [numbers(16), new Uint16Array([1, 1]), numbers(rate, rate * 2), new Uint16Array([2, 16])];
  return new Blob(["RIFF", numbers(36 + size), "WAVEfmt ", ...format, "data", numbers(size), ...frames], { type: "audio/wav" });
}

export function OpenMicrophone({ room, speaker }) {
  const [on, setOn] = useState(false);
  const state = useRef({}).current;
  async function toggle() {
    if (state.starting) return;
    if (on) return state.stop();
    state.starting = true;
    const stream = await openMicrophone(room);
    state.starting = false;
    if (!stream) return;
    const context = new AudioContext();
    await context.audioWorklet.addModule(new URL("utterances.js", import.meta.url));
    const cutter = new AudioWorkletNode(context, "utterances", { numberOfOutputs: 0 });
    const gate = new GainNode(context);
    context.createMediaStreamSource(stream).connect(gate).connect(cutter);
    const timer = setInterval(() => {
      gate.gain.value = speaker.on && (speaker.current || Date.now() < speaker.quietSince + DEAF_MS) ? 0 : 1;
    }, 30);
    cutter.port.onmessage = ({ data }) => room.sayAloud(wav(data, context.sampleRate), true);
    state.stop = () => {
      clearInterval(timer);
      release(stream);
      context.close();
      setOn(false);
    };
    setOn(true);
    room.setAnswer({ understood: "listen", reply: 'Listening. The leader\'s words start with "Host", as in "Host, go".', at: Date.now() });
  }
  return html`<button class="plain" aria-pressed=${on} onClick=${toggle}>${on ? "Listening" : "Listen"}</button>`;
}
