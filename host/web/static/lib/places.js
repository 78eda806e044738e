// The screens and seats that this browser has had, so that the front page can lead back to them.

import { request } from "./api.js";
import { keepJson, recallJson } from "./kept.js";

const MOST = 12;

const read = () => recallJson("places") ?? [];
const write = (places) => keepJson("places", places.slice(0, MOST));
const without = (token) => read().filter((place) => place.token !== token);

export const isWatchers = (token) => token.startsWith("w.");

// `page` is "screen", "join" or "approver".
export const rememberPlace = (page, code, token, label) => write([{ page, code, token, label }, ...without(token)]);

export const tokenFor = (page, code) => read().find((place) => place.page === page && place.code === code)?.token ?? "";

// It does not ask for the view, which would start the timers of a room that waits for its screen. A watcher's or an approver's cannot.
async function isOpen({ page, code, token }) {
  const trouble = await request(`/rooms/${code}${isWatchers(token) || page === "approver" ? "" : "/invitation"}`, { token }).then(() => null, (failure) => failure);
  if (trouble && !trouble.passing) write(without(token));
  return !trouble || trouble.passing;
}

export async function openPlaces() {
  const places = read();
  const open = await Promise.all(places.map(isOpen));
  return places.filter((_, at) => open[at]);
}
