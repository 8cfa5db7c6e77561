// Chooses the page from the address.

import { ignoreDoubleTaps } from "./lib/controls.js";
import { show } from "./lib/dom.js";
import { catchStrayFiles, closeDialogsOnBack, layers } from "./lib/layers.js";
import { applyTheme } from "./table/preferences.js";

/** @returns {Promise<Part>} */
async function choosePage() {
  const encounter = location.pathname.match(/^\/e\/([^/]*)/)?.[1];
  if (encounter === undefined) return (await import("./host/page.js")).hostPage();
  const query = new URLSearchParams(location.search);
  const token = location.hash.slice(1);
  if (query.has("overlay")) return (await import("./table/overlay.js")).overlayPage(encounter, token);
  return (await import("./table/page.js")).tablePage(
    encounter,
    token,
    query.has("at") ? Number(query.get("at")) || 0 : null,
  );
}

applyTheme();
ignoreDoubleTaps();
closeDialogsOnBack();
catchStrayFiles();
// Another seat's link differs only in its fragment, which does not load a page.
addEventListener("hashchange", () => location.reload());
const page = await choosePage();
show(() => [page(), layers()]);
