// Calls to the server. A reply is lines of JSON: progress, and then a result or an error.
import { query } from "./address.js";

const GONE = "The explorer does not answer. If it was stopped, run `kb explore` again and open its new address.";

export class Failure extends Error {
  constructor({ kind, message }) {
    super(message);
    this.kind = kind;
  }
}

export const callAddress = (name, values) => `api/${name}${query(values)}`;

/** Resolves to { result, queries }. Aborting `signal` hangs up, at which the server stops the work. */
export async function call(address, { signal, onProgress } = {}) {
  try {
    const response = await fetch(address, { signal });
    if (!response.ok) throw new Failure({ kind: "Refused", message: await response.text() });
    for await (const line of lines(response.body)) {
      const message = JSON.parse(line);
      if (message.error) throw new Failure(message.error);
      if ("result" in message) return message;
      onProgress?.(message.progress);
    }
  } catch (error) {
    if (error instanceof Failure) throw error;
  }
  throw new Failure(signal?.aborted ? { kind: "Cancelled", message: "Cancelled." } : { kind: "Gone", message: GONE });
}

async function* lines(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const parts = chunk.value.split("\n");
    parts[0] = unfinished + parts[0];
    unfinished = parts.pop();
    yield* parts;
  }
}
