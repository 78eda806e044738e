export { Player as ThreeThingsPlayer } from "/static/games/3things/player.js";
