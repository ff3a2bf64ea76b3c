// The list of languages, each under its own name.

import { h } from "../dom.js";
import { LANGUAGES, _, language, setLanguage } from "../words.js";

export function languageChoice(session) {
  const onchange = ({ target }) => {
    setLanguage(target.value);
    if (session.state === "present") session.command("lang", language);
  };
  const ownName = (code) => new Intl.DisplayNames(code.replace("_", "-"), { type: "language" });
  return h(
    "select.language",
    { "aria-label": _("Language"), "data-value": language, onchange },
    LANGUAGES.map((code) =>
      h(
        "option",
        { value: code, selected: code === language },
        ownName(code).of(code.replace("_", "-")),
      ),
    ),
  );
}
