// Showing the view that the address names, and the keys and buttons that every view has.

/** A page has the scripts of its own tabs alone, so a view's function is looked up when needed. */
const DRAWN_VIEWS = new Map([
  ["people", () => peopleView],
  ["chains", () => chainsView],
  ["documents", () => documentsView],
  ["cases", () => casesView],
  ["groups", () => groupsView],
]);

const THEME_KEY = "corefer theme";

const tabs = [...document.querySelectorAll("nav a")];
const main = document.querySelector("main");
const stage = document.getElementById("stage");
const made = new Map();
const scrolls = new Map();
let shownView;
let onStage;

const keyOf = (view, corpus, route = {}) => [view, corpus, route.response, route.line].join();

function showRoute() {
  history.replaceState(history.state ?? newVisit(), "");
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
    const searched = tab !== current && made.get(keyOf(tab.dataset.view, number));
    tab.setAttribute("href", searched ? searched.link() : linkTo(tab.dataset.view, { number }));
  }
  setTitle();
  scrolls.set(shownView, scrollY);
  shownView = view;
  for (const sheet of document.querySelectorAll(".sheet"))
    sheet.hidden = sheet.id !== `view-${view}`;
  stage.hidden = !DRAWN_VIEWS.has(view);
  scrollTo(0, scrolls.get(view) ?? 0);
  if (stage.hidden) return;
  const key = keyOf(view, number, route);
  if (!made.has(key)) made.set(key, DRAWN_VIEWS.get(view)()(CORPORA[number](), route));
  const { node, show } = (onStage = made.get(key));
  const switcherInUse = document.activeElement.matches("select") && document.activeElement.name;
  if (stage.firstChild !== node) fill(stage, node);
  show(route);
  if (switcherInUse) node.querySelector(`select[name=${switcherInUse}]`)?.focus();
}

/** The system's theme, or the other one, which the browser then remembers for all reports. */
function startTheme() {
  const button = document.getElementById("theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  const isDark = () => (dataset.theme ? dataset.theme === "dark" : system.matches);
  const relabel = () => (button.textContent = isDark() ? "Light" : "Dark");
  const withStorage = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null; // the reader has turned storage off
    }
  };
  button.addEventListener("click", () => {
    const [theme, isSystems] = [isDark() ? "light" : "dark", isDark() !== system.matches];
    dataset.theme = isSystems ? "" : theme;
    withStorage((storage) => storage.setItem(THEME_KEY, dataset.theme));
    relabel();
  });
  system.addEventListener("change", relabel);
  dataset.theme = withStorage((storage) => storage.getItem(THEME_KEY)) ?? "";
  relabel();
}

addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input, select") || event.ctrlKey || event.metaKey;
  const controls = isTyping ? [] : [...stage.querySelectorAll("[aria-keyshortcuts]")];
  const control = controls.find((node) => node.getAttribute("aria-keyshortcuts") === event.key);
  if (!control?.checkVisibility()) return;
  event.preventDefault();
  if (control.matches("a")) return control.click();
  control.focus();
  control.select();
});
document.getElementById("skip").addEventListener("click", () => main.focus());
addEventListener("hashchange", showRoute);
startTheme();
startSheets();
showRoute();
