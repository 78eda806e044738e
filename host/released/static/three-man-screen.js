export * as threeManScreen from "/static/games/3man/screen.js";
