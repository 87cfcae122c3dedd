// Calls to the JSON API. A refusal is thrown with the server's own message.

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export const get = (path, query) => call("GET", path, query).then(json);
export const post = (path, body, query) => call("POST", path, query, body).then(json);
export const put = (path, body) => call("PUT", path, {}, body).then(json);
export const remove = (path, query) => call("DELETE", path, query);

export async function download(path, query) {
  const response = await call("GET", path, query);
  const [, name] = response.headers.get("Content-Disposition").split('"');
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function queryString(query = {}) {
  const given = Object.entries(query).flatMap(([name, values]) =>
    [values].flat().filter((value) => value != null && value !== "").map((value) => [name, value]),
  );
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

async function call(method, path, query, body) {
  const asJson = body !== undefined && !(body instanceof FormData);
  const content = asJson ? { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) } : { body };
  const response = await fetch(`/api/${path}${queryString(query)}`, { method, ...content }).catch(() => {
    throw new Refusal("The server does not answer. Check that relwhy serve is still running, then try again.");
  });
  if (response.ok) return response;
  const reply = await response.json().catch(() => null);
  throw new Refusal(reply?.detail ?? "The server failed. Its terminal says why.", response.status);
}

const json = (response) => (response.status === 204 ? null : response.json());

/** Wraps a request so that calls take turns, overtaken ones are dropped, and `show` gets only the newest reply. */
export function newest(request, show = () => {}) {
  let [calls, previous] = [0, Promise.resolve()];
  return (...values) => {
    const mine = ++calls;
    const turn = previous.then(async () => {
      const reply = mine === calls && (await request(...values));
      if (mine === calls) show(reply);
    });
    previous = turn.catch(() => {});
    return turn;
  };
}

export function debounced(action, milliseconds = 150) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
