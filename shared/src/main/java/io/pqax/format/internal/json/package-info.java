/** Turns a footprint's JSON parts into rows, and back. */
package io.pqax.format.internal.json;
