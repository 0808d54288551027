/** Reads a table of any format from its listing into one neutral snapshot. {@link TableFormats} is the way in. */
package io.pqax.table.internal;
