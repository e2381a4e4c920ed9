/** Has the browser save a text as a file. */
export function download(name: string, text: string) {
  // With any other type, a browser might add an extension of its own to the name.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
