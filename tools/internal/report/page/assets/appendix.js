// What belongs to the whole triage: chains, what vanished, what else was noticed, and the profile.

function chainView(chain, rowOf) {
  const link = (id, role, sentence) => {
    const row = rowOf.get(id);
    return el("div.link",
      el("span.role", role),
      row ? linkTo(id, el("strong", capital(row.kind)), " ", el("span.place", row.place)) : id,
      el("p.muted", prose(sentence)));
  };
  const proved = chain.verdict === "TRUE_POSITIVE" && rowOf.get(chain.supplier)?.group === "confirmed";
  return el("div.chain",
    el("div.links", link(chain.supplier, "first", chain.supplies), el("span.arrow", "→"), link(chain.reopened, "then", chain.needs)),
    el("p", proved ? severityBadge(chain.severity) : badge("open", "open"), " ", prose(chain.reason)),
    facts(["Attacker", chain.attacker], ["Needs", bullets(chain.preconditions)]),
    chain.questions?.map(questionView));
}

function handoffViews(rows) {
  const distinct = new Map(rows.flatMap((row) => row.result.handoffs ?? []).map((handoff) => [JSON.stringify(handoff), handoff]));
  return [...distinct.values()].map((handoff) =>
    el("div", el("p", el("strong", `${capital(words(handoff.class))} `), prose(handoff.note)), excerpt(handoff)));
}

function vanishedView(earlier) {
  const was = [words(earlier.status).toLowerCase(), earlier.severity, earlier.rule].filter(Boolean).join(", ");
  return el("p", el("strong", capital(words(earlier.class ?? "other"))), " ",
    el("span.place", earlier.file ? at(earlier) : earlier.id), " ", el("span.muted", `was: ${was}`));
}

// A card that folds, and is drawn when it is first open. A short one starts open.
function chapter(title, lead, items, view) {
  if (!items?.length) return null;
  const card = el("details.card.chapter", el("summary", el("h2", `${title} (${number(items.length)})`), el("span.muted", lead)));
  const draw = () => card.append(el("div.items", items.map(view)));
  card.open = items.length <= 10;
  if (card.open) draw();
  else card.addEventListener("toggle", draw, { once: true });
  return card;
}

function appendix({ triage, rows }, rowOf) {
  return [
    chapter("Chains", "One finding gives an attacker what another takes.", triage.chains, (chain) => chainView(chain, rowOf)),
    chapter("Vanished", "No longer reported, which does not show that they were fixed.", triage.summary.baseline?.vanished, vanishedView),
    chapter("Also noticed", "Not judged. Report one as a finding to have it triaged.", handoffViews(rows), (view) => view),
    chapter("Profile", "What the organisation declares.", triage.profile,
      ({ key, value, meaning }) => el("p", el("code", `${key}: ${value}`), " ", meaning)),
  ];
}
