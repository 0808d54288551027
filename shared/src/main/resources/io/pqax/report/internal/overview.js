// The top of the page: total, reclaimable and change, each with what it leaves out.

function drawOverview() {
  const place = sources.length > 3 ? plural(sources.length, "source") : sources.join(", ");
  document.title = dotted("Storage report", place);
  fill(byId("subject"), dotted(place, `collected ${tonight.at == null ? "on " : ""}${moment(tonight.at)}`));
  const stack = stackOf(tables);
  fill(
    byId("overview"),
    el("div.headlines", totalHeadline(), reclaimableHeadline(), changeHeadline(), verdictHeadline()),
    tonight.total > 0 && el("div.whole", stackBar(stack), stackLegend(stack)),
  );
}

function headline(key, label, value, note, ...caveats) {
  const lines = caveats.filter(isShown).map((caveat) => el("p.caveat", caveat));
  return el(`div.headline.is-${key}`, el("h2", label), el("p.value", value), el("p.quiet", note), lines);
}

const absent = (words) => el("span.unknown", words);

function totalHeadline() {
  const unlisted = tables.filter((table) => table.total != null && table.canReclaim && !table.isListed).length;
  return headline(
    "total",
    "Total stored",
    tonight.total == null ? absent("Unknown") : size(tonight.total),
    dotted(plural(tonight.tables, "table"), tonight.files != null && plural(tonight.files, "live file")),
    tonight.unread > 0 && `Leaves out ${plural(tonight.unread, "table")} that could not be read.`,
    unlisted > 0 && `May miss old files of ${plural(unlisted, "table")} that had no listing.`,
    tonight.gaps > 0 && el("a", { href: "#issues" }, `Tables may be missing: see ${plural(tonight.gaps, "issue")}.`),
  );
}

function reclaimableHeadline() {
  if (!tables.some((table) => table.canReclaim)) {
    return headline("reclaimable", "Reclaimable now", absent("Does not apply"), "No table here is yours to vacuum.");
  }
  if (tonight.reclaimable == null) {
    const old = sum(tables.filter((table) => table.canReclaim).map(oldFilesOf));
    const hint = old > 0 ? `At most about ${size(old)}. This footprint cannot say which files may go.` : "This footprint does not record it.";
    return headline("reclaimable", "Reclaimable now", absent("Unknown"), hint);
  }
  return headline(
    "reclaimable",
    "Reclaimable now",
    size(tonight.reclaimable),
    tonight.reclaimable > 0 ? `${percent(ratio(tonight.reclaimable, tonight.total))} of the total, in dead files` : "No dead file is past its retention",
    tonight.reclaimableUnknown > 0 && `Not known for ${plural(tonight.reclaimableUnknown, "table")}.`,
  );
}

function changeHeadline() {
  if (!lastNight) return headline("change", "Change", absent("First look"), "The next footprint will show what moved.");
  const compared = changes.filter((change) => !tablesById.get(change.table)?.isCountedElsewhere);
  const bytes = sum(compared.map((change) => change.bytes));
  const left = compared.filter((change) => change.bytes == null).length;
  const share = bytes ? ratio(Math.abs(bytes), lastNight.total) : null;
  return headline(
    "change",
    "Change",
    bytes == null ? absent("Unknown") : bytes === 0 ? "None" : sizeChange(bytes),
    `${share == null ? "Since" : `${bytes > 0 ? "Up" : "Down"} ${percent(share)} since`} ${nightName(lastNight)}`,
    left > 0 && `Leaves out ${plural(left, "table")} not read both times.`,
    tonight.gaps !== lastNight.gaps && "The two runs may not have seen the same tables.",
  );
}

function verdictHeadline() {
  const having = (verdict) => tables.filter((table) => table.verdict === verdict).length;
  const others = ["healthy", "managed", "unknown"].filter(having).map((verdict) => `${count(having(verdict))} ${verdict}`);
  const isUnknown = having("unknown") > 0 && having("attention") + having("healthy") === 0;
  return headline(
    "verdicts",
    "Tables to fix",
    isUnknown ? absent("Unknown") : [count(having("attention")), el("small", ` of ${count(tables.length)}`)],
    dotted(...others),
    resolved.length > 0 && el("a.good", { href: "#resolved" }, `${plural(resolved.length, "finding")} resolved`),
  );
}
