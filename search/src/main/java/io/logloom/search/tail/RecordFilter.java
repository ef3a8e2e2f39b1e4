package io.logloom.search.tail;

/** Picks records by their places and times of receipt. */
interface RecordFilter {
  RecordFilter ALL = (partition, offset, received) -> true;

  boolean test(int partition, long offset, long received);
}
