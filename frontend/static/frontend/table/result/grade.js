/** The accuracy and the luck that head a result. The server works them out as the game ends. */

/** @import {Game} from "../sync/server.js" */
import { gradeInWords } from "../../replay/lesson.js";
import { Problem } from "../../site/client.js";
import { write } from "../../site/dom.js";
import { gettext } from "../../site/i18n.js";
import { readings } from "../sync/readings.js";

const LONGEST_WAIT_MS = 5000;

/** @param {Game} game */
export async function showGrade({ id, seq, hints }) {
  if (!seq) return;
  write("ending-grade", gettext("Working out the accuracy…"));
  try {
    for (const answers = readings(`/api/v1/games/${id}/accuracy/`, LONGEST_WAIT_MS); ; ) {
      const { answer, isSlow } = (await answers.next()).value;
      if (answer?.done) {
        return write("ending-grade", gradeInWords(answer.accuracy, answer.luck, hints > 0));
      }
      if (isSlow) write("ending-grade", gettext("The accuracy will be here later."));
    }
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    write("ending-grade", "");
  }
}
