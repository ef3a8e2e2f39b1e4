/**
 * Event files: plain Parquet, written and read a column at a time.
 *
 * <p>Parquet's own writer takes one row at a time and is several times too slow, so pages are laid
 * out here, with the library's structures. A row group is one run of bytes, its template ids
 * included, which lets merging and sealing copy it as it is.
 */
package io.logloom.store.parquet;
