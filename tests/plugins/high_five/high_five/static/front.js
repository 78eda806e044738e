export const blurb = "Add one or two, and be the one to reach the goal.";
export const players = "2 to 16 players";
export const Art = () => "🖐";
