/** What a collection keeps for the next one: the results of tables, and parsed logs and footers. */
package io.pqax.collect.internal.cache;
