/** What each step of a collection does: list the source, read tables, read footers, assemble. */
package io.pqax.collect.internal.steps;
