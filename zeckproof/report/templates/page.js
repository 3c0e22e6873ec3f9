const filter = document.getElementById("filter");
const all = (selector) => [...document.querySelectorAll(selector)];
const folds = all("details");
let chosen = "all";

function show(choice) {
  chosen = choice;
  for (const button of all("#filter button")) button.setAttribute("aria-pressed", button.value === choice);
  for (const claim of all(".claim")) {
    claim.hidden = !(choice === "all" || (choice === "new" ? "new" in claim.dataset : claim.dataset.verdict === choice));
  }
  for (const part of all(".preamble")) part.hidden = choice !== "all";
  for (const note of all(".when-filtered")) note.hidden = choice === "all";
  for (const spec of all(".spec")) spec.hidden = choice !== "all" && !spec.querySelector(".claim:not([hidden])");
}

// The reader's place is a claim and a distance from it, since a new width or filter moves everything.
function place() {
  const shown = all(".claim:not([hidden])");
  const heights = new Map(shown.map((claim) => [claim, claim.getBoundingClientRect().top]));
  const begun = shown.filter((claim) => heights.get(claim) < innerHeight);
  const claim = begun.find((claim) => heights.get(claim) >= 0) ?? begun.at(-1);
  return claim ? { id: claim.id, top: claim.getBoundingClientRect().top } : { top: -scrollY };
}

function goTo({ id, top }) {
  const claim = id && document.getElementById(id);
  if (!claim) return scrollTo(0, -top);
  const overshoots = -top > claim.offsetHeight + innerHeight / 3 && claim.nextElementSibling?.matches(".claim");
  scrollBy(0, claim.getBoundingClientRect().top - (overshoots ? 0 : top));
}

// If the filter hides the claim that was being read, the next one that it shows takes its place.
function refilter(choice) {
  const { id, top } = place();
  show(choice);
  if (!id) return;
  const claims = all(".claim");
  const later = claims.slice(claims.findIndex((claim) => claim.id === id));
  const next = later.find((claim) => !claim.hidden) ?? claims.findLast((claim) => !claim.hidden);
  if (next.id === id) goTo({ id, top });
  else next.scrollIntoView();
}

// Each entry of the history keeps its filter, its open folds and its place, for Back, Forward and reloading.
function remember() {
  history.replaceState({ chosen, open: folds.map((fold) => fold.open), place: place() }, "");
}

function restore({ chosen, open, place }) {
  show(chosen);
  folds.forEach((fold, k) => (fold.open = open[k]));
  goTo(place);
}

// A link must reach its target even when the filter or a fold hides it.
function reveal() {
  const target = document.getElementById(location.hash.slice(1));
  if (target?.closest("[hidden]")) show("all");
  for (let fold = target; (fold = fold?.closest("details:not([open])")); ) fold.open = true;
  target?.scrollIntoView();
  remember();
}

function arrive() {
  fitBar();
  if (history.state?.open?.length === folds.length) restore(history.state);
  else reveal();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#filter button");
  const link = target.closest("a[href^='#']");
  if (button) refilter(button.value);
  if (link?.getAttribute("href") === location.hash) reveal();
  else if (button || link) remember();
});

// Browsers limit how often the history may be written, so wait for a pause.
let pause;
for (const type of ["scroll", "toggle"]) {
  document.addEventListener(type, () => (clearTimeout(pause), (pause = setTimeout(remember, 150))), true);
}
addEventListener("beforeunload", remember);
addEventListener("popstate", arrive);
addEventListener("pageshow", arrive);
history.scrollRestoration = "manual";

// The bar must not cover what a link or the keyboard goes to.
function fitBar() {
  document.documentElement.style.setProperty("--bar", `${filter.offsetHeight}px`);
}

// A table that scrolls says so, and takes the focus.
const sizes = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    if (target === filter) fitBar();
    else {
      const wide = target.scrollWidth > target.clientWidth + 1;
      target.previousElementSibling.hidden = !wide;
      if (wide || target.scrollHeight > target.clientHeight + 1) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  }
});
for (const box of [filter, ...all(".scroll")]) sizes.observe(box);

// A printout has the rules and the definitions, each once.
let openedToPrint = [];
addEventListener("beforeprint", () => (openedToPrint = all(".printed:not([open])")).forEach((fold) => (fold.open = true)));
addEventListener("afterprint", () => openedToPrint.forEach((fold) => (fold.open = false)));

filter.hidden = false;
