/** Rules about how a table's live rows are laid out in files, partitions and columns. */
package io.pqax.advice.internal.rules.layout;
