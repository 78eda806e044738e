export * from "/static/games/3man/shared.js";
