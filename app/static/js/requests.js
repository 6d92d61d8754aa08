// Requests from a page to its server.

const TIMEOUT_MS = 30_000;
const OWNER_HEADER = "X-Subgrader-Owner";

export class Refused extends Error {
  // Status 0 means that no answer came, so the server may or may not have acted.
  constructor(status, reason, advice = "") {
    super(`${reason} ${advice}`.trim());
    Object.assign(this, { status, reason });
  }
}

// Gives the whole text of the answer, since a connection can also hang or break after the headers.
export async function requestHtml(url, body, { timeoutMs = TIMEOUT_MS, ...options } = {}) {
  const headers = { [OWNER_HEADER]: document.body.dataset.owner };
  if (body !== undefined) {
    headers["Content-Type"] = "application/json";
    options = { ...options, method: "POST", body: JSON.stringify(body) };
  }
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), timeoutMs);
  let response, text;
  try {
    response = await fetch(url, { ...options, headers, signal: deadline.signal });
    text = await response.text();
  } catch {
    throw noAnswer(deadline.signal.aborted ? `did not answer in ${Math.round(timeoutMs / 1000)} seconds` : "cannot be reached");
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return text;
  throw await refusal(response.status, text);
}

// Sends a file as a request's body, and gives the answer's text. `fetch` could not tell how much of it has gone.
export async function sendFile(url, file, onProgress) {
  const request = new XMLHttpRequest();
  request.open("POST", url);
  request.setRequestHeader(OWNER_HEADER, document.body.dataset.owner);
  request.setRequestHeader("Content-Type", "application/octet-stream");
  request.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 1);
  await new Promise((resolve) => Object.assign(request, { onloadend: resolve }).send(file));
  if (!request.status) throw noAnswer("cannot be reached, or the file cannot be read");
  if (request.status >= 300) throw await refusal(request.status, request.responseText);
  return request.responseText;
}

const noAnswer = (cause) => new Refused(0, `The server ${cause}.`, "Check your connection, and try again.");

async function refusal(status, text) {
  const reply = await new Response(text).json().catch(() => ({}));
  const unexplained = status === 413 ? "A proxy in front of this site takes nothing so large." : `The server answered with status ${status}.`;
  return new Refused(status, reply.detail ?? unexplained);
}

export const requestJson = async (...details) => JSON.parse(await requestHtml(...details));

export function problemNotice(error) {
  const notice = Object.assign(document.createElement("p"), { className: "notice bad", textContent: error.message });
  // Leaving this tab could lose what is typed in it.
  const signIn = { href: "/sign-in", target: "_blank", textContent: "Sign in again, in a new tab" };
  if (error.status === 401) notice.append(" ", Object.assign(document.createElement("a"), signIn), ", and then go on here.");
  return notice;
}
