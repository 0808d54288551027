/**
 * Lists a source once, in parallel and in steps, and keeps the entries in packs in the work store. Discovery, the
 * readers of tables and the ledger all work from those packs.
 */
package io.pqax.collect.internal.listing;
