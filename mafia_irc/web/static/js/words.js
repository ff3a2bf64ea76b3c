// The server's catalogues, filled in by the same rules as the moderator's sentences.

import { thisBrowser } from "./kept/memory.js";

const FIRST_SYLLABLE = 0xac00;
const FINALS = 28;
const FINAL_RIEUL = 8;
const READ_WITH_A_FINAL = /(?:[lmn]e?|ng|ck|[aeiou][bkpt]t?|[013678ㄱ-ㅎ])$/;
const READ_WITH_RIEUL = /(?:le?|[178ㄹ])$/;

/** @type {Record<string, Record<string, string>>} */
const catalogues = { en: {}, ...(await (await fetch("catalogues.json")).json()) };

export const LANGUAGES = Object.keys(catalogues);
/** @type {string} */
export let language = [thisBrowser.get("language"), ...navigator.languages, "en"]
  .flatMap((code) => [code, code?.split("-")[0]])
  .find((code) => LANGUAGES.includes(code));

/** @param {string} code */
export function setLanguage(code) {
  language = code;
  thisBrowser.set("language", code);
}

/**
 * Add the Korean particle that suits `word`; `forms` is "이/가", after a consonant first.
 * @param {string} word @param {string} forms
 */
function withParticle(word, forms) {
  const [afterConsonant, afterVowel] = forms.split("/");
  const spoken = word.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
  const final = (spoken.charCodeAt(spoken.length - 1) - FIRST_SYLLABLE) % FINALS;
  const [hasFinal, hasRieul] = /[가-힣]$/.test(spoken)
    ? [final !== 0, final === FINAL_RIEUL]
    : [READ_WITH_A_FINAL.test(spoken), READ_WITH_RIEUL.test(spoken)];
  const isOpen = !hasFinal || (hasRieul && afterConsonant === "으로");
  return word + (isOpen ? afterVowel : afterConsonant);
}

/**
 * Translate, and fill in {name} and {name:이/가}.
 * @param {string} english @param {Record<string, unknown>} values
 */
export function _(english, values = {}) {
  const sentence = catalogues[language][english] || english;
  return sentence.replace(/\{(\w+)(?::([^}]+))?\}/g, (_all, name, forms) =>
    forms ? withParticle(String(values[name]), forms) : String(values[name]),
  );
}

/** Marks a sentence for the catalogue. @param {string} english */
export const N_ = (english) => english;

/** In every language. @param {string} english */
export const translations = (english) =>
  LANGUAGES.map((code) => catalogues[code][english] || english);

/** It ends a computer player's name. */
export const MARK = N_("[bot]");

/** With that mark in the reader's language. @param {string} text */
export const marked = (text) => text.replaceAll(MARK, _(MARK));
