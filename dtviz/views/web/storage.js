// The site's record, in the browser's storage. It follows attempts.js.

const SET_ASIDE = `${RECORD_NAME}-set-aside-`;
const isOnDisk = location.protocol === "file:";

/** Adds to the record or erases it. Returns its `text`, the records set `aside`, and whether it `isKept`. */
function storeRecord({ add = "", erase = false }) {
  let old = "";
  try {
    old = localStorage.getItem(RECORD_NAME) ?? "";
    if (!readRecord(old).isSound) localStorage.setItem(SET_ASIDE + Date.now(), old);
    const text = erase ? "" : recordLines(readRecord(`${old}\n${add}`).attempts);
    if (text !== old) localStorage.setItem(RECORD_NAME, text);
    return { text, aside: Object.entries(localStorage).filter(([name]) => name.startsWith(SET_ASIDE)), isKept: true };
  } catch {
    return { text: old, aside: [], isKept: false }; // storage that is full can still be exported
  }
}

/** Firefox gives each file on a disk its own storage, so there every page asks one page, in a hidden frame. */
function storeThrough(src) {
  const frame = element("iframe", { src, hidden: true });
  const loaded = new Promise((resolve) => (frame.onload = resolve));
  document.body.append(frame);
  return (request) =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      loaded.then(() => frame.contentWindow.postMessage(request, "*", [port2]));
      setTimeout(resolve, 10_000, { text: "", aside: [], isKept: false }); // that page is missing
    });
}

if (isOnDisk && !document.querySelector("main")) onmessage = ({ data, ports }) => ports[0].postMessage(storeRecord(data));
