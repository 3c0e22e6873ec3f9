const filter = document.getElementById("filter");

function show(choice) {
  for (const button of filter.children) button.setAttribute("aria-pressed", button.value === choice);
  for (const claim of document.querySelectorAll(".claim")) {
    claim.hidden = !(choice === "all" || (choice === "new" ? "new" in claim.dataset : claim.dataset.verdict === choice));
  }
  for (const spec of document.querySelectorAll(".spec")) {
    spec.querySelector(".preamble").hidden = choice !== "all";
    spec.hidden = choice !== "all" && !spec.querySelector(".claim:not([hidden])");
  }
}

// A link must reach its target even when the filter hides it.
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (target?.closest("[hidden]")) {
    show("all");
    target.scrollIntoView();
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#filter button");
  const link = target.closest("a[href^='#']");
  if (button) {
    show(button.value);
    if (filter.parentNode.getBoundingClientRect().top < 0) filter.parentNode.scrollIntoView();
  } else if (link?.dataset.show) {
    show(link.dataset.show);
  } else if (link) {
    reveal(link.hash);
  }
});
addEventListener("hashchange", () => reveal(location.hash));
filter.hidden = false;
