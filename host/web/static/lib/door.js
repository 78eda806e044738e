// The way into a room: by a seat, or into the audience.

import { html, useLayoutEffect, useRef, useState } from "../vendor/preact-htm.js";
import { request } from "./api.js";
import { recallBests } from "./bests.js";
import { keep, recall } from "./kept.js";
import { tokenFor } from "./places.js";
import { Logo, Notice, onSubmit } from "./widgets.js";

// `held` gives the watcher's token that this browser has, if any. `stale` means that the room may be long gone.
export function Door({ code, invite, toWatch, stale, held, entered }) {
  const [name, setName] = useState(recall("name"));
  const [trouble, setTrouble] = useState(null);
  const [full, setFull] = useState(false);
  const busy = useRef(false);
  const lead = useRef();
  const path = `/rooms/${encodeURIComponent(code)}`;
  async function enter(token, json, then) {
    if (busy.current) return;
    busy.current = true;
    try {
      then(await request(`${path}/players`, { token, json: { ...json, invite } }));
    } catch (failure) {
      if (failure.error === "has_a_seat") entered(token);
      if (failure.error === "room_full") setFull(true);
      setTrouble(failure);
    }
    busy.current = false;
  }
  const join = (reclaim) => enter(held(), { name, reclaim, offer_seat: true, bests: recallBests() }, (seat) => {
    keep("name", name.trim()); // The seat may have a stand-in's name.
    entered(seat.token);
  });
  const watch = () => enter(held() || tokenFor("join", code), { audience: true }, ({ token }) => entered(token));
  useLayoutEffect(() => {
    if (toWatch) watch();
    else if (!stale) request(`${path}/door?invite=${encodeURIComponent(invite ?? "")}`).then((door) => setFull(door.full), (failure) => failure.status === 404 && setTrouble(failure));
  }, []);
  useLayoutEffect(() => void (full && lead.current.focus()), [full]); // Which also puts the keyboard away.
  function type(event) {
    setName(event.target.value);
    setTrouble(null);
  }
  const watchButton = html`<button type="button" ref=${full ? lead : null} class=${full ? "big" : "plain"} onClick=${watch}>${held() ? "Keep watching" : "Just watch"}</button>`;
  return html`
    <main class="lone">
      <${Logo} />
      <h1>Room ${code}</h1>
      ${full && html`<p role="status">Every seat is taken, but the audience cheers and votes.</p>${watchButton}`}
      <form key="seat" onSubmit=${onSubmit(() => join(false))}>
        <label>Your name
          <input value=${name} maxlength="24" required autofocus autocomplete="given-name" enterkeyhint="go"
            onInput=${type} />
        </label>
        <${Notice} text=${trouble?.message} />
        <button class=${full ? "plain" : "big"}>Join</button>
        ${["name_taken", "seat_kept"].includes(trouble?.error) && html`<button type="button" class="plain" onClick=${() => join(true)}>That's me: ask for my seat</button>`}
      </form>
      ${!full && watchButton}
      <a href="/">Try another code</a>
    </main>`;
}
