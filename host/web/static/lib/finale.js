// The end of a game on the big screen.

import { html } from "../vendor/preact-htm.js";
import { standings } from "../games/catalog.js";
import { Starters } from "./menus.js";
import { Award, headline, ordinal, SUSPENSE } from "./results.js";
import { Face, fit, sized } from "./widgets.js";

const Confetti = () => html`<div class="confetti" aria-hidden="true">${Array.from({ length: 36 }, (_, n) => html`
  <i class="hue-${n % 6}" style=${{ left: `${(n * 37) % 100}%`, animationDelay: `${(n * 0.29) % 2.5}s` }} />`)}</div>`;

const onThePodium = (view, ranked) => ranked.slice(0, Math.max(3, Math.min(4, view.winners.length)));

function PlainFinale({ room, game }) {
  const { view } = room;
  const verdict = headline(view, game.won);
  const encore = game.encore?.(view);
  return html`
    <${Confetti} />
    <h1 class=${encore || verdict.length > 28 ? fit(verdict) : "grand"}>${verdict}</h1>
    ${game.Outcome && html`<${game.Outcome} view=${view} />`}
    ${encore || html`<ol class="podium">
      ${onThePodium(view, standings(view)).map((player) => html`
        <li class=${view.winners.includes(player.name) ? "won" : ""}><${Face} view=${view} name=${player.name} /><b>${player.name}</b>${game.score(player)}</li>`)}
    </ol>`}
    <${Starters} room=${room} />`;
}

const Steps = ({ view, results }) => html`<ol class="podium steps">
  ${onThePodium(view, results.standings).map((standing) => html`
    <li key=${standing.name} class="place-${standing.place} ${standing.won ? "won" : ""} ${results.shows(standing) ? "" : "vacant"}">
      <${Face} view=${view} name=${standing.name} />
      <div><b style=${sized(standing.name)}>${standing.name}</b><span>${standing.score}</span></div>
    </li>`)}
</ol>`;

const Spotlight = ({ view, standing }) => html`<div key=${standing.name} class="spotlight card">
  <${Face} view=${view} name=${standing.name} />
  <p><small>${ordinal(standing.place)}, ${standing.score}</small><b>${standing.name}</b></p>
  <${Award} standing=${standing} />
</div>`;

// Beside the podium: the game's last moment, then each award, then whatever the game has to add.
function Beside({ view, game, results }) {
  if (!results.latest) return game.Prelude ? html`<${game.Prelude} view=${view} />` : null;
  return html`
    ${(results.finished && game.encore?.(view)) || html`<${Spotlight} view=${view} standing=${results.latest} />`}
    ${results.finished && game.Outcome && html`<${game.Outcome} view=${view} />`}`;
}

export function Finale({ room, game, results }) {
  const { view } = room;
  if (!results) return html`<${PlainFinale} room=${room} game=${game} />`;
  const heading = results.decided ? headline(view, game.won) : SUSPENSE;
  return html`
    ${results.decided && html`<${Confetti} />`}
    <h1 key=${heading} class="result ${heading.length > 36 ? "long" : ""}">${heading}</h1>
    <div class="ceremony"><${Steps} view=${view} results=${results} /><div class="beside"><${Beside} view=${view} game=${game} results=${results} /></div></div>
    <p class="epilogue ${fit(results.epilogue)} ${results.finished ? "said" : "unsaid"}">${results.epilogue}</p>
    <${Starters} room=${room} />`;
}

// What a seat holds once the game is over.
export function SeatResult({ view, game, player, results }) {
  const standing = results?.of(player.name);
  if (!standing) return html`<span class="tally ${results && !results.decided ? "unsaid" : ""}">${game.score(player)}</span>`;
  const shown = results.shows(standing);
  const crowned = results.decided && view.winners.includes(player.name);
  return html`
    <span class="honour ${shown ? "said" : "unsaid"}"><${Award} standing=${standing} /></span>
    <span class="title ${crowned ? "" : "placed"} ${shown ? "said" : "unsaid"}">${crowned ? "Winner" : ordinal(standing.place)}, ${standing.score}</span>`;
}
