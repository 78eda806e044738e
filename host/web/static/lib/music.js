// The big screen's music: which tune plays, how loudly, and its switch.

import { html, useLayoutEffect, useRef, useState } from "../vendor/preact-htm.js";
import { runningContext, unlockEffects } from "./effects.js";
import { keep, recall } from "./kept.js";
import { isMicrophoneOpen } from "./microphone.js";
import { Sequencer } from "./sequencer.js";
import { countdown, finale, lobby, suspense } from "./tunes.js";
import { urgentSeconds } from "./widgets.js";

const [LOUDNESS, DUCKED] = [0.14, 0.04];
const SHORTEST_TIMER = 12; // Seconds. A shorter one is a pause, and no deadline.

const secondsLeft = (view) => (view.endsAt - Date.now()) / 1000;

function tuneFor({ view, game, results }) {
  if (view.phase === "lobby") return lobby;
  if (view.phase === "over") return results && !results.decided ? suspense : finale;
  const timed = view.endsAt !== null && view.seconds >= SHORTEST_TIMER && !game.isRoutine?.(view);
  return timed && secondsLeft(view) < urgentSeconds(view) ? countdown : null;
}

// It plays whatever `scene` calls for, until the function that it returns is called.
function conduct(scene) {
  let output, playing;
  const timer = setInterval(() => {
    const context = runningContext();
    if (!context) return;
    if (!output) {
      output = new GainNode(context, { gain: 0 });
      output.connect(context.destination);
    }
    const tune = isMicrophoneOpen() ? null : tuneFor(scene);
    const loudness = !tune ? 0 : scene.speaker.current ? DUCKED : LOUDNESS;
    output.gain.setTargetAtTime(loudness, context.currentTime, loudness < LOUDNESS ? 0.03 : 0.3);
    if (tune !== (playing?.tune ?? null)) {
      playing?.stop();
      playing = tune && new Sequencer(tune, output, tune === countdown && secondsLeft(scene.view));
    }
    playing?.advance();
  }, 80);
  return () => {
    clearInterval(timer);
    playing?.stop();
  };
}

// Until somebody chooses, the music goes on and off with the voice.
export function Music({ view, game, results, speaker }) {
  const [chosen, setChosen] = useState(recall("music"));
  const on = chosen ? chosen === "on" : speaker.on;
  const scene = Object.assign(useRef({}).current, { view, game, results, speaker });
  useLayoutEffect(() => {
    if (!on) return;
    // After a reload, a browser plays nothing until it is clicked.
    addEventListener("click", unlockEffects, { once: true });
    return conduct(scene);
  }, [on]);
  function toggle() {
    unlockEffects();
    keep("music", on ? "off" : "on");
    setChosen(recall("music"));
  }
  return html`<button class="plain" aria-pressed=${on} onClick=${toggle}>Music</button>`;
}
