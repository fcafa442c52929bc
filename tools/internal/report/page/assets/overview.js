// The totals and the chart. Both are made of buttons that filter the list.

const groupTitles = new Map([
  ["confirmed", "True positives"],
  ["open", "Open"],
  ["dismissed", "False positives"],
  ["unjudged", "Not judged"],
]);

function toggle(selector, value, ...children) {
  return withAttributes(el(selector, children), { type: "button", value, "aria-pressed": false });
}

function verdictTiles(rows, summary) {
  const bySeverity = summary.by_severity ?? {};
  const captions = {
    confirmed: severities.filter((s) => bySeverity[s]).map((s) => `${number(bySeverity[s])} ${s}`).join(", "),
    open: "neither proved nor ruled out",
    dismissed: "dismissed or already fixed",
    unjudged: "lint, or out of scope",
  };
  return [...groupTitles].map(([group, title]) =>
    toggle(`button.card.tile.${group}`, group,
      el("span.title", title),
      el("strong", number(sum(rows.filter((row) => row.group === group), weight))),
      el("span.caption", captions[group])));
}

// One stacked bar for each class, those with the most to do first. Lint would dwarf the rest.
function chartBars(rows) {
  const tallies = new Map();
  for (const { kind, group } of rows.filter((row) => row.group !== "unjudged")) {
    if (!tallies.has(kind)) tallies.set(kind, { kind, total: 0, confirmed: 0, open: 0, dismissed: 0 });
    tallies.get(kind)[group]++;
    tallies.get(kind).total++;
  }
  if (tallies.size === 0) return el("p.muted", "No finding was judged.");
  const sorted = [...tallies.values()].sort((a, b) => b.confirmed - a.confirmed || b.open - a.open || b.total - a.total);
  const most = Math.max(...sorted.map((tally) => tally.total));
  return sorted.map((tally) => chartBar(tally, most));
}

function chartBar(tally, most) {
  const present = [...groupTitles.keys()].filter((group) => tally[group]);
  const stack = el("span.stack", present.map((group) => {
    const segment = el(`span.segment.${group}`, number(tally[group]));
    segment.style.flexGrow = tally[group];
    return segment;
  }));
  stack.style.width = `${(100 * tally.total) / most}%`;
  const counts = present.map((group) => `${groupTitles.get(group)} ${tally[group]}`).join(", ");
  const label = visible(`${capital(tally.kind)}: ${counts}`);
  const bar = toggle("button.bar", tally.kind, el("span.name", capital(tally.kind)), stack, el("span.total", number(tally.total)));
  return withAttributes(bar, { "aria-label": label, title: label });
}

function totals({ summary, triaged_rev: revision, dirty }) {
  return [
    count(summary.total, "finding"),
    summary.duplicates > 0 && `, ${count(summary.duplicates, "duplicate")} folded`,
    revision && [", judged at ", el("code", revision.slice(0, 12)), dirty && " with uncommitted changes"],
    summary.baseline && `. Against the baseline: ${number(summary.baseline.new)} new, ${number(summary.baseline.worse)} worse, ` +
      `${number(summary.baseline.known)} known, ${number(summary.baseline.vanished?.length ?? 0)} vanished.`,
  ];
}

function scannerWarning(errors) {
  return errors?.length > 0 && el("details.callout.open",
    el("summary", `The scanner recorded ${count(errors.length, "error")}, so its report may be incomplete.`),
    bullets(errors));
}
