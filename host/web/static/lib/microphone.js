// Push-to-talk, and getting the microphone and the host's listening model ready.

import { html, useRef, useState } from "../vendor/preact-htm.js";
import { request, sleep } from "./api.js";

const LONGEST_MS = 59_000;
const HOLD_MS = 600;
const openStreams = new Set();

export const isMicrophoneOpen = () => openStreams.size > 0;

const tell = (room, reply, more) => room.setAnswer({ understood: null, reply, at: Date.now(), ...more });

async function fetchModel(room) {
  const ask = (method) => request(`/rooms/${room.code}/listening`, { token: room.token, method });
  try {
    let status = await ask("POST");
    for (; status.percent !== null; status = await ask("GET")) {
      tell(room, `Fetching my ears: ${status.percent}%. Play on meanwhile.`);
      await sleep(1000);
    }
    tell(room, status.ready ? "I can listen now. Try the microphone again." : status.trouble);
  } catch (trouble) {
    tell(room, trouble.message);
  }
}

// The microphone's stream, or null once the page has said what is in the way.
export async function openMicrophone(room) {
  if (!navigator.mediaDevices) return void tell(room, "The microphone needs HTTPS or localhost. The buttons all work.");
  try {
    const { ready, megabytes } = await request(`/rooms/${room.code}/listening`, { token: room.token });
    if (ready) {
      const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
      openStreams.add(stream);
      return stream;
    }
    const offer = { label: "Fetch it", take: () => fetchModel(room) };
    tell(room, `To listen, the host's computer needs a model of ${megabytes} MB, once.`, { offer });
  } catch (trouble) {
    tell(room, trouble.error ? trouble.message : "The browser gave me no microphone. Allow it for this page, or type.");
  }
  return null;
}

export function release(stream) {
  openStreams.delete(stream);
  for (const track of stream.getTracks()) track.stop();
}

// Hold it and speak, or tap it once to start and once to send.
export function PushToTalk({ room }) {
  const [recording, setRecording] = useState(false);
  const state = useRef({}).current;
  const stop = () => state.recorder?.state === "recording" && state.recorder.stop();
  async function toggle() {
    if (state.busy) return stop();
    state.busy = true;
    const stream = await openMicrophone(room);
    if (!stream) {
      state.busy = false;
      return;
    }
    const recorder = new MediaRecorder(stream);
    state.recorder = recorder;
    const timer = setTimeout(stop, LONGEST_MS);
    recorder.ondataavailable = ({ data }) => {
      clearTimeout(timer);
      release(stream);
      state.busy = false;
      setRecording(false);
      if (data.size) room.sayAloud(data);
    };
    recorder.start();
    state.since = Date.now();
    setRecording(true);
  }
  return html`<button type="button" class="plain talk" aria-label="Talk" aria-pressed=${recording}
    onPointerDown=${toggle} onPointerUp=${() => Date.now() - state.since > HOLD_MS && stop()}
    onClick=${(event) => event.detail === 0 && toggle()} onContextMenu=${(event) => event.preventDefault()}>
    <svg viewBox="0 0 24 24" aria-hidden="true">
      ${recording ? html`<path d="M5 5h14v14H5z" />` : html`<rect x="8.5" y="2" width="7" height="13" rx="3.5" /><path fill="none" d="M5 11a7 7 0 0 0 14 0M12 18v4" />`}
    </svg>
  </button>`;
}
