/** The options for reading a table, and the profile of a Delta Sharing recipient. */
package io.pqax.table;
