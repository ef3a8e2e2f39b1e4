package io.logloom.store.parquet;

import java.util.List;

/**
 * What Logloom knows of a row group beyond Parquet's own metadata.
 *
 * @param busy whether one stream had enough rows to fill it, so that it need never be encoded again
 * @param filterBytes the length of the word filters, which follow the last column chunk
 * @param streams in the order of their rows
 */
public record GroupIndex(boolean busy, int filterBytes, List<StreamSummary> streams) {}
