/** Parses the Thrift structures of a Parquet footer, in linear time for any bytes. */
package io.pqax.table.internal.parquet.thrift;
