export { Player as ThreeManPlayer } from "/static/games/3man/player.js";
