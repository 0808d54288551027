/** Compares two footprints. */
package io.pqax.diff;
