/** Joins the tables into one footprint, and works out the facts that need more than one table. */
package io.pqax.collect.internal.assemble;
