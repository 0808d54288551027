/** Declares each table of a footprint once, with its fields and the words that they may hold. */
package io.pqax.format.fields;
