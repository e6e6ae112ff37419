/**
 * Hides the passwords of URLs and connection strings in a message. The match runs to the last @ of a word, as a
 * password that was typed without escapes may hold any of / : # @.
 */
export function withoutPasswords(text: string): string {
  return text.replace(/(:\/\/[^\s:/]{0,200}:)\S{1,1000}@/g, "$1***@").replace(/(password=)[^\s&]+/gi, "$1***");
}
