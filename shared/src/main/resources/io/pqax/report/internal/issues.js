// What the collection could not read, and where the figures come from.

function issueList(someIssues) {
  const cells = (issue) => {
    const table = tablesById.get(issue.table);
    return [
      [table ? tableLink(table) : el("strong", "Collection"), el("span.sub", issue.code)],
      [issue.message, issue.path && el("span.sub.path", issue.path)],
    ];
  };
  return el("div.issues", grid([["Where", "where"], "What happened"], someIssues, cells, 5));
}

function drawIssues() {
  const note = issues.length > 0 && `${plural(issues.length, "problem")} that the collection met and went on after.`;
  const withoutTableFirst = [...issues].sort((one, other) => (one.table != null) - (other.table != null));
  fill(
    byId("issues"),
    heading("Collection issues", note),
    about.warnings.map((warning) => el("p.note", warning)),
    issues.length > 0 ? issueList(withoutTableFirst) : empty("None", "The collection reported no problem."),
  );
}

function drawAbout() {
  const collector = [about.collector, about.collectorVersion].filter(isShown).join(" ");
  const sentences = [
    `Collected${collector && ` by ${collector}`}${about.level == null ? "" : ` at level ${about.level}`}.`,
    about.sku ? `Direct Lake guardrails are those of ${about.sku}.` : "No capacity was named, so Direct Lake guardrails were not checked.",
    "Sizes go in steps of 1,024, and times are UTC. The SQL is for Spark.",
  ];
  fill(byId("about"), sentences.join(" "));
}
