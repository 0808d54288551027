/** Adds footprints to a folder of CSV files, Parquet files or Delta tables, each exactly once. */
package io.pqax.export;
