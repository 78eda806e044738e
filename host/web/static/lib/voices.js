// The choice of the host's voice, and of how it says a name.

import { html, useLayoutEffect, useRef, useState } from "../vendor/preact-htm.js";
import { request } from "./api.js";
import { Action, OneLine } from "./buttons.js";
import { useInterval } from "./hooks.js";
import { Notice } from "./widgets.js";

const POLL_MS = 700;

// One sound at a time, on this device alone. `playing` is its path.
function useSample({ code, token }) {
  const audio = useRef();
  const latest = useRef();
  const [playing, setPlaying] = useState("");
  const [trouble, setTrouble] = useState("");
  function stop() {
    latest.current = null;
    audio.current?.pause();
    URL.revokeObjectURL(audio.current?.src);
    setPlaying("");
  }
  async function play(path) {
    stop();
    const mine = Symbol();
    latest.current = mine;
    if (!audio.current) {
      audio.current = Object.assign(new Audio(), { onended: stop });
      audio.current.load(); // An iPhone plays only on an element that was touched within the tap.
    }
    setPlaying(path);
    setTrouble("");
    try {
      const sound = await request(`/rooms/${code}${path}`, { token, blob: true, seconds: 30 });
      if (latest.current !== mine) return;
      audio.current.src = URL.createObjectURL(sound);
      await audio.current.play();
    } catch (error) {
      if (latest.current !== mine) return;
      setTrouble(error.status === undefined ? "This browser did not play it, so tap again." : error.message);
      stop();
    }
  }
  useLayoutEffect(() => stop, []);
  return { playing, trouble, play, stop };
}

function Choice({ voice, list, pick }) {
  const { name, label, ready, percent } = voice;
  const speaks = list.speaking === name;
  if (percent !== null && list.picked === name) return html`<label class="coming">${percent}%<progress max="100" value=${percent} aria-label="Downloading ${label}" /></label>`;
  if (!ready && !list.may_fetch) return html`<small class="coming">Not installed</small>`;
  return html`<button class="plain" aria-pressed=${speaks} aria-describedby="voice-${name}" onClick=${() => pick(name)}>
    ${speaks ? "✓ Your host" : ready ? "Choose" : voice.trouble ? "Try again" : `Get, ${voice.megabytes} MB`}</button>`;
}

export function Voices({ room }) {
  const [list, setList] = useState(null);
  const [refusal, setRefusal] = useState("");
  const sample = useSample(room);
  const asked = useRef(0);
  async function ask(path = "", method = "GET") {
    const mine = ++asked.current;
    const answer = await request(`/rooms/${room.code}/voices${path}`, { token: room.token, method }).catch((trouble) => setRefusal(trouble.message));
    if (!answer || mine !== asked.current) return;
    setList(answer);
    setRefusal("");
  }
  const coming = list?.voices.some((voice) => voice.percent !== null);
  useLayoutEffect(() => void ask(), []);
  useInterval(coming && (() => ask()), POLL_MS, [coming]);
  if (!list) return html`<${Notice} text=${refusal} />`;
  const lacking = list.voices.filter((voice) => !voice.ready);
  const failed = lacking.find((voice) => voice.name === list.picked)?.trouble;
  function row(voice) {
    const path = `/voices/${voice.name}/sample`;
    const plays = sample.playing === path;
    return html`<li key=${voice.name}>
      <span id="voice-${voice.name}"><b>${voice.label}</b><small>${voice.about}</small></span>
      <button class="plain" aria-label="${plays ? "Stop" : "Hear"} ${voice.label}" onClick=${() => (plays ? sample.stop() : sample.play(path))}>${plays ? "Stop" : "Hear"}</button>
      <${Choice} voice=${voice} list=${list} pick=${(name) => ask(`/${name}`, "POST")} />
    </li>`;
  }
  return html`
    <ul class="voices">${list.voices.map(row)}</ul>
    <${Notice} text=${refusal || sample.trouble || failed} />
    ${lacking.length > 0 && html`<p class="aside">${list.advice ?? (list.may_fetch
      ? "A voice downloads once, to the host's computer. Play on: it takes over when it arrives."
      : html`To add the others, run this on the host's computer: <b>partyhost models get ${lacking.map((voice) => voice.name).join(" ")}</b>`)}</p>`}`;
}

export const VoicesButton = ({ room }) => html`<button class="plain" onClick=${() => room.open({ name: "voices" })}>Choose a voice</button>`;

// Where the room has no speaker to say it back, this device does.
export function Pronunciation({ room, me }) {
  const sample = useSample(room);
  const hear = () => sample.play(`/names/${room.view.players.indexOf(me)}.wav`);
  const before = useRef(me.said_as);
  useLayoutEffect(() => {
    if (me.said_as && me.said_as !== before.current && !room.view.has_speaker) hear();
    before.current = me.said_as;
  }, [me.said_as]);
  return html`
    <${OneLine} room=${room} label="How the name sounds" button="Say it so" maxlength="40" sort="pronunciation"
      autocapitalize="none" spellcheck=${false} press=${(text) => ({ move: "pronounce", text })} />
    ${me.said_as && html`<div class="row said-as">
      <span>Said like <b>${me.said_as}</b></span>
      <button class="plain" onClick=${hear}>Hear it</button>
      <${Action} room=${room} stays move="pronounce">Reset<//>
    </div>`}
    ${sample.trouble && html`<${Notice} text=${sample.trouble} />`}`;
}
