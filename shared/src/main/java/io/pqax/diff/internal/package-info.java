/** Pairs the tables, columns and files of two footprints. */
package io.pqax.diff.internal;
