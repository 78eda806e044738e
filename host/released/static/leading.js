export { Action, Confirmed } from "/static/lib/buttons.js";
export { LeaderActions as RoomControls, Starters } from "/static/lib/menus.js";
export { isRunning } from "/static/lib/widgets.js";
