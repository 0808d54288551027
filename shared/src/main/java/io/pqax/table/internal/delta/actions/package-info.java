/** The actions of a Delta log: parsed from JSON, and kept in a compact form for the replay and the cache. */
package io.pqax.table.internal.delta.actions;
