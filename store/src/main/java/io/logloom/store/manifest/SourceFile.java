package io.logloom.store.manifest;

/**
 * A file of sources, sorted by key.
 *
 * @param indexOffset where its index begins, which ends the file
 * @param sources how many it has
 */
public record SourceFile(String name, int size, int indexOffset, int sources) {}
