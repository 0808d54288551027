/** The formulas of the measures, and their layout as text and JSON. */
package io.pqax.measure.internal;
