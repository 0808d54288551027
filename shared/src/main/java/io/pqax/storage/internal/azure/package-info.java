/** OneLake, ADLS Gen2 and Blob Storage: addresses, tokens, listings, reads and writes. */
package io.pqax.storage.internal.azure;
