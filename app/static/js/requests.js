// Requests from a page to its server.

const TIMEOUT_MS = 30_000;

export class Refused extends Error {
  // Status 0 means that no answer came, so the server may or may not have acted.
  constructor(status, reason, advice = "") {
    super(`${reason} ${advice}`.trim());
    Object.assign(this, { status, reason });
  }
}

// Gives the whole text of the answer, since a connection can also hang or break after the headers.
export async function requestHtml(url, body, { timeoutMs = TIMEOUT_MS, ...options } = {}) {
  const headers = { "X-Subgrader-Owner": document.body.dataset.owner };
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
    const cause = deadline.signal.aborted ? `did not answer in ${Math.round(timeoutMs / 1000)} seconds` : "cannot be reached";
    throw new Refused(0, `The server ${cause}.`, "Check your connection, and try again.");
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return text;
  const reply = await new Response(text).json().catch(() => ({}));
  throw new Refused(response.status, reply.detail ?? `The server answered with status ${response.status}.`);
}

export const requestJson = async (...details) => JSON.parse(await requestHtml(...details));

export function problemNotice(error) {
  const notice = Object.assign(document.createElement("p"), { className: "notice bad", textContent: error.message });
  // Leaving this tab could lose what is typed in it.
  const signIn = { href: "/sign-in", target: "_blank", textContent: "Sign in again, in a new tab" };
  if (error.status === 401) notice.append(" ", Object.assign(document.createElement("a"), signIn), ", and then go on here.");
  return notice;
}
