package io.pqax.table.internal.sharing;

/** A table as a sharing server names it. */
public record SharedTable(String share, String schema, String name) {}
