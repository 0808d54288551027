/** Reads an Iceberg table from its folder, and follows its snapshots to the files that they need. */
package io.pqax.table.internal.iceberg;
