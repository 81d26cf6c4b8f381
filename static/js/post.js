const PATIENCE_MS = 8000;

/**
 * Returns nothing if the server cannot be reached.
 * @param {string} path
 * @param {URLSearchParams} [body]
 */
export async function post(path, body, patience = PATIENCE_MS) {
  try {
    const response = await fetch(path, { method: "POST", body, signal: AbortSignal.timeout(patience) });
    return { ok: response.ok, status: response.status, text: await response.text() };
  } catch {
    return undefined;
  }
}
