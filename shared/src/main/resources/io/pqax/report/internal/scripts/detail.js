// What a report knows of a table beyond its bytes: rows, files, columns and issues.

import { absent, el, meter, part } from "./dom.js";
import { count, day, figure, known, percent, plural, ratio, roughCount, sentences, size, times } from "./figures.js";
import { issueGroups } from "./issues.js";
import { grid } from "./lists.js";
import { footprint } from "./model.js";

/** The largest first. */
export function columnsOf(detail) {
  const column = ([name, type, bytes, rawBytes, nullPercent]) => ({
    name,
    type,
    bytes,
    compression: ratio(rawBytes, bytes),
    nullShare: ratio(nullPercent, 100),
  });
  return detail.columns.map(column).sort((one, other) => (other.bytes ?? -1) - (one.bytes ?? -1));
}

export function factsOf(detail) {
  const seen = (time) => (time == null ? absent("not seen") : day(time));
  return [
    ["Rows stored", figure(count(detail.rowCount))],
    ["Live files", figure(count(detail.files))],
    ["Row groups", figure(count(detail.rowGroups))],
    detail.footerCount < detail.files && ["Footers read", count(detail.footerCount)],
    detail.partitions != null && ["Partitions", count(detail.partitions)],
    ["Compression", figure(times(detail.compression))],
    detail.deleted > 0 && ["In deleted rows", size(detail.deleted)],
    detail.stale > 0 && ["In dropped columns", size(detail.stale)],
    ["Last write", figure(known(day)(detail.lastWriteAt ?? detail.lastCommitAt))],
    detail.format === "Delta" && ["Last OPTIMIZE", seen(detail.lastOptimizeAt)],
    detail.format === "Delta" && ["Last VACUUM", seen(detail.lastVacuumAt)],
    detail.timeTravelFreeAt != null && ["Time travel free by", day(detail.timeTravelFreeAt)],
  ];
}

export function partsOf(detail) {
  const issues = footprint.issues.filter((issue) => issue.holding === detail.holding);
  return [
    detail.unchecked.length > 0 &&
      el("p.quiet", `Rules that were silenced or lacked facts: ${detail.unchecked.join(", ")}.`),
    detail.files > 0 && part("Files and row groups", quartilesOf(detail)),
    detail.columns.length > 0 && part(plural(detail.columns.length, "column"), columnListOf(detail)),
    issues.length > 0 && part("Collection issues", issueGroups(issues)),
  ];
}

const AGES = ["under-7-days", "7-to-30-days", "30-to-90-days", "90-to-180-days", "180-to-365-days", "over-365-days"];

/** A folder's own files, by what they are and when they were last written. */
export function folderParts({ name, share }) {
  const folder = footprint.folders.find(({ item, path }) => item === share.item && path === name);
  if (!(folder?.files > 0)) return [];
  const sizesOf = (sizes) => Object.entries(sizes ?? {}).map(([key, bytes]) => ({ key, bytes: Number(bytes) }));
  const kinds = sizesOf(folder.byKind).sort((one, other) => other.bytes - one.bytes);
  const ages = sizesOf(folder.byAge).sort((one, other) => AGES.indexOf(one.key) - AGES.indexOf(other.key));
  const note = sentences(
    `${plural(folder.files, "file")}, the last written on ${day(folder.lastWriteAt)}.`,
    folder.smallFolders > 0 && `That includes ${plural(folder.smallFolders, "small subfolder")}.`,
    name.includes("#") && "A # stands for dates, numbers and other values, whose folders are counted together.",
  );
  return [el("p.quiet", note), el("div.pair", sizeList("Kind of file", kinds), sizeList("Age", ages))];
}

function sizeList(title, sizes) {
  const most = Math.max(...sizes.map(({ bytes }) => bytes), 1);
  const cells = ({ key, bytes }) => [key.replaceAll("-", " "), meter(bytes / most, "other"), size(bytes)];
  return grid([title, ["", "bar"], ["Size", "number"]], sizes, cells);
}

function quartilesOf(detail) {
  const headings = [
    "",
    ["Smallest", "number"],
    ["Lower quartile", "number.wide"],
    ["Median", "number"],
    ["Upper quartile", "number.wide"],
    ["Largest", "number"],
  ];
  const rows = [
    ["File size", ...detail.fileSizes.map((bytes) => figure(size(bytes)))],
    ["Rows in a group", ...detail.groupRows.map((rowCount) => figure(roughCount(rowCount)))],
  ];
  return el(
    "div.quartiles",
    grid(headings, rows, (row) => row),
  );
}

function columnListOf(detail) {
  const columns = columnsOf(detail);
  const cells = (column) => [
    [el("strong", column.name), el("span.sub", { title: column.type }, column.type)],
    column.bytes > 0 && meter(column.bytes / columns[0].bytes, "live"),
    figure(size(column.bytes)),
    figure(times(column.compression)),
    figure(percent(column.nullShare)),
  ];
  const headings = [
    ["Column", "name"],
    ["", "bar.wide"],
    ["Size", "number"],
    ["Compression", "number.wide"],
    ["Nulls", "number.count"],
  ];
  return grid(headings, columns, cells);
}
