/** Stored footprints: from the arrival of a blob to its rows in the export. */
package io.pqax.functions.footprints;
