/** A client of the Delta Sharing protocol. Tokens and signed URLs never leave it. */
package io.pqax.table.internal.sharing;
