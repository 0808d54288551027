/** Reads a semantic model's definition, in TMSL or TMDL, and keeps only which tables and columns it takes from where. */
package io.pqax.fabric.internal.model;
