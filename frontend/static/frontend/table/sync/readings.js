import { request } from "../../site/client.js";

const FIRST_WAIT_MS = 400;

/**
 * Reads an address again and again, less and less often, for as long as the caller goes on.
 * Rejects with any `Problem` that will not pass.
 * @param {string} url
 * @param {number} longestWaitMs
 * @returns {AsyncGenerator<{answer: any, isSlow: boolean}, never>} No answer in an outage.
 */
export async function* readings(url, longestWaitMs) {
  for (let wait = FIRST_WAIT_MS; ; wait = Math.min(wait * 1.25, longestWaitMs)) {
    const answer = await request(url).catch((problem) => {
      if (!problem.isTransient) throw problem;
    });
    yield { answer, isSlow: wait === longestWaitMs };
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}
