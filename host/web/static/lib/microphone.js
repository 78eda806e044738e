// Push-to-talk, and getting the microphone and the host's listening model ready.

import { html, useLayoutEffect, useRef, useState } from "../vendor/preact-htm.js";
import { request, sleep } from "./api.js";

const LONGEST_MS = 59_000;
const HOLD_MS = 600;
const openStreams = new Set();

export const isMicrophoneOpen = () => openStreams.size > 0;

async function fetchModel(room) {
  const ask = (method) => request(`/rooms/${room.code}/listening`, { token: room.token, method });
  try {
    let status = await ask("POST");
    for (; status.percent !== null; status = await ask("GET")) {
      room.tell(`Fetching my ears: ${status.percent}%. Play on meanwhile.`);
      await sleep(1000);
    }
    room.tell(status.ready ? "I can listen now. Try the microphone again." : status.trouble);
  } catch (trouble) {
    room.tell(trouble.message);
  }
}

// The microphone's stream, or null once the page has said what is in the way.
export async function openMicrophone(room) {
  if (!navigator.mediaDevices) return void room.tell("The microphone needs HTTPS or localhost. The buttons all work.");
  try {
    const { ready, megabytes } = await request(`/rooms/${room.code}/listening`, { token: room.token });
    if (ready) {
      const stream = await navigator.mediaDevices.getUserMedia({ audio: { echoCancellation: true } });
      openStreams.add(stream);
      return stream;
    }
    const offer = { label: "Fetch it", take: () => fetchModel(room) };
    room.tell(`To listen, the host's computer needs a model of ${megabytes} MB, once.`, { offer });
  } catch (trouble) {
    room.tell(trouble.error ? trouble.message : "The browser gave me no microphone. Allow it for this page, or type.");
  }
  return null;
}

export function release(stream) {
  openStreams.delete(stream);
  for (const track of stream.getTracks()) track.stop();
}

// A button's hold on the microphone, which ends when the button goes. `start` takes the stream, and returns its undoing.
export function useMicrophone(room, start) {
  const [on, setOn] = useState(false);
  const state = useRef({}).current;
  function stop() {
    const { stream, undo, starting } = state;
    if (starting || !stream) return;
    state.stream = state.undo = null;
    undo?.();
    release(stream);
    setOn(false);
  }
  async function toggle() {
    if (state.starting || state.stream) return stop();
    state.starting = true;
    try {
      state.stream = await openMicrophone(room);
      state.undo = state.stream && (await start(state.stream));
    } catch {
      room.tell("This browser cannot record. The buttons all work.");
    }
    state.starting = false;
    if (state.undo && !state.gone) setOn(true);
    else stop();
  }
  useLayoutEffect(() => () => {
    state.gone = true;
    stop();
  }, []);
  return { on, toggle, stop, isGone: () => state.gone };
}

// Hold it and speak, or tap it once to start and once to send.
export function PushToTalk({ room }) {
  const since = useRef(0);
  const { on: recording, toggle, stop, isGone } = useMicrophone(room, (stream) => {
    const recorder = new MediaRecorder(stream);
    recorder.ondataavailable = ({ data }) => {
      stop();
      if (data.size && !isGone()) room.sayAloud(data);
    };
    recorder.start();
    since.current = Date.now();
    const timer = setTimeout(stop, LONGEST_MS);
    return () => {
      clearTimeout(timer);
      if (recorder.state === "recording") recorder.stop();
    };
  });
  return html`<button type="button" class="plain talk" aria-label="Talk" aria-pressed=${recording}
    onPointerDown=${toggle} onPointerUp=${() => Date.now() - since.current > HOLD_MS && stop()}
    onClick=${(event) => event.detail === 0 && toggle()} onContextMenu=${(event) => event.preventDefault()}>
    <svg viewBox="0 0 24 24" aria-hidden="true">
      ${recording ? html`<path d="M5 5h14v14H5z" />` : html`<rect x="8.5" y="2" width="7" height="13" rx="3.5" /><path fill="none" d="M5 11a7 7 0 0 0 14 0M12 18v4" />`}
    </svg>
  </button>`;
}
