// Fetches the page again and again, and swaps the parts that have changed.

const PAUSE = 2000, PATIENCE = 10000;

function swap(part, fresh) {
  if (part.isEqualNode(fresh)) return;
  const selection = getSelection();
  if (!selection.isCollapsed && selection.containsNode(part, true)) return; // someone is copying from it
  const focused = part.contains(document.activeElement) && document.activeElement.href;
  part.replaceWith(fresh);
  [...fresh.querySelectorAll("a")].find((link) => link.href === focused)?.focus({ preventScroll: true });
}

async function refresh() {
  const response = await fetch(`/?refresh&lang=${document.documentElement.lang}`, { signal: AbortSignal.timeout(PATIENCE) });
  if (response.status === 401) location.reload();
  if (!response.ok) return false;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of document.querySelectorAll("[data-live]")) swap(part, fresh.getElementById(part.id));
  return true;
}

function show(isLive) {
  document.getElementById("live").hidden = !isLive;
  document.getElementById("stale").hidden = isLive;
  setTimeout(async () => show(document.hidden ? isLive : await refresh().catch(() => false)), PAUSE);
}

show(true);
