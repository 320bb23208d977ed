document.documentElement.classList.add("scripted");

/** @param {string} name @returns {Response} the unpacked block */
function inflate(name) {
  const text = document.getElementById(`block-${name}`).textContent;
  const bytes =
    Uint8Array.fromBase64?.(text) ?? Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

(async () => {
  const parts = (await inflate("modules").text()).split("\0");
  const urls = {};
  for (let i = 0; i < parts.length; i += 2) {
    const source = parts[i + 1].replace(/"module:([^"]+)"/g, (_, path) => `"${urls[path]}"`);
    urls[parts[i]] = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  }
  globalThis.boot = { inflate, urls };
  await import(urls["main.js"]);
})().catch((error) => {
  // A host that blocks blob scripts, or an old browser, still gets the summary.
  document.documentElement.classList.remove("scripted");
  throw error;
});
