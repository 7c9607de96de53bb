/** Reads positions as JSON, and prints what the table makes of each. test_endgames.py judges that. */

import { readFileSync } from "node:fs";
import { isDeadEnd, lastJoins } from "../../frontend/static/frontend/table/endgame.js";

const { positions, bound } = JSON.parse(readFileSync(0, "utf8"));
const answers = positions.map((position) => ({
  dead: isDeadEnd(position, bound),
  joins: lastJoins(position),
}));
console.log(JSON.stringify(answers));
