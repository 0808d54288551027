/** Accounts for the listed files that belong to no table, as a bounded tree of folders that holds no data value. */
package io.pqax.collect.internal.ledger;
