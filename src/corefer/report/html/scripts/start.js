// Showing the view that the address names, and the keys and buttons that every view has.

const DRAWN_VIEWS = new Map([
  ["people", peopleView],
  ["chains", chainsView],
  ["documents", documentsView],
  ["cases", casesView],
  ["groups", groupsView],
]);

const tabs = [...document.querySelectorAll("nav a")];
const main = document.querySelector("main");
const stage = document.getElementById("stage");
const made = new Map();
const scrolls = new Map();
let shownView;
let onStage;

function showRoute() {
  const isReturn = history.state === "seen";
  history.replaceState("seen", "");
  onStage?.leave();
  onStage = undefined;
  const route = currentRoute();
  const number = CORPORA[route.corpus] ? route.corpus : 0;
  const isCases = route.view === "cases" && DATA.corpora[number]?.errors;
  const current =
    tabs.find((tab) => tab.dataset.view === (isCases ? "errors" : route.view)) ?? tabs[0];
  const view = isCases ? "cases" : current.dataset.view;
  for (const tab of tabs) {
    tab.setAttribute("aria-current", tab === current ? "page" : "false");
    tab.setAttribute("href", linkTo(tab.dataset.view, { number }));
  }
  scrolls.set(shownView, scrollY);
  shownView = view;
  for (const sheet of document.querySelectorAll(".sheet"))
    sheet.hidden = sheet.id !== `view-${view}`;
  stage.hidden = !DRAWN_VIEWS.has(view);
  scrollTo(0, scrolls.get(view) ?? 0);
  if (stage.hidden) return;
  const key = [view, number, route.response, route.line].join();
  if (!made.has(key)) made.set(key, DRAWN_VIEWS.get(view)(CORPORA[number](), route));
  const { node, show } = (onStage = made.get(key));
  const switcherInUse = document.activeElement.matches("select") && document.activeElement.name;
  if (stage.firstChild !== node) fill(stage, node);
  show(route, isReturn);
  if (switcherInUse) node.querySelector(`select[name=${switcherInUse}]`)?.focus();
}

function startTheme() {
  const button = document.getElementById("theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const relabel = () => (button.textContent = isDark() ? "Light" : "Dark");
  button.addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    relabel();
  });
  system.addEventListener("change", relabel);
  relabel();
}

addEventListener("keydown", (event) => {
  const search = stage.querySelector(".search");
  const isTyping = event.target.matches("input, select") || event.ctrlKey || event.metaKey;
  if (event.key !== "/" || isTyping || !search?.checkVisibility()) return;
  event.preventDefault();
  search.focus();
  search.select();
});
document.getElementById("skip").addEventListener("click", () => main.focus());
addEventListener("hashchange", showRoute);
startTheme();
showRoute();
