// Sends a submission so that it counts once, however often it has to be sent.
import { requestHtml } from "../requests.js";
import { browserMemory, randomName, tabMemory } from "../storage.js";

const TIMEOUT_MS = 20_000;
const UNCERTAIN = "Your submission may or may not have arrived. Submit the same code again to find out: it will count only once.";

// The server knows a repeat by its key and code. So one key serves until an answer comes, through reloads too.
export async function sendSubmission(exercise, code) {
  const slot = `submission ${document.body.dataset.owner} ${exercise}`;
  const key = tabMemory.get("submission") ?? browserMemory.get(slot) ?? randomName();
  tabMemory.set("submission", key);
  browserMemory.set(slot, key);
  const html = await requestHtml(`/exercises/${exercise}/submit`, { code, key }, { timeoutMs: TIMEOUT_MS }).catch((error) => {
    if (error.status === 0 || error.status >= 500) error.message = `${error.reason} ${UNCERTAIN}`;
    throw error;
  });
  tabMemory.set("submission", undefined);
  if (browserMemory.get(slot) === key) browserMemory.remove(slot);
  return html;
}
