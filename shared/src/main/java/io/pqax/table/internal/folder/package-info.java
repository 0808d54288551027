/** Tables that are known by the files in their folder, and by at most a list of those that were committed. */
package io.pqax.table.internal.folder;
