// Everything about one finding.

const linkTo = (id, ...children) => withAttributes(el("a", children), { href: `#${new URLSearchParams({ finding: id })}` });

function detail(row, chains) {
  const { result } = row;
  const hasPath = result.paths?.some((path) => path.steps?.length > 0);
  return [
    el("header",
      el("p.badges", badge(row.group, row.label), row.group === "confirmed" && result.severity && severityBadge(result.severity),
        marks(row).map((mark) => badge("mark", mark))),
      el("h2", capital(row.kind)),
      el("p.place", linkTo(result.id, row.place))),
    el("p.reason", prose(result.reason)),
    decisionNote(result.decision),
    result.baseline?.why && !isKnown(row) && el("p.callout.mark", el("strong", `${capital(result.baseline.state)} `), result.baseline.why),
    result.remedy && el("p.callout.remedy", el("strong", "Fix "), prose(result.remedy)),
    part("Questions", result.questions?.map(questionView)),
    part(result.paths?.length > 1 ? `Paths (${result.paths.length})` : "Path", result.paths?.map(pathView)),
    part("Code", !hasPath && result.sink && excerpt(result.sink)),
    part("Near matches", result.candidates?.map(excerpt)),
    part("Fixed by", result.fix && commitView(result.fix)),
    part("A fix that this code lacks", result.available_fix && commitView(result.available_fix)),
    part("Commits that may have fixed it", result.fix_candidates?.map(commitView)),
    part("Chains", chains),
    part("Gates", result.gates?.length > 0 && [
      el("p.muted", "A true positive passes every gate that applies."),
      el("ol.gates", result.gates.map(gateView))]),
    part("Also at", row.alike && el("pre", row.alike.join("\n"))),
    part("Assessment", facts(
      ["Attacker", result.attacker],
      ["Impact", result.impact && words(result.impact)],
      ["Needs", bullets(result.preconditions)],
      ["If it is real", row.group === "open" && result.severity],
      ["Severity", bullets(result.severity_notes)],
      ["Profile", bullets(result.profile?.map(({ key, value }) => `${key}: ${value}`))],
      ["Notes", bullets(result.notes)],
      ["Limits", bullets(result.limits)],
      ["Rejected answers", bullets(result.rejected_answers?.map(({ question, why }) => `${question}: ${why}`))],
      ["Basis", result.basis])),
    part("As reported", facts(
      ["Rule", row.reported_as],
      ["Title", row.titles?.join("\n")],
      ["Description", result.finding.description],
      ["CWE", result.finding.cwe],
      ["Id", el("code", result.id)])),
  ];
}

function decisionNote(decision) {
  if (!decision) return null;
  const decided = decision.as === "answers" ? "by verified answers" : `as ${words(decision.as)}`;
  const record = [`${decided}${decision.expires ? `, until ${decision.expires}` : ""}`, decision.reason && `: ${decision.reason}`];
  if (decision.state === "applied") return el("p.callout.mark", el("strong", "Decided "), record);
  return el("div.callout.open",
    el("p", el("strong", `${capital(decision.state)} `), prose(decision.why ?? "")),
    el("p.muted", "It had been decided ", record));
}

function questionView({ text, options, look_at: places }) {
  return el("div.question",
    el("p", prose(text)),
    places?.map(excerpt),
    options?.length > 0 && el("p.chips", "answers", options.map((option) => el("code", option))));
}

function gateView({ name, outcome, evidence }) {
  return el("li", el("strong", capital(name)), badge(tones[outcome], outcome === "not_applicable" ? "n/a" : outcome), el("span", prose(evidence)));
}

function commitView({ commit, subject, date, first_tag: tag, files, signals }) {
  return el("div.commit",
    el("p", el("code", commit.slice(0, 12)), " ", el("strong", subject)),
    facts(["Date", date.slice(0, 10)], ["First tag", tag], ["Files", files?.join("\n")], ["Signals", bullets(signals)]));
}
