package io.logloom.store.manifest;

import io.logloom.store.parquet.StreamSummary;
import java.util.List;

/**
 * A file in the public tree, with events of one namespace and period.
 *
 * @param id names it in the partition's directory, before it enters the tree and after it leaves
 * @param path from the store's root
 */
public record SealedFile(String id, String path, long size, List<StreamSummary> streams) {}
