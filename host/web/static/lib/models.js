// The speech models that the host lacks: one offer in the lobby, their progress, and a sheet with them all.

import { html, useLayoutEffect, useState } from "../vendor/preact-htm.js";
import { request } from "./api.js";
import { useInterval, useRedraw, useTimeout } from "./hooks.js";
import { keep, recall } from "./kept.js";
import { Notice } from "./widgets.js";

const POLL_MS = 1000;
const TITLE = "Voice and listening";

const isComing = (model) => model.percent !== null;
const megabytes = (models) => models.reduce((sum, model) => sum + model.megabytes, 0);
const capital = (text) => text[0].toUpperCase() + text.slice(1);
const purposes = (models) => models.map((model) => model.purpose).join(" and ");

export function useModels(room) {
  const { code, token, view, sheet } = room;
  const [models, setModels] = useState([]);
  const [refusal, setRefusal] = useState("");
  const [watched, setWatched] = useState([]); // Those whose end this page has yet to tell.
  const redraw = useRedraw();
  const ask = async (path = "", method = "GET") => {
    const answer = await request(`/rooms/${code}/models${path}`, { token, method });
    setModels(answer.models);
    setWatched((names) => [...new Set([...names, ...answer.models.filter(isComing).map((model) => model.name)])]);
  };
  const look = () => void ask().catch(() => {});
  const coming = models.some(isComing);
  useLayoutEffect(() => void (view && look()), [view?.phase === "lobby", Boolean(view), sheet?.name === "models"]);
  useInterval(coming && look, POLL_MS, [coming]);

  async function fetchAll(wanted) {
    setRefusal("");
    setWatched((names) => [...new Set([...names, ...wanted.map((model) => model.name)])]);
    try {
      for (const { name } of wanted) await ask(`/${name}`, "POST");
    } catch (trouble) {
      setRefusal(trouble.message);
      room.open({ name: "models" });
    }
  }
  function decline(offered) {
    for (const { name } of offered) keep(`declined.${name}`, "yes");
    setWatched([]);
    redraw();
  }
  return { models, refusal, fetchAll, decline, watched: models.filter((model) => watched.includes(model.name)), told: () => setWatched([]) };
}

// In the header, where it covers nothing and moves no button.
export function ModelOffer({ room, supply }) {
  const { models, watched } = supply;
  const open = () => room.open({ name: "models" });
  const coming = models.some(isComing);
  const arrived = watched.length > 0 && watched.every((model) => model.ready);
  useTimeout(arrived && supply.told, 10_000, [arrived]);
  if (coming) {
    const done = watched.reduce((sum, model) => sum + model.megabytes * (model.percent ?? (model.ready ? 100 : 0)), 0);
    return html`<button class="plain fetching" onClick=${open}>Downloading ${Math.floor(done / (megabytes(watched) || 1))}%</button>`;
  }
  if (arrived) return html`<span class="chip fetched" role="status">Download done</span>`;
  if (watched.some((model) => model.trouble)) return html`<button class="fetching failed" onClick=${open}>Download failed</button>`;
  const offered = models.filter((model) => model.may_fetch && !model.ready && !model.trouble && !recall(`declined.${model.name}`));
  return room.view.phase === "lobby" && !watched.length && offered.length > 0 && html`<section class="model-offer" aria-label=${TITLE}>
    <p><b>${capital(purposes(offered))}?</b> One download of ${megabytes(offered)} MB, while you play.</p>
    <button onClick=${() => supply.fetchAll(offered)}>Download</button>
    <button class="plain" onClick=${() => supply.decline(offered)}>Not now</button>
  </section>`;
}

function State({ model, supply }) {
  if (isComing(model)) return html`<progress max="100" value=${model.percent} aria-label=${model.purpose} /><b>${model.percent}%</b>`;
  if (model.ready) return html`<b>✓ Installed</b>`;
  if (!model.may_fetch) return html`<small>On the host's computer, run <b>partyhost models get ${model.name}</b></small>`;
  return html`<button aria-describedby="model-${model.name}" onClick=${() => supply.fetchAll([model])}>${model.trouble ? "Try again" : "Download"}</button>`;
}

export function ModelList({ supply }) {
  useLayoutEffect(() => () => supply.told(), []); // Whoever has seen this needs no notice in the header.
  return html`
    <ul class="models">${supply.models.map((model) => html`<li key=${model.name}>
      <span id="model-${model.name}">${capital(model.purpose)} <small>${model.name}, ${model.megabytes} MB</small></span>
      <${State} model=${model} supply=${supply} />
      ${!model.ready && html`<${Notice} text=${model.trouble} />`}
    </li>`)}</ul>
    <${Notice} text=${supply.refusal} />
    <p class="aside">They download to the host's computer while you play, and are used as soon as they arrive.</p>`;
}

export const ModelsButton = ({ room, supply }) => supply.models.length > 0 && html`
  <button class="plain" onClick=${() => room.open({ name: "models" })}>${TITLE}</button>`;
