// What to do, most pressing first, and what has been done.

function drawFindings() {
  const section = byId("findings");
  if (findings.length === 0) return fill(section, heading("What to do"), nothingToDo());
  const list = el("ol.findings");
  const more = el("div");
  const show = (rule) => fill(more, paged(list, findings.filter((finding) => !rule || finding.rule === rule), findingEntry, 5));
  show("");
  const note = `${plural(findings.length, "finding")}, the most pressing first. Open one for its cautions and SQL.`;
  return fill(section, findings.length > 5 ? heading("What to do", note, ruleChoice(show)) : heading("What to do", note), list, more);
}

function ruleChoice(onChoice) {
  const titles = new Map(findings.map((finding) => [finding.rule, finding.title]));
  const amount = (rule) => count(findings.filter((finding) => finding.rule === rule).length);
  return el(
    "select",
    { "aria-label": "Kind of finding", onchange: (event) => onChoice(event.target.value) },
    el("option", { value: "" }, "All findings"),
    [...titles].map(([rule, title]) => el("option", { value: rule }, `${title} (${amount(rule)})`)),
  );
}

function nothingToDo() {
  const healthy = tables.filter((table) => table.verdict === "healthy");
  const unknown = tables.filter((table) => table.verdict === "unknown").length;
  const partly = healthy.filter((table) => table.unchecked.length > 0).length;
  const notes = [
    healthy.length > 0 && `${plural(healthy.length, "table")} passed every check that could be made.`,
    partly > 0 && `Some rules were silenced or lacked facts for ${plural(partly, "table")}.`,
    unknown > 0 && `Too little is known of ${plural(unknown, "table")} to advise: see the collection issues.`,
    healthy.length + unknown === 0 && "No table here is yours to maintain.",
  ];
  return empty(unknown > 0 ? "Nothing to advise" : "Nothing to fix", notes.filter(isShown).join(" "));
}

function findingEntry(finding) {
  const table = tablesById.get(finding.table);
  const isNew = lastNight != null && finding.since === nights.length - 1;
  const summary = el(
    "summary",
    el(`span.badge.${finding.severity}`, capitalized(finding.severity)),
    el(
      "span.what",
      el("span.title", el("strong", finding.title), el("span.where", dotted(table.label, sources.length > 1 && table.source)), isNew && el("span.tag", "New")),
      el("span.quiet", finding.evidence),
    ),
    el("span.worth", el("strong", finding.gain ? capitalized(finding.gain) : el("span.unknown", "Gain not estimated")), el("span.quiet", costOf(finding))),
  );
  return el("li", el("details", summary, findingSteps(finding, table)));
}

function costOf(finding) {
  if (finding.cost == null) return "Cost unknown";
  return finding.cost === 0 ? "Rewrites nothing" : `Rewrites ${size(finding.cost)}`;
}

function findingSteps(finding, table) {
  const age = finding.since < nights.length - 1 && `open since ${nightName(nights[finding.since])}`;
  return el(
    "div.steps",
    el("p", finding.action),
    finding.cautions.length > 0 && el("ul.cautions", { "aria-label": "Cautions" }, finding.cautions.map((caution) => el("li", caution))),
    finding.sql && sqlBlock(finding.sql),
    el("p.quiet", tableLink(table), ` · ${dotted(`rule ${finding.rule}`, age)}`),
  );
}

function sqlBlock(sql) {
  const code = el("pre", sql);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(sql);
      button.textContent = "Copied";
    } catch {
      // Browsers keep the clipboard from pages that are framed or served without TLS.
      getSelection().selectAllChildren(code);
      button.textContent = "Selected: press Ctrl+C";
    }
  };
  const button = el("button", { onclick: copy, onblur: () => (button.textContent = "Copy SQL"), "aria-live": "polite" }, "Copy SQL");
  return el("div.sql", code, button);
}

function drawResolved() {
  const section = byId("resolved");
  section.hidden = !lastNight;
  const shift = (format, then, now) => (format(then) === format(now) ? figure(format(now)) : [el("span.quiet", `${format(then)} → `), format(now)]);
  const cells = (entry) => [
    [el("strong", entry.label), el("span.sub", dotted(entry.title, sources.length > 1 && entry.source))],
    nightName(nights[entry.lastSeen]),
    shift(size, entry.totalThen, entry.totalNow),
    shift(count, entry.filesThen, entry.filesNow),
  ];
  fill(
    section,
    heading("Resolved findings", resolved.length > 0 && "Checked again and gone, with the table's figures then and now."),
    resolved.length === 0
      ? empty("None yet", `No finding has cleared since ${nightName(nights[0])}.`)
      : grid(["Table", ["Last seen", "wide"], ["Total", "number"], ["Live files", "number"]], resolved, cells, 5),
  );
}
