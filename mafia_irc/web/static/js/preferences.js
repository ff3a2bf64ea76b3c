// What the player has chosen to see.

import { thisTab } from "./memory.js";

export let secretsHidden = thisTab.get("hidden") ?? false;

export function hideSecrets(hidden) {
  secretsHidden = hidden;
  thisTab.set("hidden", hidden);
}
