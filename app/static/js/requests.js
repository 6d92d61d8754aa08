// Requests from a page to its server.

export class Refused extends Error {
  // Status 0 means that the server could not be reached.
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export async function request(url, body, options = {}) {
  const headers = { "X-Subgrader-Owner": document.body.dataset.owner };
  if (body !== undefined) {
    headers["Content-Type"] = "application/json";
    options = { ...options, method: "POST", body: JSON.stringify(body) };
  }
  const response = await fetch(url, { ...options, headers }).catch(() => {
    throw new Refused(0, "The server cannot be reached. Check your connection, and try again.");
  });
  if (response.ok) return response;
  const reply = await response.json().catch(() => ({}));
  throw new Refused(response.status, reply.detail ?? `The server answered with status ${response.status}.`);
}

export const requestJson = async (...details) => (await request(...details)).json();
export const requestHtml = async (...details) => (await request(...details)).text();
export const problemNotice = (error) => Object.assign(document.createElement("p"), { className: "notice bad", textContent: error.message });
