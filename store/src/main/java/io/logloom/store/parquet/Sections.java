package io.logloom.store.parquet;

/**
 * Where the indexes lie, between the last row group and the footer. Each section ends where the
 * next begins. All but the first are documents' frames.
 *
 * @param hashes the blocks of the word index
 * @param words its directory and vocabularies
 */
record Sections(long hashes, long words, long templates, long origins, long threads, long end) {}
