/** The export as folders of Parquet files, and the writer and reader that Delta uses too. */
package io.pqax.export.internal.parquet;
