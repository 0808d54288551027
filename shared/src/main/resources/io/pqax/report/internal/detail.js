// All that is known of one table, in a dialog.

function showDetail(table) {
  const dialog = byId("detail");
  const stack = stackOf([table]);
  const openMap = () => {
    dialog.close();
    showInMap(table);
  };
  const actions = [table.total > 0 && el("button", { onclick: openMap }, "Show in map"), el("button", { autofocus: "", onclick: () => dialog.close() }, "Close")];
  const title = el("div", el("h2", { id: "detail-title" }, table.label), el("p.quiet", verdictBadge(table), ` ${dotted(table.source, table.format)}`));
  const content = el(
    "div.sheet",
    el("header.heading", title, el("div.controls", actions)),
    table.reason && el("p.note", table.reason),
    table.total > 0 && el("div.whole", stackBar(stack), stackLegend(stack)),
    factsOf(table),
    table.findings.length > 0 && part("What to do", el("ol.findings", table.findings.map(findingEntry))),
    table.unchecked.length > 0 && el("p.quiet", `Rules that were silenced or lacked facts: ${table.unchecked.join(", ")}.`),
    table.files > 0 && part("Files and row groups", quartilesOf(table)),
    lastNight && part("Total over time", lineChart(table.history, size)),
    table.columns.length > 0 && part(plural(table.columns.length, "column"), columnListOf(table)),
    table.issues.length > 0 && part("Collection issues", issueList(table.issues)),
  );
  fill(dialog, content);
  dialog.onclick = (event) => {
    if (event.target === dialog) dialog.close();
  };
  if (dialog.open) dialog.querySelector("[autofocus]").focus();
  else dialog.showModal();
  dialog.scrollTop = 0;
}

const part = (title, ...children) => el("div.part", el("h3", title), children);

function factsOf(table) {
  const seen = (time) => (time == null ? el("span.unknown", "not seen") : day(time));
  const facts = [
    ["Total", totalOf(table)],
    lastNight && ["Change", changeOf(table)],
    ["Rows stored", figure(count(table.rowCount))],
    ["Live files", figure(count(table.files))],
    ["Row groups", figure(count(table.rowGroups))],
    table.footerCount < table.files && ["Footers read", count(table.footerCount)],
    table.partitions != null && ["Partitions", count(table.partitions)],
    ["Compression", figure(times(table.compression))],
    ["Last write", figure(known(day)(table.lastCommitAt))],
    table.format === "Delta" && ["Last OPTIMIZE", seen(table.lastOptimizeAt)],
    table.format === "Delta" && ["Last VACUUM", seen(table.lastVacuumAt)],
  ];
  return el("dl.facts", facts.filter(isShown).map(([name, value]) => el("div", el("dt", name), el("dd", value))));
}

function quartilesOf(table) {
  const headings = ["", ["Smallest", "number"], ["Lower quartile", "number.wide"], ["Median", "number"], ["Upper quartile", "number.wide"], ["Largest", "number"]];
  const rows = [
    ["File size", ...table.fileSizes.map((bytes) => figure(size(bytes)))],
    ["Rows in a group", ...table.groupRows.map((rowCount) => figure(roughCount(rowCount)))],
  ];
  return grid(headings, rows, (row) => row);
}

function columnListOf(table) {
  const columns = columnsOf(table);
  const cells = (column) => [
    [el("strong", column.name), el("span.sub", { title: column.type }, column.type)],
    column.bytes > 0 && meter(column.bytes / columns[0].bytes, "live"),
    figure(size(column.bytes)),
    figure(times(column.compression)),
    figure(percent(column.nullShare)),
  ];
  return grid([["Column", "name"], ["", "wide.bar"], ["Size", "number"], ["Compression", "number.wide"], ["Nulls", "number"]], columns, cells);
}
