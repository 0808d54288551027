/** A run: the collection of one target, from its start to its record. */
package io.pqax.functions.runs;
