// Calls to the JSON API. A refusal is thrown with the server's own message.

export const get = (path, query) => call("GET", address(path, query));
export const post = (path, body, query) => call("POST", address(path, query), body);
export const put = (path, body) => call("PUT", address(path), body);
export const remove = (path, query) => call("DELETE", address(path, query));

export const address = (path, query) => `/api/${path}${queryString(query)}`;

export function queryString(query = {}) {
  const given = Object.entries(query).flatMap(([name, values]) =>
    [values].flat().filter((value) => value != null && value !== "").map((value) => [name, value]),
  );
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

async function call(method, url, body) {
  const asJson = body !== undefined && !(body instanceof FormData);
  const content = asJson ? { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) } : { body };
  const response = await fetch(url, { method, ...content }).catch(() => {
    throw new Error("The server does not answer. Check that relwhy serve is still running, then try again.");
  });
  const reply = await response.json().catch(() => null);
  if (response.ok) return reply;
  const message = reply?.detail ?? `The server failed (${response.status}). Its terminal says why.`;
  throw Object.assign(new Error(message), { status: response.status });
}

/** Wraps a request so that `show` gets only the reply to the newest call, in whatever order the replies come. */
export function newest(request, show) {
  let calls = 0;
  return async (...values) => {
    const mine = ++calls;
    const reply = await request(...values);
    if (mine === calls) show(reply);
  };
}

export function debounced(action, milliseconds = 150) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
