/** Reads the schema, rows and column sizes from the end of a Vortex file. */
package io.pqax.table.internal.vortex;
