package io.logloom.store.parquet;

/** The indexes from {@code from} up to {@code to}: the part of a column that has to be decoded. */
record Window(int from, int to) {}
