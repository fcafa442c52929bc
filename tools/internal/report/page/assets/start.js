// Draws the report, and ties the controls to the list.

function start() {
  const report = JSON.parse(byId("report").textContent);
  const { triage, rows } = report;
  rows.sort((a, b) => isKnown(a) - isKnown(b));
  const rowOf = new Map(rows.flatMap((row) => [row.result.id, ...(row.duplicates ?? [])].map((id) => [id, row])));

  fill(byId("totals"), totals(triage));
  fill(byId("warnings"), scannerWarning(triage.summary.scanner_errors));
  fill(byId("verdicts"), verdictTiles(rows, triage.summary));
  fill(byId("chart"), chartBars(rows));
  fill(byId("appendix"), appendix(report, rowOf));

  const list = new FindingList(byId("list"), (row) => {
    const chains = (triage.chains ?? []).filter((chain) => [chain.supplier, chain.reopened].some((id) => rowOf.get(id) === row));
    const empty = rows.length > 0 ? "No finding matches the filters." : "The report has no findings.";
    fill(byId("detail"), row ? detail(row, chains.map((chain) => chainView(chain, rowOf))) : el("p.empty", empty)).scrollTop = 0;
  });
  const clearFilters = bindFilters(rows, list);
  bindLinks(rowOf, list, clearFilters);
  bindKeys();
  bindTheme();
}

// Returns the function that clears the filters.
function bindFilters(rows, list) {
  const groups = new Set();
  const fields = ["search", "kind", "severity", "mark"].map(byId);
  const [search, kind, severity, mark] = fields;
  const tiles = byId("verdicts").querySelectorAll("button");
  const bars = byId("chart").querySelectorAll("button");
  const total = sum(rows, weight);

  const offer = (select, values) => {
    for (const value of values) select.append(withAttributes(el("option", capital(value)), { value }));
    select.hidden = values.length === 0;
  };
  offer(kind, [...new Set(rows.map((row) => row.kind))].sort((a, b) => a.localeCompare(b, "en")));
  offer(severity, severities.filter((value) => rows.some((row) => row.result.severity === value)));
  offer(mark, [...new Set(rows.flatMap(marks))].sort());

  const apply = () => {
    const shown = rows.filter(matcher({ groups, kind: kind.value, severity: severity.value, mark: mark.value, search: search.value }));
    for (const tile of tiles) tile.setAttribute("aria-pressed", groups.has(tile.value));
    for (const bar of bars) bar.setAttribute("aria-pressed", bar.value === kind.value);
    fill(byId("shown"), `${number(sum(shown, weight))} of ${number(total)}`);
    list.show(shown);
  };
  const clear = () => {
    groups.clear();
    for (const field of fields) field.value = "";
    apply();
  };
  for (const field of fields) field.addEventListener("input", apply);
  for (const tile of tiles) {
    tile.addEventListener("click", () => {
      if (!groups.delete(tile.value)) groups.add(tile.value);
      apply();
    });
  }
  for (const bar of bars) {
    bar.addEventListener("click", () => {
      kind.value = kind.value === bar.value ? "" : bar.value;
      apply();
    });
  }
  byId("clear").addEventListener("click", clear);
  apply();
  return clear;
}

// An address that ends in #finding=ID opens that finding.
function bindLinks(rowOf, list, clearFilters) {
  const follow = (hash) => {
    const row = rowOf.get(new URLSearchParams(hash.slice(1)).get("finding"));
    if (!row || row === list.rows[list.index]) return;
    if (!list.rows.includes(row)) clearFilters();
    list.select(list.rows.indexOf(row));
    byId("detail").focus();
  };
  addEventListener("hashchange", () => follow(location.hash));
  // A link to the address that is already shown fires no hashchange.
  addEventListener("click", (event) => {
    if (event.target.closest("a")?.hash === location.hash) follow(location.hash);
  });
  follow(location.hash);
}

function bindKeys() {
  const [search, list, pane] = ["search", "list", "detail"].map(byId);
  const destination = ({ key, target }) => {
    if (target === search) return (key === "Enter" || key === "ArrowDown") && list;
    if (key === "/") return search;
    if (key === "Enter") return target === list && pane;
    return key === "Escape" && pane.contains(target) && list;
  };
  addEventListener("keydown", (event) => {
    const next = !hasModifier(event) && !event.isComposing && destination(event);
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}

// The theme is the system's until the reader picks one.
function bindTheme() {
  const button = byId("theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const reflect = () => button.setAttribute("aria-pressed", isDark());
  button.addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    reflect();
  });
  system.addEventListener("change", reflect);
  reflect();
}
