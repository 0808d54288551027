/** Decides which words of a footprint are public, and replaces the others. */
package io.pqax.format.internal.obfuscate;
