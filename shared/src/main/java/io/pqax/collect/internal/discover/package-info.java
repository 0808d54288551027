/** Finds a source's items, splits their listing among tables, and opens each table. */
package io.pqax.collect.internal.discover;
