export * from "/static/games/3things/shared.js";
