import init, { Importer } from "./pkg/portcost_worker.js";

// Fetched as soon as the worker starts, so that reading files never needs the server.
const loaded = init();
loaded.catch(() => postMessage(null));

/** @type {Promise<Importer> | undefined} */
let importer;

/**
 * An import's first message brings the catalog. Each later one brings a request and its files, and is
 * answered with replies in JSON, or with null if reading failed.
 * @param {MessageEvent<string | [string, Blob[][]]>} event
 */
onmessage = async ({ data }) => {
  if (typeof data === "string") {
    importer?.then((earlier) => earlier.free()).catch(() => {});
    importer = loaded.then(() => new Importer(data));
  } else {
    const reply = (/** @type {string | null} */ json) => postMessage(json);
    await importer?.then((ready) => ready.run(...data, reply)).catch(() => reply(null));
  }
};
