/** The export as Delta tables, and their upkeep. */
package io.pqax.export.internal.delta;
