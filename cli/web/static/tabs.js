// A page's tabs. Each element says in `data-in` which of them show it.
export function showTab(name) {
  document.querySelector("main").dataset.tab = name;
  for (const button of document.querySelectorAll(".tabs button"))
    button.setAttribute("aria-pressed", button.dataset.tab === name);
  for (const element of document.querySelectorAll("[data-in]"))
    element.hidden = !element.dataset.in.split(" ").includes(name);
}

export function enableTabs(first) {
  document.addEventListener("click", ({ target }) => {
    const name = target.closest("button[data-tab]")?.dataset.tab;
    if (!name) return;
    showTab(name);
    scrollTo(0, 0);
    document.dispatchEvent(new CustomEvent("greffe:tab", { detail: name }));
  });
  showTab(first);
}
