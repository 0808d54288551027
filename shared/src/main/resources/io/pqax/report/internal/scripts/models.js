// The semantic models that read the tables, and how near each is to the Direct Lake guardrails.

import { holdingLink } from "./cells.js";
import { absent, byId, el, fill, heading, meter } from "./dom.js";
import { dotted, figure, percent, plural, ratio, roughCount, sentences, size } from "./figures.js";
import { grid, paged } from "./lists.js";
import { models } from "./model.js";
import { SCOPE, currentScope } from "./scope.js";
import { whenChanged } from "./view.js";

const GUARDRAILS = [
  { name: "files", title: "Files", limit: "maxFiles" },
  { name: "rowGroups", title: "Row groups", limit: "maxFiles" },
  { name: "rows", title: "Rows", limit: "maxRows" },
];

export function drawModels() {
  whenChanged(SCOPE, () => {
    const scope = currentScope();
    const members = new Set(scope.shares);
    const reading = models
      .filter((model) => model.tables.some((table) => members.has(table.holding.share)))
      .map((model) => ({
        ...model,
        use: highest([sizeUse(model), ...model.tables.map((table) => useOf(table, model))]),
      }))
      .sort((one, other) => (other.use ?? -1) - (one.use ?? -1));
    const list = el("ul.models");
    const note = `${plural(reading.length, "model")}. Each bar shows how much of the nearest Direct Lake guardrail is used.`;
    const more = paged(list, reading, (model) => modelEntry(model, scope), 5);
    fill(byId("models"), reading.length > 0 && [heading("Semantic models", note), list, more]);
  });
}

const highest = (values) => values.reduce((most, value) => (value == null ? most : Math.max(most ?? 0, value)), null);
const sizeUse = (model) => ratio(model.size, model.sku?.maxModelSize);
const useOf = (table, model) => highest(GUARDRAILS.map(({ name, limit }) => ratio(table[name], model.sku?.[limit])));

function gauge(use) {
  if (use == null) return absent("not known");
  const colour = use > 1 ? "over" : use > 0.8 ? "timeTravel" : "freed";
  return el("span.gauge", meter(Math.min(use, 1), colour), el("b", percent(use)));
}

function modelEntry(model, scope) {
  const { sku } = model;
  const note = dotted(
    model.workspace,
    sku?.name ?? "capacity not known",
    plural(model.tables.length, "table"),
    sentences(
      model.isAtLeast && "at least",
      size(model.size),
      sku?.maxModelSize != null && `of ${size(sku.maxModelSize)}`,
    ),
  );
  const against = (table, { name, limit }) => [
    figure(roughCount(table[name])),
    sku && el("span.sub", `of ${roughCount(sku[limit])}`),
  ];
  const cells = (table) => [
    [holdingLink(table.holding), el("span.sub", scope.placeOf(table.holding))],
    ...GUARDRAILS.map((guardrail) => against(table, guardrail)),
    gauge(useOf(table, model)),
  ];
  const headings = [
    ["Table", "name"],
    ...GUARDRAILS.map(({ title }) => [title, "number.wide"]),
    ["Guardrail used", "use"],
  ];
  const tables = [...model.tables].sort((one, other) => (useOf(other, model) ?? 0) - (useOf(one, model) ?? 0));
  const summary = el("summary", el("span", el("strong", model.name), el("span.sub", note)), gauge(model.use));
  return el("li", el("details", summary, grid(headings, tables, cells)));
}
