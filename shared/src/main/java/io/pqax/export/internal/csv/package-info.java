/** The export as CSV files. */
package io.pqax.export.internal.csv;
