/** FNV-1a, less its lowest bits, which depend on too little of the text. */
export function hash(text: string) {
  return [...text].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 16777619), 2166136261) >>> 8;
}
