export * as threeThingsScreen from "/static/games/3things/screen.js";
